package dashboard

import (
	"context"
	"crypto/rand"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

type dispatchPage struct {
	Form    laneForm
	Choices choices
	Verdict verdict
	// Held names the workspace's lanes that wait for their context to be read.
	Held []string
	// Unlisted is set if the contracts could not be read.
	Unlisted *problem
}

func (s *Server) serveDispatchForm(w http.ResponseWriter, r *http.Request) error {
	return s.renderDispatch(r.Context(), w, laneForm{Token: rand.Text(), Workspace: s.home}, verdict{})
}

// serveVerdict judges a form while it is being typed.
func (s *Server) serveVerdict(w http.ResponseWriter, r *http.Request) error {
	_, warnings, err := s.dispatch(r.Context(), laneFormOf(r.PostForm), "check")
	return s.fragment(w, http.StatusOK, "dispatch-verdict", verdictOf(warnings, err))
}

// serveDispatch answers every failure with the form as it was sent.
func (s *Server) serveDispatch(w http.ResponseWriter, r *http.Request) error {
	form := laneFormOf(r.PostForm)
	lane, warnings, err := s.dispatch(r.Context(), form, r.PostFormValue("do"))
	switch {
	case lane == nil:
		return s.renderDispatch(r.Context(), w, form, verdictOf(warnings, err))
	case view.Held(lane):
		return s.redirect(w, r, laneRoute(lane.Namespace, lane.Name)+"/dispatch")
	}
	return s.redirect(w, r, laneRoute(lane.Namespace, lane.Name))
}

// dispatch creates a lane to "start" or to "hold". Anything else is a dry run, and gives no lane.
func (s *Server) dispatch(ctx context.Context, form laneForm, do string) (*v1alpha1.AgentLane, []string, error) {
	client, err := s.workspace(form.Workspace)
	if err != nil {
		return nil, nil, err
	}
	lane, err := form.lane()
	if err != nil {
		return nil, nil, err
	}
	dryRun := do != "start" && do != "hold"
	lane.Spec.Suspend = do == "hold"
	created, warnings, err := client.Create(ctx, lane, dryRun)
	if apierrors.IsAlreadyExists(err) {
		if created, err = client.Lane(ctx, lane.Name); err == nil && !answers(created, lane.Spec, form) {
			return nil, warnings, &problem{
				Status: http.StatusConflict, Title: "The workspace already has a lane " + lane.Name, Advice: "Choose another name, or leave it empty.",
			}
		}
	}
	if dryRun {
		created = nil
	}
	return created, warnings, err
}

// answers reports whether a lane is the one that a form asks for, as when it was sent before.
func answers(lane *v1alpha1.AgentLane, spec v1alpha1.LaneSpec, form laneForm) bool {
	spec.Suspend, spec.Context.Overrides = lane.Spec.Suspend, lane.Spec.Context.Overrides
	// A name of the author's own may be that of an old lane with the same spec.
	return equality.Semantic.DeepEqual(lane.Spec, spec) && (form.Name == "" || !lane.Status.Phase.Final())
}

func (s *Server) renderDispatch(ctx context.Context, w http.ResponseWriter, form laneForm, v verdict) error {
	contracts, err := s.cluster.Contracts(ctx)
	shown := dispatchPage{Form: form, Choices: choicesOf(form, contracts), Verdict: v, Held: s.heldIn(form.Workspace)}
	if err != nil && v.Problem == nil {
		shown.Unlisted = problemOf(err)
	}
	return s.render(w, page{
		Template: "dispatch", View: shown, Title: "New lane", Section: "dispatch", Status: v.status(),
		Styles: []string{"dispatch.css"}, Scripts: []string{"dispatch.js"},
	})
}

func (s *Server) heldIn(namespace string) (names []string) {
	for _, lane := range s.lanes.snapshot().lanes {
		if lane.Namespace == namespace && view.Held(lane) {
			names = append(names, lane.Name)
		}
	}
	slices.Sort(names)
	return names
}
