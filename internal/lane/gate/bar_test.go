package gate_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAChangeCannotPassByMovingTheBar(t *testing.T) {
	bends := harmless.with("test/old.js", bent)
	t.Run("a change that touches no test runs no trial", func(t *testing.T) {
		begun(t).attempt(harmless).runChecks(mishap{}).want(v1alpha1.PhasePublishing, "Pushing")
	})
	t.Run("a tidied test needs nobody", func(t *testing.T) {
		begun(t).attempt(harmless.with("test/old.js", tidied)).runChecks(mishap{}).want(v1alpha1.PhaseVerifying, "BaselineRunning", "with the base's tests").
			runOnBase().want(v1alpha1.PhasePublishing, "Pushing").wantTrailers("Lanekeeper-Passed: test/base-tests")
	})
	t.Run("a bent test is no failure, and waits for the maintainer", func(t *testing.T) {
		begun(t).attempt(bends).verify().want(v1alpha1.PhaseReviewing, "AwaitingSignOff", "maintainer").wantStates("test/base-tests=Passed").
			wantWhy("signoff/maintainer", "safeguard ChangedTests", `"totals" no longer holds`).
			signOff("maintainer").want(v1alpha1.PhasePublishing, "Pushing")
	})
	t.Run("one request has all the reasons", func(t *testing.T) {
		begun(t).attempt(bends.with("Makefile", "good")).verify().wantWhy("signoff/maintainer", "ChangedTests", "definedBy")
	})
	t.Run("the check's own run can call for a trial", func(t *testing.T) {
		begun(t).attempt(harmless.with("src/new.js", exits)).verify().wantStates("test/same-tests=Passed", "signoff/maintainer=Pending")
	})
	t.Run("and still does when its pass is reused", func(t *testing.T) {
		work := harmless.with("src/new.js", exits)
		begun(t, func(s *v1alpha1.ContractSpec) { s.Checks[1].Inputs = []v1alpha1.Glob{"src/**"} }).attempt(work).verify().reject("maintainer", "no").
			attempt(work.with("docs/guide.md", "good")).verify().wantRuns("test", 1).wantRuns("test/same-tests", 2)
	})
	t.Run("a sign-off from before the finding does not answer it", func(t *testing.T) {
		begun(t).attempt(bends).runChecks(mishap{}).signOff("maintainer").runOnBase().
			wantStates("signoff/maintainer=Stale").wantWhy("signoff/maintainer", "came before").
			signOff("maintainer").want(v1alpha1.PhasePublishing, "Pushing")
	})
	t.Run("finding the same again voids no sign-off", func(t *testing.T) {
		begun(t).attempt(bends.with("src/auth/login.js", "good")).verify().signOff("maintainer").askToVerify().verify().
			wantRuns("test/base-tests", 2).wantStates("signoff/maintainer=Passed")
	})
	t.Run("deleting the trial's Evidence runs it again", func(t *testing.T) {
		begun(t).attempt(bends).verify().deleteEvidence("test/base-tests").want(v1alpha1.PhaseVerifying, "BaselineRunning")
	})
	t.Run("a bypass of the check does not erase a finding", func(t *testing.T) {
		begun(t, func(s *v1alpha1.ContractSpec) { s.Checks[1].Bypassable = true }).attempt(bends).verify().bypass("test").
			wantStates("test=Bypassed", "test/base-tests=Passed", "signoff/maintainer=Pending")
	})
	t.Run("a pass that lists no tests runs again, to be compared", func(t *testing.T) {
		w := begun(t).attempt(bends)
		w.oldRunner = true
		w.runChecks(mishap{}).wantChecks("test").oldRunner = false
		w.verify().wantRuns("test", 2).wantStates("test/base-tests=Passed")
	})
	t.Run("a trial stands while policy is judged again", func(t *testing.T) {
		begun(t).attemptSaying(bends, "one").verify().retry("say more").attemptSaying(bends, "two").verify().
			wantRuns(protocol.PolicyCheck, 2).wantRuns("test/base-tests", 1)
	})
}

func TestHeldOutTests(t *testing.T) {
	fails := func(n string) tree { return harmless.with("src/new.js", "breaks hidden").with("src/try.js", n) }
	plenty := attempts(20)
	t.Run("run in a pod of their own, after the other checks", func(t *testing.T) {
		w := begun(t, withHeldOut).attempt(harmless).wantChecks("lint", "test").runChecks(mishap{})
		same(t, "the check", "hidden", w.running(v1alpha1.StepBaseline).Task.Baseline.HeldOut.Check)
		w.runOnBase().want(v1alpha1.PhasePublishing, "Pushing").wantTrailers("Lanekeeper-Passed: hidden")
	})
	t.Run("the agent gets neither their command nor their log", func(t *testing.T) {
		w := begun(t, withHeldOut).attempt(fails("1")).verify().wantAttempt(2, "hidden exited 1").wantRuns(onBase+"hidden", 0)
		task := w.running(v1alpha1.StepAgent).Task.Agent
		expect.Lacks(t, task.Prompt, "make accept", "full log")
		same(t, "logs", 0, len(task.Logs))
		for _, check := range task.Feedback.Checks {
			expect.Lacks(t, check.Name, "hidden")
		}
	})
	t.Run("the agent hears of two failures on each budget", func(t *testing.T) {
		// Another failure comes between, so that none counts as a repeat.
		twice := func(w *world) *world {
			return w.attempt(breaksLint).verify().attempt(fails(w.unique("try"))).verify().attempt(breaksLint).verify().attempt(fails(w.unique("try"))).verify()
		}
		w := twice(begun(t, withHeldOut, plenty).attempt(fails("1")).verify()).want(v1alpha1.PhaseBlocked, "HeldOutTestsFail", "only 2 failures")
		twice(w.retry("mind the rounding").wantAttempt(6, "mind the rounding", "hidden exited 1")).want(v1alpha1.PhaseBlocked, "HeldOutTestsFail")
	})
	t.Run("other tests make a pass stale", func(t *testing.T) {
		w := begun(t, withHeldOut).attempt(sensitive).verify().wantStates("hidden=Passed")
		w.heldOut = "stricter"
		w.rebase().prepare().runOnBase().wantRuns("hidden", 2)
	})
	t.Run("so does another ref", func(t *testing.T) {
		begun(t, withHeldOut).attempt(sensitive).verify().edit(func(s *v1alpha1.ContractSpec) { s.Checks[2].HeldOut = &v1alpha1.HeldOut{Ref: "other"} }).
			wantStates("hidden=Stale").prepare().runOnBase().wantRuns("hidden", 2)
	})
	t.Run("their log stays from the agent when the contract drops them", func(t *testing.T) {
		w := begun(t, withHeldOut).attempt(fails("1")).verify().evict().edit(func(s *v1alpha1.ContractSpec) { s.Checks[2].HeldOut = nil }).wait().prepare()
		same(t, "logs", 0, len(w.running(v1alpha1.StepAgent).Task.Agent.Logs))
	})
	t.Run("a contract that gains them fetches them first", func(t *testing.T) {
		begun(t).attempt(sensitive).verify().edit(withHeldOut).prepare().verify().wantStates("hidden=Passed")
	})
}

// TestRandomWalksPastTheBar is TestRandomWalks with work that always touches the tests, and often with held-out tests.
func TestRandomWalksPastTheBar(t *testing.T) {
	published := 0
	rapid.Check(t, func(t *rapid.T) {
		w := newWalk(t)
		if w.mode() == v1alpha1.ModeReadOnly {
			return // it has no work
		}
		w.tests = []string{tidied, bent, bent, exits, "breaks hidden"}
		for i := 0; i < 40 && !gate.Closed(w.lane); i++ {
			if w.roll(20) == 19 || i == 0 && w.roll(2) == 1 {
				w.edit(withHeldOut)
			}
			w.step()
		}
		if w.status().Phase == v1alpha1.PhaseSucceeded && w.claim().movesBar() {
			published++
		}
		w.heal()
	})
	if published < 5 && !testing.Short() {
		t.Errorf("only %d walks published work that moved the bar, so they prove little", published)
	}
}
