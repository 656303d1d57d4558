package dashboard

import (
	"net/http"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/boardview"
)

// boardPage is the board, and how far it can be trusted.
type boardPage struct {
	boardview.Board
	Wall, Details, AllWorkspaces bool
	// Loaded is false while there are no lanes to show, not even old ones.
	Loaded bool
	// Problem is why the lanes are missing or out of date.
	Problem *problem
	// Unasked counts the lanes of which it is not yet known whether the user may sign
	// them off, and Unanswered is why it could not be learnt of some.
	Unasked    int
	Unanswered *problem
}

func (s *Server) serveBoard(w http.ResponseWriter, r *http.Request) error {
	filter, err := boardview.ParseFilter(r.Form)
	switch {
	case err != nil:
		return badRequest(err.Error())
	case filter.Review && s.wall != nil:
		return errNoPage
	}
	lanes, loaded, err := s.lanes.snapshot()
	view := s.boardPage(lanes, filter)
	view.Loaded = loaded
	if err != nil {
		view.Problem = problemOf(err)
		view.Loaded = loaded && view.Problem.Status != http.StatusForbidden
		if view.Wall {
			view.Problem = &problem{Title: "The dashboard cannot read the lanes", Advice: "See whether the API server is up, Lanekeeper is installed, and this dashboard's role is bound."}
		}
	}
	p := page{Template: "board", View: view, Title: "Board", Section: "board", Styles: []string{"board.css"}, Scripts: []string{"board.js"}, Live: everyLane}
	if filter.Review {
		p.Title, p.Section = "Needs my review", "review"
	}
	return s.render(w, p)
}

func (s *Server) boardPage(lanes []*v1alpha1.AgentLane, filter boardview.Filter) boardPage {
	view := boardPage{Wall: s.wall != nil, Details: s.wall == nil || s.wall.Details, AllWorkspaces: s.cluster.Namespace == ""}
	now := time.Now()
	board := boardview.Of(lanes, filter, boardview.Viewer{Details: view.Details, Roles: func(lane *v1alpha1.AgentLane) []string {
		roles, known, err := s.signable.roles(lane, now)
		if err != nil {
			view.Unanswered = problemOf(err)
		} else if !known {
			view.Unasked++
		}
		return roles
	}})
	view.Board = board
	return view
}
