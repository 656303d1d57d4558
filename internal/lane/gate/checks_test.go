package gate_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestRegressionTest(t *testing.T) {
	t.Run("must fail on the base", func(t *testing.T) {
		w := begun(t, withRegression).wantAttempt(1, "must also fail on the base").attempt(harmless).runChecks(mishap{})
		same(t, "overlay", []string{"src/spec/**"}, w.running(v1alpha1.StepBaseline).Task.Baseline.Overlay)
		w.runOnBase().wantStates("regression=Passed", "regression/fails-on-base=Failed").wantAttempt(2, "it passes without the change").
			attempt(withSpec).verify().wantTrailers("Lanekeeper-Passed: regression", "Lanekeeper-Passed: regression/fails-on-base")
	})
	t.Run("must pass on the change, whatever the base does", func(t *testing.T) {
		newWorld(t).under(withRegression).push("breaks regression").settle().prepare().attempt(withSpec).verify().wantAttempt(2, "regression exited 1")
	})
	t.Run("counts for the files that it was given", func(t *testing.T) {
		begun(t, withRegression).attempt(withSpec).runChecks(mishap{}).
			edit(func(s *v1alpha1.ContractSpec) { s.Checks[2].FailsOnBaseWith = []v1alpha1.Glob{"test/**"} }).
			runOnBase().runOnBase().wantStates("regression/fails-on-base=Failed")
	})
}

func TestCoverageDelta(t *testing.T) {
	// The change loses 0.22 points, or nothing.
	drops := harmless.with("src/new.js", untested)
	for _, tc := range []struct {
		bound string
		work  tree
		state string
	}{
		{">= 0", harmless, "Passed"}, {"> 0", harmless, "Failed"}, {">= 0", drops, "Failed"},
		{">= -0.23", drops, "Passed"}, {">= -0.22", drops, "Failed"}, {">=-1%", drops, "Passed"},
	} {
		t.Run(tc.bound+" "+tc.state, func(t *testing.T) {
			begun(t, withCoverage, func(s *v1alpha1.ContractSpec) { s.Policy.Require[1].TestCoverageDelta = tc.bound }).
				attempt(tc.work).verify().wantStates("policy/coverage=" + tc.state)
		})
	}
	t.Run("a drop goes back to the agent, and the base is measured once", func(t *testing.T) {
		begun(t, withCoverage).attempt(drops).verify().wantAttempt(2, "from 66.67% (200 of 300) to 66.45% (200 of 301)").
			attempt(harmless).verify().want(v1alpha1.PhasePublishing, "Pushing").wantRuns(onBase+"test", 1)
	})
	t.Run("a missing report is not zero", func(t *testing.T) {
		begun(t, withCoverage, func(s *v1alpha1.ContractSpec) { s.Policy.Require[1].TestCoverageDelta = ">= -100" }).
			attempt(harmless.with("src/new.js", unmeasured)).verify().wantAttempt(2, "no readable report at lcov.info")
	})
	t.Run("nor is one that the base lacks", func(t *testing.T) {
		w := newWorld(t).under(withCoverage).push(unmeasured).settle().prepare().attempt(harmless).verify().
			want(v1alpha1.PhaseBlocked, "CoverageNotMeasured", "on the base commit")
		clear(w.bases)
		w.askToVerify().verify().want(v1alpha1.PhasePublishing, "Pushing")
	})
	t.Run("a lane that repairs the base's report needs a person instead", func(t *testing.T) {
		newWorld(t, func(l *v1alpha1.AgentLane) { l.Spec.Fixes = []v1alpha1.Name{"test"} }).under(withCoverage).push(unmeasured).settle().
			prepare().attempt(harmless).verify().want(v1alpha1.PhaseReviewing, "AwaitingSignOff", "maintainer").wantStates("policy/coverage=Skipped")
	})
	t.Run("a reused check keeps its figure", func(t *testing.T) {
		begun(t, withCoverage, func(s *v1alpha1.ContractSpec) { s.Checks[1].Inputs = []v1alpha1.Glob{"src/**"} }).attempt(sensitive).verify().
			reject("security", "document it").attempt(sensitive.with("README", "")).verify().wantRuns("test", 1).wantStates("policy/coverage=Passed")
	})
	t.Run("its check cannot be bypassed", func(t *testing.T) {
		w := begun(t, func(s *v1alpha1.ContractSpec) { s.Checks[1].Bypassable = true }).attempt(sensitive).verify().bypass("test").
			wantStates("test=Bypassed").edit(withCoverage).verify().wantStates("test=Passed")
		same(t, "refused", true, w.try("oncall", decisions.Bypass, "test", "again") != nil)
	})
}

func TestAnotherLanesFigureForTheBase(t *testing.T) {
	for name, tc := range map[string]struct {
		differ func(*world)
		runs   int
	}{
		"is shared":             {func(*world) {}, 0},
		"not on another commit": {func(w *world) { w.push("good") }, 1},
		"not in another image":  {func(w *world) { w.under(newImage) }, 1},
		"not after a verify":    {func(w *world) { w.settle().askToVerify() }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			other := begun(t, withCoverage).attempt(harmless).verify().publish()
			w := newWorld(t).under(withCoverage)
			w.truth.elsewhere = other.truth.runs
			tc.differ(w)
			w.setPeer(*other.status()).prepare().attempt(harmless).verify().want(v1alpha1.PhasePublishing, "Pushing").wantRuns(onBase+"test", tc.runs)
		})
	}
}

func TestExternalCheck(t *testing.T) {
	asked := func(t *testing.T) *world {
		return begun(t, withExternal).attempt(sensitive).wantStates("ci=Pending").wantChecks("lint", "test").verify().
			want(v1alpha1.PhaseVerifying, "AwaitingExternalCheck", "ci").wantStates("ci=Running")
	}
	t.Run("is published with its author", func(t *testing.T) {
		asked(t).attest("ci", v1alpha1.ResultPassed).signOff("security").wantTrailers("Lanekeeper-Passed: ci by jenkins")
	})
	t.Run("is not asked to run what failed here", func(t *testing.T) {
		begun(t, withExternal).attempt(harmless.with("src/key.js", secret)).verify().wantStates("ci=Pending", protocol.SecurityCheck+"=Failed")
	})
	t.Run("a failure goes to the agent, and the next revision is asked about anew", func(t *testing.T) {
		asked(t).attest("ci", v1alpha1.ResultFailed).wantAttempt(2, "ci says Failed").attempt(harmless).verify().wantStates("ci=Running")
	})
	t.Run("a summary that was stored as it came reaches the agent redacted", func(t *testing.T) {
		w := asked(t).stop().attest("ci", v1alpha1.ResultFailed)
		w.evidence[len(w.evidence)-1].Spec.Summary = "401 for ghp_" + "x7Kq2mVb9RtL4wZc8NfH3jYd6PsA1eGu5oXi at login"
		w.start().wantAttempt(2, "401 for [redacted] at login")
	})
	t.Run("a request to verify asks again", func(t *testing.T) {
		asked(t).attest("ci", v1alpha1.ResultPassed).askToVerify().verify().wantStates("ci=Running")
	})
	t.Run("an answer about another revision is none", func(t *testing.T) {
		w := asked(t).stop().attest("ci", v1alpha1.ResultPassed)
		w.evidence[len(w.evidence)-1].Spec.Revision = "0123456789abcdef0123456789abcdef"
		w.start().wantStates("ci=Running")
	})
	t.Run("blocks when overdue, until it is answered", func(t *testing.T) {
		w := asked(t)
		same(t, "the default", time.Hour, w.recheck.Sub(w.now))
		w.edit(func(s *v1alpha1.ContractSpec) { s.Checks[2].Timeout = &metav1.Duration{Duration: time.Minute} })
		same(t, "the check's own", time.Minute, w.recheck.Sub(w.now))
		w.wait().want(v1alpha1.PhaseBlocked, "ExternalCheckOverdue", "ci").attest("ci", v1alpha1.ResultPassed).want(v1alpha1.PhaseReviewing, "AwaitingSignOff")
	})
	t.Run("may be bypassed", func(t *testing.T) {
		asked(t).bypass("ci").want(v1alpha1.PhaseReviewing, "AwaitingSignOff")
	})
	t.Run("is not awaited after a cancel", func(t *testing.T) {
		asked(t).cancel().wantStates("ci=Pending")
	})
}
