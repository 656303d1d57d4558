package gate_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func planning(t tester, reviewer v1alpha1.Name) *world {
	t.Helper()
	return begun(t, withScenarios, withPlan(reviewer)).want(v1alpha1.PhasePlanning, "PlanRunning")
}

func (w *world) wantPrompt(step v1alpha1.Step, parts ...string) *world {
	w.t.Helper()
	return w.contains("the prompt", w.running(step).Task.Agent.Prompt, parts)
}

func TestPlan(t *testing.T) {
	t.Run("leads to the first attempt, and leaves no work", func(t *testing.T) {
		w := planning(t, "")
		same(t, "purpose", protocol.PurposePlan, w.pod().Task.Agent.Purpose)
		w.answerPlan("feature").wantAttempt(1, "Your plan", "Move it.")
		same(t, "tree and revision", "", w.status().Tree+w.status().Revision)
	})
	t.Run("adds requirements", func(t *testing.T) {
		planning(t, "").answerPlan("structural", "signoff/security").attempt(harmless).verify().
			wantStates("layers=Passed", "signoff/architect=Pending", "signoff/security=Pending").wantWhy("layers", "the plan")
	})
	t.Run("removes none", func(t *testing.T) {
		newWorld(t, structural).under(withScenarios, withPlan("")).settle().prepare().answerPlan("feature").attempt(harmless).verify().
			wantStates("layers=Passed", "signoff/architect=Pending")
	})
	t.Run("that is not valid goes back, within the budget", func(t *testing.T) {
		planning(t, "").answerPlan("rewrite", "fuzz").wantPrompt(v1alpha1.StepPlan, "scenario must be one of", `evidence "fuzz"`).
			say(v1alpha1.StepPlan, "Trust me.").answerPlan("rewrite").want(v1alpha1.PhaseBlocked, "AttemptsExhausted", "plan/valid failed").
			retry("use JSON").wantPrompt(v1alpha1.StepPlan, "use JSON").answerPlan("feature").wantAttempt(1)
	})
	t.Run("is not made again after a failure, an amendment or a rebase", func(t *testing.T) {
		planning(t, "").answerPlan("feature").attempt(breaksLint).verify().amend(func(s *v1alpha1.LaneSpec) { s.Brief = "More" }).
			push("good").rebase().attempt(harmless).prepare().wantAttempt(3)
	})
	t.Run("is not asked for once the agent has begun", func(t *testing.T) {
		begun(t, withScenarios).edit(withPlan("")).attempt(breaksLint).verify().wantAttempt(2)
	})
}

func TestSigningOffAPlan(t *testing.T) {
	proposed := func(t *testing.T) *world {
		return planning(t, "architect").answerPlan("structural").want(v1alpha1.PhasePlanning, "AwaitingSignOff", "architect")
	}
	t.Run("does not sign off the change", func(t *testing.T) {
		proposed(t).signOff("architect").attempt(harmless).verify().want(v1alpha1.PhaseReviewing, "AwaitingSignOff", "architect")
	})
	t.Run("a rejection stands until the plan changes", func(t *testing.T) {
		proposed(t).reject("architect", "too wide").wantPrompt(v1alpha1.StepPlan, "too wide").answerPlan("structural").
			answerPlan("feature").want(v1alpha1.PhasePlanning, "AwaitingSignOff")
	})
	t.Run("guidance outlives a lost pod", func(t *testing.T) {
		proposed(t).retry("smaller steps").evict().wait().wantPrompt(v1alpha1.StepPlan, "smaller steps")
	})
	for name, change := range map[string]func(*world){
		"a new brief": func(w *world) { w.amend(func(s *v1alpha1.LaneSpec) { s.Brief = "More" }).prepare() },
		"a new scope": func(w *world) { w.amend(func(s *v1alpha1.LaneSpec) { s.Scope = []v1alpha1.Glob{"src/**"} }).prepare() },
		"a new base":  func(w *world) { w.push("good").rebase().prepare() },
	} {
		t.Run(name+" needs a new plan", func(t *testing.T) {
			w := proposed(t)
			change(w)
			w.answerPlan("structural").want(v1alpha1.PhasePlanning, "AwaitingSignOff")
		})
	}
}
