package dashboard

import (
	"net/http"
	"strconv"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/laneview"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

// laneLogs is the index of a lane's logs, beside one of them. The browser fetches the log's text by itself.
type laneLogs struct {
	*laneHead
	Index []laneview.LogGroup
	// Chosen is the entry that is shown, with its Run or its Evidence.
	Chosen   laneview.LogEntry
	Run      *v1alpha1.Run
	Evidence *v1alpha1.Evidence
	Caveat   string
	// Text is the path of the log, if there is one.
	Text string
}

func (s *Server) serveLogs(w http.ResponseWriter, r *http.Request, head *laneHead) error {
	lane := head.Lane
	evidence, err := head.client.Evidence(r.Context(), lane)
	if err != nil {
		return err
	}
	view := laneLogs{laneHead: head, Index: laneview.LogIndex(lane, evidence)}
	switch {
	case r.PathValue("run") != "":
		run, err := runOf(lane, r.PathValue("run"))
		if err != nil {
			return err
		}
		view.Run, view.Chosen = &run, laneview.RunEntry(run)
		view.Text = head.base + view.Chosen.Route() + "/text"
	case r.PathValue("evidence") != "":
		e, err := evidenceOf(evidence, r.PathValue("evidence"))
		if err != nil {
			return err
		}
		view.Evidence, view.Chosen, view.Caveat = &e, laneview.EvidenceEntry(e), laneview.Caveat(lane.Status, e)
		if origin, err := laneclient.Origin(e, evidence); err != nil || origin.Spec.Log != nil { // the error shows in the log's place
			view.Text = head.base + view.Chosen.Route() + "/text"
		}
	case len(view.Index) > 0:
		// With the choice in the address, a live update does not swap the log that someone is reading.
		http.Redirect(w, r, head.Link(view.Index[0].Entries[0].Route()), http.StatusSeeOther)
		return nil
	}
	return s.render(w, head.page(page{Template: "lane-logs", View: view, Scripts: []string{"lane-log.js"}}))
}

func runOf(lane *v1alpha1.AgentLane, sequence string) (v1alpha1.Run, error) {
	for _, run := range laneview.Runs(lane.Status) {
		if strconv.Itoa(int(run.Sequence)) == sequence && laneview.HasLog(run) {
			return run, nil
		}
	}
	return v1alpha1.Run{}, &problem{Status: http.StatusNotFound, Title: "The lane has no log of that run", Advice: "A lane lists only its latest runs."}
}

func evidenceOf(all []v1alpha1.Evidence, name string) (v1alpha1.Evidence, error) {
	e, found := laneclient.Named(name, all)
	if !found {
		return e, &problem{Status: http.StatusNotFound, Title: "The lane has no Evidence of that name", Advice: "It may have been deleted."}
	}
	return e, nil
}
