package controllers

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// shelf stands in for the API server, since a real cache cannot be made to lag on cue.
type shelf struct {
	stored []v1alpha1.Evidence
	listed bool
}

func (s *shelf) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	if key.Name == "unreadable" {
		return errors.New("etcd is down")
	}
	i := slices.IndexFunc(s.stored, func(e v1alpha1.Evidence) bool { return e.Name == key.Name })
	if i < 0 {
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	*into.(*v1alpha1.Evidence) = s.stored[i]
	return nil
}

func (s *shelf) List(_ context.Context, into client.ObjectList, _ ...client.ListOption) error {
	s.listed, into.(*v1alpha1.EvidenceList).Items = true, s.stored
	return nil
}

func evidenceNamed(names string) (all []v1alpha1.Evidence) {
	for name := range strings.FieldsSeq(names) {
		var e v1alpha1.Evidence
		e.Name, e.Spec.Lane.UID = name, "uid"
		all = append(all, e)
	}
	return all
}

func TestFreshEvidenceIsWhatIsStored(t *testing.T) {
	// The lane counts two: "current", which it names, and "earlier". It awaits "answer".
	lane := &v1alpha1.AgentLane{}
	lane.UID, lane.Status.Inventory.Evidence = "uid", 2
	lane.Status.Requirements = []v1alpha1.Requirement{{State: v1alpha1.StatePassed, Evidence: "current"}, {State: v1alpha1.StateRunning, Evidence: "answer"}}

	for name, tc := range map[string]struct {
		cached, stored string
		lists          bool
	}{
		"the cache is right":                {cached: "current earlier", stored: "current earlier"},
		"it lacks what the lane names":      {cached: "earlier", stored: "current earlier"},
		"it lacks an answer":                {cached: "current earlier", stored: "answer current earlier"},
		"it lacks what the lane counts":     {stored: "current earlier", lists: true},
		"an answer does not make up for it": {stored: "answer current earlier", lists: true},
		"it holds what was deleted":         {cached: "current earlier", stored: "earlier", lists: true},
	} {
		t.Run(name, func(t *testing.T) {
			live := &shelf{stored: evidenceNamed(tc.stored)}
			found, err := freshEvidence(t.Context(), live, lane, evidenceNamed(tc.cached))
			var names []string
			for _, e := range found {
				names = append(names, e.Name)
			}
			if got := strings.Join(names, " "); err != nil || got != tc.stored || live.listed != tc.lists {
				t.Errorf("got %q, %v and listed = %t; want %q and %t", got, err, live.listed, tc.stored, tc.lists)
			}
		})
	}

	if _, err := freshEvidence(t.Context(), &shelf{stored: evidenceNamed("current earlier")}, lane, evidenceNamed("earlier unreadable")); err == nil {
		t.Error("Evidence that cannot be read passed for absent")
	}
}
