package integration

import (
	"encoding/json"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/trigger"
)

func TestLanesFromCIAreAdmitted(t *testing.T) {
	w := newWorkspace(t)
	for _, kind := range []trigger.Kind{trigger.Labelled, trigger.Commented, trigger.BuildFailed} {
		lane, err := trigger.Event{
			Kind: kind, Project: 7, Number: 12, Ref: "main", Title: "Greet", URL: "https://git.example.com/acme/shop/issues/12",
			Job: trigger.Job{Run: "100", Attempt: "1"}, Person: trigger.Person{Login: "developer"},
		}.Lane(trigger.Options{Fixes: []string{"test"}})
		must(t, err)
		lane.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AgentLane"))
		manifest, err := json.Marshal(lane)
		must(t, err)
		if _, err := w.kubectl(string(manifest), "create", "--dry-run=server", "--validate=strict", "-n", w.name, "-f", "-"); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
	}
}
