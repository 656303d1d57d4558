package gate_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// unconfirmed returns a world that is blocked after a publish pod set a success, and died.
func unconfirmed(t tester) *world {
	t.Helper()
	return begun(t, withForge).attempt(sensitive).verify().signOff("security").publishAndDie("ForgeAccessRefused")
}

func TestAPushThatGaveNoAnswerIsWithdrawn(t *testing.T) {
	t.Run("on a cancel", func(t *testing.T) {
		w := unconfirmed(t).cancel()
		same(t, "what to look for", &protocol.Pushed{Branch: "lanekeeper/demo/fix", Revision: w.status().Revision, After: baseCommit}, w.pod().Task.Status.Pushed)
		same(t, "closed", true, gate.Closed(w.setStatus().wantTold(success, failure).lane))
	})
	t.Run("on a rejection", func(t *testing.T) {
		unconfirmed(t).reject("security", "no").retry("go on").setStatus().wantTold(success, failure).wantAttempt(2)
	})
	t.Run("on a new rule", func(t *testing.T) {
		unconfirmed(t).setPolicy("cluster", requires("legal")).setStatus().verify().signOff("legal").publish().wantTold(success, failure, success)
	})
	t.Run("but not if it is pushed again", func(t *testing.T) {
		unconfirmed(t).retry("go on").publish().wantTold(success, success)
	})
	t.Run("or if nothing had been pushed", func(t *testing.T) {
		w := unconfirmed(t).cancel()
		w.truth.told = nil
		w.report(w.pod(), 0, protocol.Report{Status: &protocol.CommitStatus{}})
		same(t, "closed, with nothing left behind", true, gate.Closed(w.lane) && w.status().Afterward != v1alpha1.AfterwardStatusLeft && w.status().CommitStatus == nil)
		w.require(w.try(requester, decisions.Cancel, "", "again") != nil, "a second cancel was admitted")
	})
}

func TestAStatusThatCouldNotBeTakenBackIsToldAndTriedAgain(t *testing.T) {
	for name, w := range map[string]*world{"Change": unconfirmed(t), "VerifyOnly": checked(t, harmless).tellForge().fail("PodRefused", "it died")} {
		w.cancel().fail("ForgeAccessRefused", "401").want(v1alpha1.PhaseCancelled, "Cancelled", "could not be taken back: 401")
		same(t, name+" is closed", true, gate.Closed(w.lane))
		w.did(w.try(requester, decisions.Cancel, "", "new token")).setStatus().wantTold(success, failure)
		same(t, name+" says", "author cancelled the lane: new token", w.condition(v1alpha1.ConditionSucceeded).Message)
		same(t, name+" is closed again", true, gate.Closed(w.lane) && w.status().Afterward != v1alpha1.AfterwardStatusLeft)
	}
}

func TestAStatusIsTakenBackUnderAContractThatCannotProve(t *testing.T) {
	unconfirmed(t).edit(func(s *v1alpha1.ContractSpec) { s.Checks = nil }).cancel().setStatus().wantTold(success, failure)
}

// deleteLane deletes the lane, and plays the controller for so long. Status pods answer if they work.
func (w *world) deleteLane(within time.Duration, work bool) *world {
	w.t.Helper()
	w.lane.DeletionTimestamp = new(metav1.NewTime(w.now))
	for end := w.now.Add(within); w.now.Before(end) && !gate.Closed(w.lane); w.now = w.now.Add(5 * time.Second) {
		decision := gate.Decide(w.observe())
		w.must(validStatus(decision.Status))
		same(w.t, "Evidence to create", 0, len(decision.Evidence))
		w.lane.Status = decision.Status
		for _, launch := range decision.Launches {
			if w.createPod(launch); work {
				w.stop().setStatus().now = w.now.Add(-podTime)
			}
		}
	}
	return w
}

func TestADeletedLaneTakesItsSuccessBack(t *testing.T) {
	for name, w := range map[string]*world{
		"after a push with no answer":   unconfirmed(t),
		"after a status with no answer": checked(t, harmless).tellForge().stop().losePod(),
		"with a pod that hangs":         checked(t, harmless).tellForge(),
		"while it takes it back":        unconfirmed(t).cancel().stop().losePod(),
	} {
		w.deleteLane(5*time.Minute, true).wantTold(success, failure)
		same(t, name+": closed and Cancelled", true, gate.Closed(w.lane) && w.status().Phase == v1alpha1.PhaseCancelled)
	}
	w := unconfirmed(t).deleteLane(6*time.Minute, false).want(v1alpha1.PhaseCancelled, reason.Deleted, "could not be taken back", "5m0s")
	same(t, "a forge that does not answer holds no lane", true, gate.Closed(w.lane))

	checked(t, harmless).setStatus().deleteLane(time.Minute, true).wantTold(success)
	begun(t, withForge).deleteLane(time.Minute, true).wantTold()
}

func TestACancelNeedsNoEvidence(t *testing.T) {
	w := acting(t).attempt(harmless).stop().runChecks(mishap{})
	refused := func() gate.Decision {
		decision := gate.Decide(w.observe())
		w.require(len(decision.Evidence) > 0, "there is no Evidence to refuse")
		return gate.Refused(w.lane, decision, "exceeded quota")
	}
	same(t, "the phase while Evidence is refused", v1alpha1.PhaseVerifying, refused().Status.Phase)
	w.cancel()
	decision := refused()
	same(t, "the phase after a cancel", v1alpha1.PhaseCancelled, decision.Status.Phase)
	same(t, "Evidence", 0, len(decision.Evidence))
	for _, r := range decision.Status.Requirements {
		same(t, "the Evidence that "+r.Name+" rests on", "", r.Evidence)
	}
}
