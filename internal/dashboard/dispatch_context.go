package dashboard

import (
	"errors"
	"net/http"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// heldPage is the second step of starting a lane: its real bundle, to read and to edit.
type heldPage struct {
	Namespace, Name string
	// Seen is the query that binds the form to the lane on screen.
	Seen string
	// Lane is nil if it could not be read, and Bundle unless it is the one that the lane would start with.
	Lane    *v1alpha1.AgentLane
	Bundle  *agentcontext.Bundle
	Editors []editor
	Verdict verdict
}

// Building reports whether the lane is on its way to a bundle.
func (p heldPage) Building() bool {
	return p.Lane != nil && view.Held(p.Lane) && !view.ContextReady(p.Lane)
}

// Waits says what keeps the lane from having one.
func (p heldPage) Waits() string {
	if view.Behind(p.Lane) {
		return ""
	}
	return view.WaitMessage(p.Lane.Status)
}

// Action is the route that the form goes to.
func (p heldPage) Action() string { return laneRoute(p.Namespace, p.Name) + "/dispatch?" + p.Seen }

func (s *Server) serveHeld(w http.ResponseWriter, r *http.Request) error {
	shown, err := s.heldPageOf(r)
	if err != nil {
		return err
	}
	if !shown.Lane.Spec.Suspend {
		return s.redirect(w, r, laneRoute(shown.Namespace, shown.Name))
	}
	return s.renderHeld(w, shown)
}

// heldPageOf gives as much of the page as it can, even with an error.
func (s *Server) heldPageOf(r *http.Request) (heldPage, error) {
	shown := heldPage{Namespace: r.PathValue("namespace"), Name: r.PathValue("name")}
	client, lane, err := s.laneOf(r)
	if err != nil {
		return shown, err
	}
	if shown.Lane = lane; view.ContextReady(lane) {
		if shown.Bundle, err = client.Store(lane, laneclient.GatewayPatience).Bundle(r.Context(), lane); err == nil {
			shown.Seen, shown.Editors = seenQuery(laneclient.See(lane)), editorsOf(lane.Spec.Context.Overrides, shown.Bundle)
		}
	}
	return shown, err
}

// serveRelease saves the author's edits, or if there are none starts the lane. So it never starts with a bundle that was not shown.
func (s *Server) serveRelease(w http.ResponseWriter, r *http.Request) error {
	seen, err := seenIn(r)
	if err != nil {
		return err
	}
	client, err := s.workspace(r.PathValue("namespace"))
	if err != nil {
		return err
	}
	edits, next := editsIn(r.PostForm), laneRoute(client.Namespace, seen.Name)
	if len(edits) == 0 && r.PostFormValue("do") == "start" {
		err = client.Release(r.Context(), seen, r.PostFormValue("bundle"))
	} else {
		next += "/dispatch"
		err = client.Override(r.Context(), seen, func(overrides *v1alpha1.Overrides) {
			for _, e := range edits {
				e.apply(overrides)
			}
		})
	}
	if err == nil {
		return s.redirect(w, r, next)
	}
	if errors.Is(err, laneclient.ErrMovedOn) {
		err = &problem{Status: http.StatusConflict, Title: "Nothing was saved or started", Advice: sentence(err.Error())}
	}
	shown, _ := s.heldPageOf(r) // the first error is the one to show, and the edits must be kept whatever else fails
	shown.keep(edits, seen)
	shown.Verdict = verdictOf(nil, err)
	return s.renderHeld(w, shown)
}

// keep puts edits that could not be saved back into the form.
func (p *heldPage) keep(edits []editor, seen laneclient.Seen) {
	if p.Bundle == nil {
		p.Seen, p.Editors = seenQuery(seen), edits
		return
	}
	for _, edit := range edits {
		e := &p.Editors[slices.IndexFunc(p.Editors, func(e editor) bool { return e.Name == edit.Name })]
		e.Text, e.Remove, e.Restore = edit.Text, edit.Remove, edit.Restore
	}
}

func (s *Server) renderHeld(w http.ResponseWriter, shown heldPage) error {
	p := page{
		Template: "dispatch-context", View: shown, Title: "Context of " + shown.Name, Section: "dispatch", Status: shown.Verdict.status(),
		Styles: []string{"dispatch.css"}, Scripts: []string{"dispatch-context.js"},
	}
	if shown.Building() && len(shown.Editors) == 0 {
		p.Live = oneLane(shown.Namespace, shown.Name)
	}
	return s.render(w, p)
}
