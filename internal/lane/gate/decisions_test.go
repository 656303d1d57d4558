package gate_test

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

func TestWhichRolesMustSignOff(t *testing.T) {
	for name, tc := range map[string]struct {
		work                          tree
		maintainer, security, waiting string
	}{
		"none":      {harmless, "Skipped", "Skipped", "the push"},
		"onPaths":   {sensitive, "Skipped", "Pending", "sign-off by security"},
		"definedBy": {editsChecks, "Pending", "Skipped", "sign-off by maintainer"},
		"both":      {sensitive.with("Makefile", ""), "Pending", "Pending", "sign-off by maintainer, security"},
	} {
		t.Run(name, func(t *testing.T) {
			w := acting(t).attempt(tc.work).verify().wantStates("signoff/maintainer="+tc.maintainer, "signoff/security="+tc.security)
			same(t, "waitingFor", tc.waiting, w.status().WaitingFor)
		})
	}
}

func TestSignOff(t *testing.T) {
	t.Run("counts only in its role", func(t *testing.T) {
		w := reviewing(t).signOff("maintainer").want(v1alpha1.PhaseReviewing, "AwaitingSignOff").
			signOff("security").want(v1alpha1.PhasePublishing, "Pushing")
		same(t, "producer", v1alpha1.Producer{User: "reviewer"}, w.newest("signoff/security").Spec.Producer)
	})
	t.Run("does not stand in for a check", func(t *testing.T) {
		acting(t).attempt(sensitive).signOff("security").verifyWith(mishap{flake: "test"}).wantAttempt(2)
	})

	// Suspension holds a signed-off lane short of its commit point.
	signed := func(t *testing.T) *world { return reviewing(t).suspend(true).signOff("security") }
	for name, tc := range map[string]struct {
		then  func(*world)
		state string
	}{
		"survives a new verification":    {func(w *world) { w.askToVerify().suspend(false).verify() }, "Passed"},
		"survives deletion of Evidence":  {func(w *world) { w.deleteEvidence("signoff/security") }, "Passed"},
		"survives an idle attempt":       {func(w *world) { w.retry("look again").suspend(false).attempt(sensitive) }, "Passed"},
		"is void after an amendment":     {func(w *world) { w.amend(func(s *v1alpha1.LaneSpec) { s.Brief = "More" }) }, "Stale"},
		"is overruled by a rejection":    {func(w *world) { w.reject("security", "no") }, "Failed"},
		"is nothing to another revision": {func(w *world) { w.retry("more").suspend(false).attempt(sensitive.with("README", "")).verify() }, "Pending"},
		"is void on return to its revision": {func(w *world) {
			w.retry("more").suspend(false).attempt(breaksLint).verify().attempt(sensitive).verify()
		}, "Stale"},
	} {
		t.Run(name, func(t *testing.T) {
			w := signed(t)
			tc.then(w)
			w.wantStates("signoff/security=" + tc.state)
		})
	}

	t.Run("by the requester lasts while the contract allows it", func(t *testing.T) {
		w := reviewing(t).suspend(true).edit(func(s *v1alpha1.ContractSpec) {
			s.Reviewers = []v1alpha1.Reviewer{{Name: "security", AllowSelfSignOff: true}}
		})
		w.did(w.try(requester, decisions.SignOff, "security", "")).wantStates("signoff/security=Passed").
			edit(func(s *v1alpha1.ContractSpec) { s.Reviewers = nil }).wantStates("signoff/security=Stale")
	})
}

func TestRejection(t *testing.T) {
	t.Run("returns to the agent, who keeps hearing it", func(t *testing.T) {
		const note = "reviewer rejected the revision as security: check the host"
		reviewing(t).reject("security", "check the host").wantAttempt(2, note).
			attempt(breaksLint).verify().wantAttempt(3, note, "lint exited 1")
	})
	t.Run("stands until the revision changes", func(t *testing.T) {
		reviewing(t).reject("security", "no").deleteEvidence("signoff/security").attempt(sensitive).diagnose("why").wantAttempt(3).
			attempt(sensitive.with("README", "")).verify().want(v1alpha1.PhaseReviewing, "AwaitingSignOff")
	})
	t.Run("counts from a role that the change does not need", func(t *testing.T) {
		acting(t).attempt(harmless).reject("maintainer", "no").verify().wantAttempt(2)
	})
	t.Run("is lifted by a later sign-off", func(t *testing.T) {
		reviewing(t).edit(attempts(1)).reject("security", "no").want(v1alpha1.PhaseBlocked, "AttemptsExhausted", "signoff/security failed").
			signOff("security").want(v1alpha1.PhasePublishing, "Pushing")
	})
}

func TestBypass(t *testing.T) {
	bypassed := func(t *testing.T) *world {
		return acting(t).edit(attempts(1)).attempt(sensitive.with("src/app.js", "breaks lint")).verify().
			want(v1alpha1.PhaseBlocked, "AttemptsExhausted").
			bypass("lint").wantChecks("test").verify().want(v1alpha1.PhaseReviewing, "AwaitingSignOff", "but for the bypassed lint")
	}
	t.Run("waives one check, on the record", func(t *testing.T) {
		const reminder = "verify afterwards by annotating the lane with lanekeeper.dev/verify"
		w := bypassed(t).wantStates("policy=Passed", "lint=Bypassed", "test=Passed").wantVerified(metav1.ConditionTrue, "Bypassed").
			signOff("security").wantTrailers("Lanekeeper-Bypassed: lint by oncall; " + reminder)
		event := w.events[slices.IndexFunc(w.events, func(e gate.Event) bool { return e.Reason == "EvidenceBypassed" })]
		same(t, "the event is a warning", true, event.Warning)
		w.contains("the event", event.Message, []string{"oncall", "urgent", reminder}).
			contains("the Evidence", w.newest("lint").Spec.Summary, []string{"urgent", reminder}).
			contains("the condition", w.condition(v1alpha1.ConditionVerified).Message, []string{"lint", reminder})
	})
	t.Run("waives no policy", func(t *testing.T) {
		acting(t).attempt(forbidden).bypass("lint").verify().wantAttempt(2, "POLICY_DENIED")
	})
	for name, then := range map[string]func(*world){
		"a request to verify": func(w *world) { w.askToVerify().verify() },
		"an amendment":        func(w *world) { w.amend(func(s *v1alpha1.LaneSpec) { s.Brief = "More" }) },
		"a stricter contract": func(w *world) { w.edit(func(s *v1alpha1.ContractSpec) { s.Checks[0].Bypassable = false }) },
		"a new revision":      func(w *world) { w.retry("again").attempt(breaksLint).verify() },
	} {
		t.Run("ends with "+name, func(t *testing.T) {
			w := bypassed(t)
			then(w)
			w.want(v1alpha1.PhaseBlocked, "AttemptsExhausted").wantStates("lint=Failed")
		})
	}
}

func TestVerify(t *testing.T) {
	t.Run("runs everything again, once", func(t *testing.T) {
		reviewing(t).askToVerify().wantChecks("lint", "test").verify().
			want(v1alpha1.PhaseReviewing, "AwaitingSignOff").wantRuns("lint", 2).wantRuns("test", 2)
	})
	t.Run("clears a flake without an attempt", func(t *testing.T) {
		acting(t).edit(attempts(1)).attempt(harmless).verifyWith(mishap{flake: "test"}).
			askToVerify().verify().want(v1alpha1.PhasePublishing, "Pushing")
	})
	t.Run("is not answered by a run that began before", func(t *testing.T) {
		acting(t).attempt(harmless).askToVerify().verify().wantChecks("lint", "test")
	})
}

func TestCancel(t *testing.T) {
	for name, reach := range map[string]func(tester) *world{
		"before anything":    func(t tester) *world { return newWorld(t) },
		"during an attempt":  func(t tester) *world { return acting(t) },
		"during the checks":  func(t tester) *world { return acting(t).attempt(harmless) },
		"as the checks pass": func(t tester) *world { return acting(t).attempt(harmless).stop().verify() },
		"in review":          reviewing,
		"with no contract":   func(t tester) *world { return acting(t).deleteContract("shop") },
	} {
		t.Run(name, func(t *testing.T) {
			reach(t).cancel().start().want(v1alpha1.PhaseCancelled, "Cancelled", "author cancelled the lane: not needed").wantNoPod().
				restoreContract("shop").suspend(true).want(v1alpha1.PhaseCancelled, "Cancelled")
		})
	}
}

func TestSuspend(t *testing.T) {
	t.Run("lets the pod under way finish", func(t *testing.T) {
		acting(t).suspend(true).attempt(harmless).want(v1alpha1.PhaseVerifying, "Suspended").wantNoPod().
			suspend(false).wantChecks("lint", "test")
	})
	t.Run("stops a run that is only reserved", func(t *testing.T) {
		newWorld(t).settle().stop().prepare().once().suspend(true).start().want(v1alpha1.PhaseActing, "Suspended").wantNoPod()
	})
	t.Run("keeps a finished lane open to decisions", func(t *testing.T) {
		acting(t).attempt(harmless).suspend(true).verify().want(v1alpha1.PhaseReviewing, "Suspended").
			cancel().want(v1alpha1.PhaseCancelled, "Cancelled")
	})
}
