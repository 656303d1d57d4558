package gate_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestAttempts(t *testing.T) {
	spent := func(t *testing.T) *world {
		return acting(t).attempt(breaksLint).verify().attempt(nil).wantAttempt(3, "its work was discarded").attempt(breaksTest).verify().
			want(v1alpha1.PhaseBlocked, "AttemptsExhausted", "3 attempts", "test failed", v1alpha1.AnnotationRetry)
	}
	t.Run("a retry renews all of them, and guides the agent", func(t *testing.T) {
		spent(t).retry("mock the clock").wantAttempt(4, "mock the clock", "test exited 1").
			attempt(nil).attempt(nil).wantAttempt(6).attempt(nil).want(v1alpha1.PhaseBlocked, "AttemptsExhausted")
	})
	t.Run("a higher budget adds the difference", func(t *testing.T) {
		spent(t).edit(attempts(4)).wantAttempt(4).attempt(nil).want(v1alpha1.PhaseBlocked, "AttemptsExhausted")
	})
	t.Run("with no retry left the message says so", func(t *testing.T) {
		spent(t).edit(func(s *v1alpha1.ContractSpec) { s.Budget.Retries = new(int32(0)) }).
			want(v1alpha1.PhaseBlocked, "AttemptsExhausted", "raise budget.retries")
	})
	t.Run("a lower budget stops a run that is only reserved", func(t *testing.T) {
		acting(t).stop().attempt(nil).once().edit(attempts(1)).start().want(v1alpha1.PhaseBlocked, "AttemptsExhausted")
	})
	t.Run("the message tells why the last attempt left nothing to check", func(t *testing.T) {
		acting(t).edit(attempts(1)).attempt(nil).want(v1alpha1.PhaseBlocked, "AttemptsExhausted", "of 1 attempt is", "its work was discarded")
	})
	t.Run("a retry in review reaches the agent", func(t *testing.T) {
		reviewing(t).retry("add a test").wantAttempt(2, "add a test")
	})
}

func TestRunningTime(t *testing.T) {
	w := acting(t).attempt(sensitive).verify()
	w.now = w.now.Add(48 * time.Hour)
	w.reject("security", "no")
	same(t, "time left after two pods and a long wait", time.Hour-2*podTime, w.pod().Task.Agent.Command.Timeout)

	w.overrun(harmless).want(v1alpha1.PhaseBlocked, "TimeExhausted", "budget.timeout").wantRuns("policy", 1)
	same(t, "usage", v1alpha1.Usage{Seconds: 3600}, w.status().Usage)

	w.retry("go on").wantAttempt(2, "the agent ran past its limit")
	same(t, "the unfinished work", harmless.id(), w.pod().Task.Work.Tree)
	same(t, "time left after a retry", time.Hour, w.pod().Task.Agent.Command.Timeout)
}

func TestThreeErrorsInARowBlock(t *testing.T) {
	for phase, reach := range map[v1alpha1.Phase]func(tester) *world{
		v1alpha1.PhasePending:    func(t tester) *world { return newWorld(t).settle() },
		v1alpha1.PhaseActing:     func(t tester) *world { return acting(t) },
		v1alpha1.PhaseVerifying:  func(t tester) *world { return acting(t).attempt(harmless) },
		v1alpha1.PhasePublishing: func(t tester) *world { return acting(t).attempt(harmless).verify() },
	} {
		t.Run(string(phase), func(t *testing.T) {
			w := reach(t)
			step, attempts := w.busy(), w.status().Attempts
			w.evict().want(phase, "BackingOff", "evicted").wantNoPod()
			same(t, "the first pause", 2*time.Second, w.recheck.Sub(w.now))
			w.wait().losePod().want(phase, "BackingOff", "disappeared")
			same(t, "the second pause", 10*time.Second, w.recheck.Sub(w.now))
			w.wait().evict().want(v1alpha1.PhaseBlocked, "RepeatedErrors", "3 errors in a row", string(step)).retry("again").running(step)
			same(t, "attempts", attempts, w.status().Attempts)
			w.evict().want(phase, "BackingOff")
		})
	}
}

func TestErrors(t *testing.T) {
	t.Run("an answer ends the row", func(t *testing.T) {
		acting(t).failSetup().wait().evict().wait().wantAttempt(1).attempt(harmless).
			evict().wait().evict().want(v1alpha1.PhaseVerifying, "BackingOff")
	})
	t.Run("the checks before one keep their results", func(t *testing.T) {
		acting(t).attempt(harmless).verifyWith(mishap{outage: "test"}).
			wantStates("policy=Passed", "lint=Passed", "test=Error").wait().wantChecks("test")
	})
	t.Run("a wait for room is none", func(t *testing.T) {
		w := newWorld(t)
		w.refusal = &gate.Pod{Waiting: "no room", Recheck: w.now.Add(time.Second)}
		w.settle().want(v1alpha1.PhasePending, "PodWaiting", "no room").refusal = nil
		w.wait().want(v1alpha1.PhasePending, "Preparing")
		same(t, "history", 0, len(w.status().History))
	})
	t.Run("a long history is cut", func(t *testing.T) {
		w := acting(t).edit(attempts(50))
		for range 45 {
			w.attempt(nil)
		}
		same(t, "the attempts in the history", [2]int32{6, 45}, [2]int32{w.status().History[0].Attempt, w.status().History[39].Attempt})
	})
}

func TestObstacle(t *testing.T) {
	for name, remove := range map[string]func(*world){
		"a retry":       func(w *world) { w.retry("pushed the image") },
		"a new image":   func(w *world) { w.edit(newImage) },
		"another agent": func(w *world) { w.amend(func(s *v1alpha1.LaneSpec) { s.Agent = "codemod" }) },
	} {
		t.Run("ends with "+name, func(t *testing.T) {
			w := acting(t).fail("ImagePullFailed", "no such image").suspend(true).suspend(false).askToVerify().
				want(v1alpha1.PhaseBlocked, "ImagePullFailed", "no such image; to try again, annotate the lane with "+v1alpha1.AnnotationRetry)
			remove(w)
			w.wantAttempt(1)
		})
	}
	t.Run("ends when a wrong ref is corrected", func(t *testing.T) {
		w := newWorld(t).settle().fail("RefNotFound", "amend spec.ref").want(v1alpha1.PhaseBlocked, "RefNotFound").
			amend(func(s *v1alpha1.LaneSpec) { s.Ref = "main" })
		same(t, "ref", "main", w.running(v1alpha1.StepPrepare).Task.Prepare.Ref)
	})
	t.Run("may be a refused pod", func(t *testing.T) {
		w := newWorld(t)
		w.refusal = &gate.Pod{Problem: &protocol.Problem{Obstacle: "PodRefused", Message: "violates PodSecurity"}}
		w.settle().want(v1alpha1.PhaseBlocked, "PodRefused", "violates PodSecurity")
	})
}

func TestALaneWithoutSoundTermsIsBlocked(t *testing.T) {
	manyRoles := func(w *world, name string) {
		var policy v1alpha1.Policy
		for i := range 200 {
			policy.Require = append(policy.Require, v1alpha1.RequireRule{Reviewer: fmt.Sprintf("%s-%d", name, i)})
		}
		w.setPolicy(name, policy)
	}
	for name, tc := range map[string]struct {
		spoil  func(*world)
		reason string
	}{
		"its contract is gone": {func(w *world) { w.deleteContract("shop") }, "NoContract"},
		"a policy is gone":     {func(w *world) { w.deleteContract("cluster") }, "ContractMissing"},
		"two contracts": {func(w *world) {
			w.contracts = append(w.contracts, v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "twin"}, Spec: *w.shop()})
		}, "NoContract"},
		"no agent":                            {func(w *world) { w.shop().Agents = nil }, "UnknownAgent"},
		"no checks":                           {func(w *world) { w.shop().Checks = nil }, "NoChecks"},
		"no coverage report":                  {func(w *world) { w.under(withCoverage).shop().Checks[1].Reports.Coverage = "" }, "CoverageNotMeasured"},
		"a coverage report that no pod reads": {func(w *world) { w.under(withCoverage).shop().Checks[1].External = true }, "CoverageNotMeasured"},
		"more roles than the status holds":    {func(w *world) { manyRoles(w.stop(), "a"); manyRoles(w, "b") }, "TooManyRoles"},
		"a stored rule that protects nothing": {func(w *world) {
			w.shop().Policy.Forbid = []v1alpha1.ForbidRule{{Paths: []v1alpha1.Glob{"“old”"}}}
		}, "PolicyInvalid"},
		"more contracts than the status holds": {func(w *world) {
			for i := range 255 {
				w.stop().setPolicy(fmt.Sprint("p", i), v1alpha1.Policy{})
			}
		}, "TooManyContracts"},
	} {
		t.Run(name, func(t *testing.T) {
			w := acting(t).setPolicy("cluster", v1alpha1.Policy{}).attempt(harmless)
			tc.spoil(w)
			w.start().want(v1alpha1.PhaseBlocked, tc.reason).wantNoPod().stop()

			for _, c := range slices.Clone(w.contracts[1:]) {
				w.setPolicy(c.Name, v1alpha1.Policy{})
			}
			if tc.reason == "TooManyContracts" {
				w.deleteContract("p0")
			}
			w.edit(func(s *v1alpha1.ContractSpec) { *s = shopContract().Spec }).restoreContract("shop").
				start().want(v1alpha1.PhaseVerifying, "ChecksRunning")
		})
	}
	t.Run("an amendment does not shed a policy", func(t *testing.T) {
		acting(t).setPolicy("cluster", forbids("docs/**")).deleteContract("cluster").
			amend(func(s *v1alpha1.LaneSpec) { s.Brief = "More" }).retry("please").want(v1alpha1.PhaseBlocked, "ContractMissing", "lanekeeper-system/cluster")
	})
}
