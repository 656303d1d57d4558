package integration

import (
	"encoding/json"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/ci"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestLanesFromCIAreAdmitted(t *testing.T) {
	w := newWorkspace(t)
	for _, kind := range []ci.Kind{ci.Labelled, ci.Commented, ci.BuildFailed} {
		lane, err := ci.Event{
			Kind: kind, Project: 7, Number: 12, Ref: "main", Title: "Greet", URL: "https://git.example.com/acme/shop/issues/12",
			Job: ci.Job{Run: "100", Attempt: "1"}, Person: ci.Person{Login: "developer"},
		}.Lane(ci.Options{Fixes: []string{"test"}})
		expect.NoError(t, err)
		lane.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AgentLane"))
		manifest, err := json.Marshal(lane)
		expect.NoError(t, err)
		if _, err := w.kubectl(string(manifest), "create", "--dry-run=server", "--validate=strict", "-n", w.name, "-f", "-"); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
	}
}
