package gate_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

func TestTheChangeDecidesWhatApplies(t *testing.T) {
	for name, tc := range map[string]struct {
		scenario                v1alpha1.Name
		work                    tree
		layers, test, architect string
		why, evidence           string
	}{
		"the first scenario":   {"", harmless, "Skipped", "Passed", "Skipped", "only scenario structural", "5/5"},
		"a declared scenario":  {"structural", harmless, "Passed", "Passed", "Pending", "scenario is structural", "6/7"},
		"an escalation":        {"feature", sensitive, "Passed", "Passed", "Pending", "escalation auth", "6/8"},
		"docs":                 {"feature", docsOnly, "Skipped", "Skipped", "Skipped", "skip rule docs", "3/3"},
		"docs and more":        {"feature", docsOnly.with("src/app.js", "good"), "Skipped", "Passed", "Skipped", "only scenario structural", "5/5"},
		"docs keep a reviewer": {"structural", docsOnly, "Skipped", "Skipped", "Pending", "skip rule docs", "3/4"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, func(lane *v1alpha1.AgentLane) { lane.Spec.Scenario = tc.scenario }).under(withScenarios).settle().prepare().
				attempt(tc.work).wantWhy("layers", "has yet to judge").verify().
				wantStates("policy=Passed", "layers="+tc.layers, "test="+tc.test, "scan/security=Passed", "signoff/architect="+tc.architect).wantWhy("layers", tc.why)
			same(t, "the count", tc.evidence, w.status().Evidence)
		})
	}
}

func TestSkips(t *testing.T) {
	t.Run("are published as skipped", func(t *testing.T) {
		begun(t, withScenarios, withCoverage).wantAttempt(1, "Keep it small.").attempt(docsOnly).verify().wantRuns("test", 0).
			wantTrailers("Lanekeeper-Passed: policy", "Lanekeeper-Skipped: test", "Lanekeeper-Skipped: policy/coverage")
	})
	t.Run("spare no policy", func(t *testing.T) {
		begun(t, withScenarios).setPolicy("cluster", forbids("docs/**")).attempt(docsOnly).verify().prepare().wantAttempt(2, "POLICY_DENIED")
	})
	held := func(t *testing.T) *world {
		return begun(t, withScenarios).attempt(docsOnly).suspend(true).verify().wantStates("test=Skipped")
	}
	t.Run("end with their rule", func(t *testing.T) {
		held(t).edit(func(s *v1alpha1.ContractSpec) { s.Skip = nil }).wantStates("test=Pending").suspend(false).verify().wantRuns("test", 1)
	})
	t.Run("end with the Evidence that records them", func(t *testing.T) {
		held(t).deleteEvidence("policy").wantStates("test=Pending").wantVerified(metav1.ConditionFalse, "NotVerified")
	})
	t.Run("are not blamed for an error", func(t *testing.T) {
		w := begun(t, withScenarios).attempt(harmless).verifyWith(mishap{outage: "test"}).wantStates("layers=Skipped", "lint=Passed", "test=Error")
		same(t, "Evidence for policy, lint and test", 3, len(w.evidence))
	})
}

func TestAnUnknownScenarioBlocks(t *testing.T) {
	newWorld(t, structural).settle().want(v1alpha1.PhaseBlocked, "UnknownScenario", "structural").edit(withScenarios).running(v1alpha1.StepPrepare)
}

func TestModes(t *testing.T) {
	t.Run("read-only ends with a report", func(t *testing.T) {
		acting(t, inMode(v1alpha1.ModeReadOnly)).wantAttempt(1, "Change no file").attempt(tree{}).verify().want(v1alpha1.PhaseSucceeded, "Reported").
			wantStates("policy=Passed", "lint=Skipped", "scan/security=Skipped", "scan/report=Passed")
	})
	t.Run("read-only fails on a change", func(t *testing.T) {
		acting(t, inMode(v1alpha1.ModeReadOnly)).attempt(harmless).verify().want(v1alpha1.PhaseFailed, "RequirementFailed", "policy")
	})
	t.Run("read-only may mend its report", func(t *testing.T) {
		acting(t, inMode(v1alpha1.ModeReadOnly)).attemptSaying(tree{}, secret).verify().wantAttempt(2).
			attempt(tree{}).verify().want(v1alpha1.PhaseSucceeded, "Reported")
	})
	t.Run("scratch is held to policy, and to nothing else", func(t *testing.T) {
		w := acting(t, inMode(v1alpha1.ModeScratch)).attempt(forbidden).verify().wantAttempt(2, "POLICY_DENIED").
			attempt(sensitive.with("src/app.js", "breaks lint")).verify().want(v1alpha1.PhaseSucceeded, "NotPublished").
			wantStates("lint=Skipped", "signoff/security=Skipped")
		same(t, "branch", "", w.status().Branch)
	})
}

func TestHead(t *testing.T) {
	verifying := func(t *testing.T, head tree) *world {
		w := newWorld(t, inMode(v1alpha1.ModeVerifyOnly)).under(func(s *v1alpha1.ContractSpec) { s.Agents = nil })
		w.head = head
		return w.settle().prepare().verify()
	}
	t.Run("with no agent needs all that a change does", func(t *testing.T) {
		w := verifying(t, sensitive).want(v1alpha1.PhaseReviewing, "AwaitingSignOff").signOff("security").want(v1alpha1.PhaseSucceeded, "Verified", "topic")
		same(t, "the head is recorded, and nothing pushed", []bool{true, true}, []bool{w.status().HeadCommit != "", w.status().Branch == ""})
	})
	t.Run("with no agent fails on a check or a rejection", func(t *testing.T) {
		verifying(t, breaksTest).want(v1alpha1.PhaseFailed, "RequirementFailed", "test exited 1")
		verifying(t, sensitive).reject("security", "no").want(v1alpha1.PhaseFailed, "RequirementFailed", "signoff/security")
	})
	t.Run("with a brief is where the agent starts", func(t *testing.T) {
		w := acting(t, fromHead).wantAttempt(1, "git diff base")
		same(t, "the tree", w.head.id(), w.pod().Task.Work.Tree)
	})
}

func TestVerifyingAfterwards(t *testing.T) {
	published := func(t *testing.T, work tree) *world {
		return acting(t).suspend(true).attempt(work).bypass("lint").suspend(false).verify().publish().
			wantVerified(metav1.ConditionTrue, "Bypassed").askToVerify().want(v1alpha1.PhaseSucceeded, "Published").wantVerified(metav1.ConditionFalse, "NotVerified")
	}
	t.Run("runs the bypassed check", func(t *testing.T) {
		w := published(t, harmless).wantChecks("lint", "test").verify().wantVerified(metav1.ConditionTrue, "Verified").wantNoPod()
		same(t, "pushes", 1, w.truth.seen["publish"])
	})
	t.Run("records a failure, and takes nothing back", func(t *testing.T) {
		published(t, breaksLint).verify().want(v1alpha1.PhaseSucceeded, "Published").wantVerified(metav1.ConditionFalse, "CheckFailed").wantNoPod()
	})
	t.Run("gets past an obstacle by the one decision that is left", func(t *testing.T) {
		w := published(t, harmless).fail("ImagePullFailed", "no such image")
		same(t, "waitingFor", "another verify: no such image", w.status().WaitingFor)
		same(t, "a retry is refused", true, w.try(requester, decisions.Retry, "", "again") != nil)
		w.askToVerify().verify().wantVerified(metav1.ConditionTrue, "Verified")
	})
}
