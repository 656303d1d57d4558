package gate_test

import (
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestDependsOn(t *testing.T) {
	t.Run("starts from what the dependency published", func(t *testing.T) {
		w := newWorld(t, dependent).settle().want(v1alpha1.PhasePending, "DependencyMissing").
			setPeer(activePeer).want(v1alpha1.PhasePending, "AwaitingDependency", "other").wantNoPod().setPeer(succeededPeer)
		same(t, "after", []string{succeededPeer.Commit}, w.running(v1alpha1.StepPrepare).Task.Prepare.After)
	})
	t.Run("a failed one blocks", func(t *testing.T) {
		newWorld(t, dependent).setPeer(v1alpha1.LaneStatus{Phase: v1alpha1.PhaseCancelled}).want(v1alpha1.PhaseBlocked, "DependencyFailed").
			setPeer(succeededPeer).running(v1alpha1.StepPrepare)
	})
	t.Run("so does a cycle", func(t *testing.T) {
		w := newWorld(t, dependent).stop().setPeer(activePeer)
		w.peers[0].Spec.DependsOn = []string{"fix"}
		w.start().want(v1alpha1.PhaseBlocked, "DependencyCycle", "fix -> other -> fix")
	})
	t.Run("one that is replaced stops a run that is only reserved", func(t *testing.T) {
		newWorld(t, dependent).stop().setPeer(succeededPeer).once().setPeer(activePeer).start().want(v1alpha1.PhasePending, "AwaitingDependency")
	})
	t.Run("matters no more once the base is pinned", func(t *testing.T) {
		newWorld(t, dependent).setPeer(succeededPeer).prepare().setPeer(activePeer).attempt(harmless).wantChecks("lint", "test")
	})
}

func TestQueue(t *testing.T) {
	inReview := v1alpha1.LaneStatus{Phase: v1alpha1.PhaseReviewing, BaseCommit: baseCommit}
	for reason, tc := range map[string]struct {
		pace v1alpha1.Pace
		peer v1alpha1.LaneStatus
	}{
		"Queued":          {v1alpha1.Pace{MaxActive: 1}, activePeer},
		"ReviewQueueFull": {v1alpha1.Pace{MaxAwaitingReview: 1}, inReview},
		"ScopeOverlaps":   {v1alpha1.Pace{Overlap: v1alpha1.OverlapQueue}, inReview},
	} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t).under(func(s *v1alpha1.ContractSpec) { s.Pace = tc.pace }).setPeer(tc.peer).want(v1alpha1.PhasePending, reason).wantNoPod().wantSlot(v1alpha1.SlotQueued)
			w.setPeer(succeededPeer).wantSlot(v1alpha1.SlotActive).running(v1alpha1.StepPrepare)
		})
	}
	t.Run("a lane keeps its place from pod to pod, and through an error", func(t *testing.T) {
		begun(t, oneAtATime).setPeer(activePeer).evict().wantSlot(v1alpha1.SlotActive).wait().attempt(harmless).wantChecks("lint", "test")
	})
	t.Run("it gives it up for a review, and queues again to repair but not to publish", func(t *testing.T) {
		waiting := func() *world {
			return begun(t, oneAtATime).attempt(sensitive).verify().wantSlot("").setPeer(activePeer)
		}
		waiting().reject("security", "no").want(v1alpha1.PhaseActing, "Queued")
		waiting().signOff("security").want(v1alpha1.PhasePublishing, "Pushing")
	})
	t.Run("a suspended lane holds no slot once its bundle is built", func(t *testing.T) {
		newWorld(t, suspended).under(oneAtATime).setPeer(activePeer).wantSlot(v1alpha1.SlotQueued).setPeer(succeededPeer).prepare().wantSlot("")
	})
}

func TestDailyCost(t *testing.T) {
	capped := func(s *v1alpha1.ContractSpec) { s.Pace.DailyCost = "10" }
	t.Run("cuts the agent off until midnight", func(t *testing.T) {
		w := begun(t, withModel, capped).wantAllowance(protocol.Allowance{Requests: 1000, CostMicros: 10e6}).
			cutOff(protocol.ModelUsage{CostMicros: 10e6}).want(v1alpha1.PhaseActing, "DailyCostReached").wantSlot(v1alpha1.SlotAwaitingFunds)
		same(t, "recheck", time.Date(2026, 1, 3, 0, 0, 0, 0, time.UTC), w.recheck)
		w.wait().wantAttempt(1).cutOff(protocol.ModelUsage{CostMicros: 4e6}).wantAllowance(protocol.Allowance{Requests: 1000, CostMicros: 6e6})
	})
	t.Run("grants no more than the lane's own budget", func(t *testing.T) {
		w := begun(t, withModel, capped, func(s *v1alpha1.ContractSpec) { s.Budget.Cost = "3" }).wantAllowance(protocol.Allowance{Requests: 1000, CostMicros: 3e6})
		same(t, "grant", "3.00", w.status().Queue.Grant)
	})
	t.Run("leaves what another lane was granted", func(t *testing.T) {
		other := begun(t, withModel, capped)
		newWorld(t).under(withModel, capped).setPeer(*other.status()).prepare().want(v1alpha1.PhaseActing, "DailyCostReserved").
			setPeer(*other.cutOff(protocol.ModelUsage{CostMicros: 7e6}).cancel().status()).wantAllowance(protocol.Allowance{Requests: 1000, CostMicros: 3e6})
	})
}

func (w *world) wantSlot(slot v1alpha1.Slot) *world {
	w.t.Helper()
	same(w.t, "slot", slot, w.status().Queue.Slot)
	return w
}
