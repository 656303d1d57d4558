package gate_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// afterDeletion returns the lane as it is after one decision, so long after its deletion.
// The world's invariants are those of lanes that somebody wants.
func (w *world) afterDeletion(since time.Duration) *v1alpha1.AgentLane {
	w.t.Helper()
	in := w.observe()
	in.Lane = w.lane.DeepCopy()
	in.Lane.DeletionTimestamp = new(metav1.NewTime(w.now.Add(-since)))
	decision := gate.Decide(in)
	w.must(validStatus(decision.Status))
	same(w.t, "pods and Evidence to create", 0, len(decision.Launches)+len(decision.Evidence))
	in.Lane.Status = decision.Status
	return in.Lane
}

func TestDeletion(t *testing.T) {
	publishing := func(t *testing.T) *world { return reviewing(t).signOff("security") }
	for _, tt := range []struct {
		name   string
		before func(*testing.T) *world
		since  time.Duration
		phase  v1alpha1.Phase
		says   string
	}{
		{"before the first decision", func(t *testing.T) *world { w := newWorld(t); w.lane.Status = v1alpha1.LaneStatus{}; return w }, 0, v1alpha1.PhaseCancelled, "was deleted"},
		{"while the agent works", func(t *testing.T) *world { return acting(t) }, 0, v1alpha1.PhaseCancelled, "was deleted"},
		{"with results to record", func(t *testing.T) *world { return acting(t).attempt(harmless).stop().verify() }, 0, v1alpha1.PhaseCancelled, "was deleted"},
		{"while the push is under way", publishing, 0, v1alpha1.PhasePublishing, "pushing"},
		{"once the push is done", func(t *testing.T) *world { return publishing(t).stop().publish() }, time.Hour, v1alpha1.PhaseSucceeded, "pushed"},
		{"with the publish pod lost", func(t *testing.T) *world { return publishing(t).stop().losePod() }, 0, v1alpha1.PhaseCancelled, "may have been pushed"},
		{"with a push that hangs", publishing, time.Hour, v1alpha1.PhaseCancelled, "may have been pushed"},
		{"while it is verified again", func(t *testing.T) *world { return publishing(t).publish().askToVerify() }, 0, v1alpha1.PhaseSucceeded, "pushed"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w := tt.before(t)
			w.lane = w.afterDeletion(tt.since)
			same(t, "phase", tt.phase, w.status().Phase)
			w.contains("the message", w.condition(v1alpha1.ConditionSucceeded).Message, []string{tt.says})
			same(t, "closed", tt.phase.Final(), gate.Closed(w.lane))
			same(t, "no run is left", tt.phase.Final(), len(w.status().UnderWay()) == 0)
			same(t, "it can be sealed", true, w.status().Artifacts.Namespace != "")
		})
	}
}

func TestTheInventoryForgetsNothing(t *testing.T) {
	w := reviewing(t)
	issued := len(w.evidence)
	same(t, "Evidence", issued, int(w.status().Inventory.Evidence))

	w.contracts[0].Generation += 7
	w.deleteEvidence("lint").settle().verify()
	inventory := w.status().Inventory
	same(t, "Evidence, with that which was deleted", len(w.evidence)+1, int(inventory.Evidence))
	same(t, "generations apart", 7, inventory.Contracts[len(inventory.Contracts)-1].Generation-inventory.Contracts[0].Generation)
}
