package dashboard

import (
	"errors"
	"io"
	"net/http"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// serveRunLog sends a run's log as plain text, and goes on for as long as the run does.
func (s *Server) serveRunLog(w http.ResponseWriter, r *http.Request) error {
	client, lane, err := s.laneOf(r)
	if err != nil {
		return err
	}
	out := &textStream{w: w}
	log := &laneclient.RunLog{Out: out, Notes: out}
	_, err = client.Follow(r.Context(), lane, func(lane *v1alpha1.AgentLane) (done bool, err error) {
		if log.Run, err = runOf(lane, r.PathValue("run")); err != nil {
			return false, err
		}
		if err := log.CatchUp(r.Context(), client.Store(lane, laneclient.GatewayPatience)); err != nil {
			return false, storeProblem("The log cannot be read", err)
		}
		return log.Run.Outcome != "", nil
	})
	if err == nil {
		err = log.Flush()
	}
	if err != nil && out.begun {
		panic(http.ErrAbortHandler) // a clean end would pass for the end of the log
	} else if err != nil {
		return err
	}
	_, _ = out.Write(nil) // an empty log is text too
	return nil
}

func (s *Server) serveEvidenceLog(w http.ResponseWriter, r *http.Request) error {
	client, lane, err := s.laneOf(r)
	if err != nil {
		return err
	}
	all, err := client.Evidence(r.Context(), lane)
	if err != nil {
		return err
	}
	e, err := evidenceOf(all, r.PathValue("evidence"))
	if err != nil {
		return err
	}
	if e, err = laneclient.Origin(e, all); err != nil || e.Spec.Log == nil {
		return &problem{Status: http.StatusNotFound, Title: "There is no log", Advice: "The Evidence has only a summary, or reuses Evidence that is gone."}
	}
	data, err := client.Store(lane, laneclient.GatewayPatience).Read(r.Context(), *e.Spec.Log)
	if err != nil {
		return storeProblem("The log cannot be read", err)
	}
	_, _ = io.WriteString(&textStream{w: w}, text.Printable(string(data))) // the browser has gone
	return nil
}

// storeProblem takes an error of a laneclient.Store.
func storeProblem(title string, err error) *problem {
	advised, ok := errors.AsType[laneclient.AdvisedError](err)
	if ok {
		err = advised.Err
	}
	return &problem{Status: http.StatusBadGateway, Title: title, Detail: text.Printable(err.Error()), Advice: text.Printable(advised.Advice)}
}

// textStream is a response that begins with its first write, so that an error before then can still be a page.
type textStream struct {
	w     http.ResponseWriter
	begun bool
}

func (t *textStream) Write(p []byte) (int, error) {
	t.begun = true
	t.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	n, err := t.w.Write(p)
	if err != nil {
		return n, err
	}
	return n, http.NewResponseController(t.w).Flush()
}
