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

// wallProblem stands for any, because the real one names the cluster's address or an account.
var wallProblem = &problem{
	Title:  "The dashboard cannot read the lanes",
	Advice: "See whether the API server is up, Lanekeeper is installed, and this dashboard's role is bound.",
}

func (s *Server) serveBoard(w http.ResponseWriter, r *http.Request) error {
	return s.renderBoard(w, r, s.lanes.snapshot())
}

func (s *Server) renderBoard(w http.ResponseWriter, r *http.Request, seen laneSnapshot) error {
	filter, err := boardview.ParseFilter(r.Form)
	switch {
	case err != nil:
		return badRequest(err.Error())
	case filter.Review && s.wall != nil:
		return errNoPage
	}
	p := page{
		Template: "board", View: s.boardPage(seen, filter), Title: "Board", Section: "board",
		Styles: []string{"board.css"}, Scripts: []string{"board.js"}, Live: everyLane,
	}
	if filter.Review {
		p.Title, p.Section = "Needs my review", "review"
	}
	return s.render(w, p)
}

func (s *Server) boardPage(seen laneSnapshot, filter boardview.Filter) *boardPage {
	view := &boardPage{Wall: s.wall != nil, Details: s.wall == nil || s.wall.Details, AllWorkspaces: s.cluster.Namespace == ""}
	if seen.err != nil {
		if view.Problem = problemOf(seen.err); view.Problem.Status == http.StatusForbidden {
			seen = laneSnapshot{} // who may no longer read them does not keep the old ones
		}
		if view.Wall {
			view.Problem = wallProblem
		}
	}
	now := time.Now()
	roles := func(lane *v1alpha1.AgentLane) []string {
		roles, known, err := s.signable.roles(lane, now)
		if err != nil {
			view.Unanswered = problemOf(err)
		} else if !known {
			view.Unasked++
		}
		return roles
	}
	view.Loaded, view.Board = seen.loaded, boardview.Of(seen.lanes, filter, boardview.Viewer{Details: view.Details, Roles: roles})
	return view
}
