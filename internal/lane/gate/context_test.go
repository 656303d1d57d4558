package gate_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func suspended(l *v1alpha1.AgentLane) { l.Spec.Suspend = true }

func overrideStyle(s *v1alpha1.LaneSpec) { s.Context.Overrides.Style = new("Tabs.") }

func TestBundle(t *testing.T) {
	t.Run("a suspended new lane builds it and waits, and an override builds it again", func(t *testing.T) {
		w := acting(t, suspended).want(v1alpha1.PhasePending, "Suspended", "kubectl lane context").wantNoPod()
		first := *w.status().Context.Bundle
		task := w.push("good").amend(overrideStyle).running(v1alpha1.StepPrepare).Task.Prepare
		same(t, "the override", "Tabs.", *task.Context.Overrides.Style)
		w.prepare().want(v1alpha1.PhasePending, "Suspended").wantNoPod()
		same(t, "the base", baseCommit, w.status().BaseCommit)
		same(t, "a new bundle", true, first != *w.status().Context.Bundle)
		w.suspend(false).wantAttempt(1)
	})
	t.Run("a stale one is built again before the agent's next turn, on the same base", func(t *testing.T) {
		w := acting(t).attempt(breaksLint).push("good").setPolicy("cluster", forbids("docs/**")).verify()
		same(t, "the base stays", true, w.running(v1alpha1.StepPrepare).Task.Prepare.KeepBase)
		w.prepare().wantAttempt(2, "lint exited 1")
		same(t, "the base and the work", []string{baseCommit, breaksLint.id()}, []string{w.status().BaseCommit, w.status().Tree})
	})
	t.Run("and before a run that is only reserved", func(t *testing.T) {
		newWorld(t).settle().stop().prepare().once().amend(overrideStyle).start().prepare().wantAttempt(1)
	})
	t.Run("and before a review", func(t *testing.T) {
		begun(t, withCommittee).attempt(harmless).amend(overrideStyle).verify().want(v1alpha1.PhaseVerifying, "Preparing").prepare().wantReviewers("style", "safety")
	})
	t.Run("but not where no agent is left to read it", func(t *testing.T) {
		w := acting(t).attempt(harmless).amend(overrideStyle).verify()
		w.wantTrailers("Lanekeeper-Context: " + w.status().Context.Bundle.Digest)
	})
	t.Run("a lane that only verifies needs none until it has a committee", func(t *testing.T) {
		w := acting(t, inMode(v1alpha1.ModeVerifyOnly))
		same(t, "the bundle", nil, w.status().Context.Bundle)
		w.edit(withCommittee).verify().prepare().wantReviewers("style", "safety")
	})
}
