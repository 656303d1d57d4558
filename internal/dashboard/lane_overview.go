package dashboard

import (
	"context"
	"net/http"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/laneview"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

type laneOverview struct {
	*laneHead
	Question         string
	PullNotes        []string
	Failures         []laneview.Failure
	Findings         []laneview.Finding
	Grid             laneview.Grid
	Timeline         laneview.Timeline
	Spend            view.Spend
	Facts            []laneview.Fact
	Denials, Refused []view.Refusal
	// NoTerms is why the budget is not known.
	NoTerms string
}

func (s *Server) serveOverview(w http.ResponseWriter, r *http.Request, head *laneHead) error {
	head.Decisions.Receipt = receiptIn(r, head.Lane)
	return s.renderOverview(r.Context(), w, head, http.StatusOK)
}

// renderOverview fails without the Evidence, since a grid that lacked it would look like one of checks that never ran.
func (s *Server) renderOverview(ctx context.Context, w http.ResponseWriter, head *laneHead, code int) error {
	lane, status := head.Lane, head.Lane.Status
	evidence, err := head.client.Evidence(ctx, lane)
	if err != nil {
		return err
	}
	terms, err := termsOf(ctx, head.client, lane)
	shown := laneOverview{
		laneHead: head,
		Question: status.Question,
		Failures: laneview.Failures(status, evidence),
		Findings: laneview.Findings(status, evidence),
		Grid:     laneview.GridOf(lane, evidence),
		Timeline: laneview.TimelineOf(lane, evidence),
		Spend:    view.SpendOf(lane, terms),
		Facts:    laneview.Facts(lane),
		Denials:  view.Refusals(status.Denials, terms),
		Refused:  view.Refusals(status.EgressRefusals, nil),
	}
	if status.Following() {
		shown.PullNotes = status.PullRequest.Notes
	}
	if err != nil {
		shown.NoTerms = err.Error()
	}
	return s.render(w, head.page(page{Template: "lane-overview", View: shown, Status: code}))
}

// termsOf leaves out the contracts of the operator's namespace, which hold no budget and which few may read.
func termsOf(ctx context.Context, client *laneclient.Client, lane *v1alpha1.AgentLane) (*contract.Terms, error) {
	contracts, err := client.Contracts(ctx)
	if err != nil {
		return nil, err
	}
	terms, err := contract.Resolve(lane, contracts)
	if err != nil {
		return nil, err
	}
	return &terms, nil
}
