package gate_test

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestACrashAtAnyWriteChangesNothing(t *testing.T) {
	// The story has a repair, a reuse and a sign-off.
	story := []func(*world){
		func(*world) {},
		func(w *world) { w.prepare() },
		func(w *world) { w.attempt(sensitive.with("test/app.js", "breaks test")) },
		func(w *world) { w.verify() },
		func(w *world) { w.runOnBase() },
		func(w *world) { w.attempt(sensitive) },
		func(w *world) { w.verify() },
		func(w *world) { w.signOff("security") },
		func(w *world) { w.publish() },
	}
	play := func(t *testing.T, writes int) (status v1alpha1.LaneStatus, evidence []string) {
		w := newWorld(t)
		for _, move := range story {
			move(w.stop())
			w.crashAfter(writes).crashAfter(writes).start()
		}
		for _, e := range w.evidence {
			evidence = append(evidence, fmt.Sprint(e.Name, e.Spec.Result, e.Spec.Sequence))
		}
		status = *w.want(v1alpha1.PhaseSucceeded, "Published").status()
		for i := range status.History {
			status.History[i].PodUID = ""
		}
		return status, evidence
	}
	wantStatus, wantEvidence := play(t, -1)
	for writes := range 7 {
		t.Run(fmt.Sprint("after write ", writes), func(t *testing.T) {
			status, evidence := play(t, writes)
			same(t, "status", wantStatus, status)
			same(t, "Evidence", wantEvidence, evidence)
		})
	}
}

func TestARunThatLeftEvidenceIsNotLaunchedAgain(t *testing.T) {
	t.Run("its pod was never recorded", func(t *testing.T) {
		// A second pod's failure would lose to the first one's stored pass.
		acting(t).stop().attempt(harmless).once().crashAfter(1).verify().crashAfter(5).losePod().
			start().want(v1alpha1.PhaseReviewing, "BackingOff", "disappeared").wantNoPod()
	})
	t.Run("its pod was refused", func(t *testing.T) {
		w := acting(t).stop().attempt(harmless).once()
		w.refusal = &gate.Pod{Problem: &protocol.Problem{Message: "refused"}}
		w.crashAfter(1).refusal = nil
		w.start().want(v1alpha1.PhaseVerifying, "BackingOff").wait().verify().want(v1alpha1.PhasePublishing, "Pushing")
	})
}

func TestCommitPoint(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*world)
		phase  v1alpha1.Phase
		reason string
	}{
		"a new rule":         {func(w *world) { w.setPolicy("cluster", forbids("src/**")) }, v1alpha1.PhaseVerifying, "ChecksRunning"},
		"deleted Evidence":   {func(w *world) { w.deleteEvidence("test") }, v1alpha1.PhaseVerifying, "ChecksRunning"},
		"a deleted contract": {func(w *world) { w.deleteContract("shop") }, v1alpha1.PhaseBlocked, "NoContract"},
		"suspension":         {func(w *world) { w.suspend(true) }, v1alpha1.PhaseReviewing, "Suspended"},
	} {
		reserved := func(t *testing.T) *world { return acting(t).attempt(harmless).stop().verify().once() }
		t.Run(name+" stops a push that is only reserved", func(t *testing.T) {
			w := reserved(t)
			tc.change(w)
			w.start().want(tc.phase, tc.reason)
			same(t, "pushes", 0, w.truth.seen["publish"])
		})
		t.Run(name+" is too late once its pod exists", func(t *testing.T) {
			w := reserved(t).crashAfter(1)
			tc.change(w)
			w.start().publish().want(v1alpha1.PhaseSucceeded, "Published")
		})
		t.Run(name+" stops the next try after an error", func(t *testing.T) {
			w := reserved(t).start()
			tc.change(w)
			w.evict().wait().want(tc.phase, tc.reason)
			same(t, "pushes", 1, w.truth.seen["publish"])
		})
	}
}

func TestARestoredLaneWaitsForARetry(t *testing.T) {
	restore := func(t *testing.T, saved *world) *world {
		w := newWorld(t, func(lane *v1alpha1.AgentLane) { lane.UID, lane.Annotations = "uid-2", saved.lane.Annotations })
		w.evidence = saved.evidence
		return w
	}
	t.Run("and then starts over, without its sign-off", func(t *testing.T) {
		restore(t, reviewing(t).signOff("security")).settle().want(v1alpha1.PhaseBlocked, "Restored", v1alpha1.AnnotationRetry).
			retry("run it").prepare().attempt(sensitive).verify().want(v1alpha1.PhaseReviewing, "AwaitingSignOff").wantRuns("lint", 1)
	})
	t.Run("even with its status restored too", func(t *testing.T) {
		saved := reviewing(t).stop().reject("security", "no").once()
		w := restore(t, saved)
		w.lane.Status = saved.lane.Status
		w.settle().want(v1alpha1.PhaseBlocked, "Restored").wantNoPod().cancel().want(v1alpha1.PhaseCancelled, "Cancelled")
	})
}

func TestALaneThatDodgedAdmissionFails(t *testing.T) {
	for name, annotations := range map[string]map[string]string{
		"no ledger":       nil,
		"not JSON":        {v1alpha1.AnnotationLedger: "{"},
		"a later version": {v1alpha1.AnnotationLedger: `{"version":2}`},
	} {
		t.Run(name, func(t *testing.T) {
			w := acting(t)
			w.lane.Annotations = annotations
			w.settle().want(v1alpha1.PhaseFailed, "LedgerUnreadable", "create it again")
		})
	}
}

func TestANewRevisionIsNotVerifiedByTheOldOnesResults(t *testing.T) {
	for name, interrupt := range map[string]func(*world) *world{
		"cancelled":   (*world).cancel,
		"no contract": func(w *world) *world { return w.deleteContract("shop") },
	} {
		t.Run(name, func(t *testing.T) {
			w := interrupt(reviewing(t).reject("security", "no").stop().attempt(forbidden)).start().
				wantStates("policy=Pending", "lint=Pending", "test=Pending", "signoff/security=Pending")
			same(t, "Verified", metav1.ConditionFalse, w.condition(v1alpha1.ConditionVerified).Status)
		})
	}
}
