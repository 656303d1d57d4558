package dashboard

import (
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/laneview"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

type laneContext struct {
	*laneHead
	Bundle     *agentcontext.Bundle
	Dimensions []laneview.Dimension
	Problem    *problem
}

func (s *Server) serveContext(w http.ResponseWriter, r *http.Request, head *laneHead) error {
	view, lane := laneContext{laneHead: head}, head.Lane
	if lane.Status.Context.Bundle != nil {
		if b, err := head.client.Store(lane, laneclient.GatewayPatience).Bundle(r.Context(), lane); err != nil {
			view.Problem = storeProblem("The context bundle cannot be read", err)
		} else {
			view.Bundle, view.Dimensions = b, laneview.Dimensions(b, lane.Status.Context)
		}
	}
	return s.render(w, head.page(page{Template: "lane-context", View: view}))
}
