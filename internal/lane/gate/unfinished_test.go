package gate_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

func TestAnAgentThatDiesGoesOnWithItsWork(t *testing.T) {
	half := tree{"src/one.js": "good"}
	w := acting(t).die(half).wantAttempt(1, "In your last run, the agent died of SIGKILL").wantRuns("policy", 0)
	same(t, "the work that the next run starts from", half.id(), w.pod().Task.Work.Tree)
	same(t, "the outcome", v1alpha1.OutcomeDied, w.status().History[1].Outcome)

	w.die(half).die(half).want(v1alpha1.PhaseBlocked, "AgentKeepsDying", "3 runs", "SIGKILL").wantRuns("policy", 0)
	same(t, "a retry", v1alpha1.RetryRenews, w.status().Retry)
	w.askToVerify().wantNoPod().retry("use less memory").wantAttempt(1).attempt(harmless).verify().publish().want(v1alpha1.PhaseSucceeded, "Published")
}

func TestOnlyDeathsInARowBlock(t *testing.T) {
	acting(t).die(harmless).die(harmless).attempt(breaksLint).verify().die(harmless).die(harmless).wantAttempt(2)
}

func TestAPlanIsNotTakenFromAnAgentThatDied(t *testing.T) {
	w := begun(t, withScenarios, withPlan("")).die(nil).want(v1alpha1.PhasePlanning, "PlanRunning")
	same(t, "Evidence", 0, len(w.evidence))
}

func TestAPlanIsForTheRequestThatItsRunWasGiven(t *testing.T) {
	narrow := func(l *v1alpha1.AgentLane) { l.Spec.Scope = []v1alpha1.Glob{"src/app.js"} }
	for name, edit := range map[string]func(*v1alpha1.LaneSpec){
		"a wider scope":    func(s *v1alpha1.LaneSpec) { s.Scope = nil },
		"another scenario": func(s *v1alpha1.LaneSpec) { s.Scenario = "structural" },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, narrow).under(withScenarios, withPlan("")).settle().prepare().amend(edit).answerPlan("feature")
			if w.busy() == v1alpha1.StepPrepare {
				w.prepare()
			}
			w.want(v1alpha1.PhasePlanning, "PlanRunning").answerPlan("feature").wantAttempt(1)
		})
	}
}

func unchangedSucceeds(l *v1alpha1.AgentLane) { l.Spec.IfUnchanged = v1alpha1.IfUnchangedSucceed }

func TestALaneMayHaveNothingToChange(t *testing.T) {
	w := acting(t, unchangedSucceeds).wantAttempt(1, "If nothing needs to change")
	same(t, "the stop hook lets it finish", true, w.pod().Task.Agent.Feedback.MayBeEmpty)
	w.attempt(tree{}).want(v1alpha1.PhaseSucceeded, "Unchanged").wantStates("policy=Passed").wantNoPod()
	same(t, "the branch", "", w.status().Branch)
	same(t, "closed, also after a verify", true, gate.Closed(w.askToVerify().lane))

	acting(t, unchangedSucceeds).attempt(harmless).verify().publish().want(v1alpha1.PhaseSucceeded, "Published")
}

func TestNoChangeIsNotAlwaysNothingToChange(t *testing.T) {
	t.Run("the agent died", func(t *testing.T) { acting(t, unchangedSucceeds).die(tree{}).wantAttempt(1) })
	t.Run("the agent failed", func(t *testing.T) {
		w := acting(t, unchangedSucceeds).stop().attempt(tree{})
		w.pod().state.Report.Agent.Succeeded = false
		w.start().verify().wantStates("policy=Failed")
	})
	t.Run("the agent gave up", func(t *testing.T) {
		acting(t, unchangedSucceeds).attempt(breaksLint).verify().attempt(tree{}).verify().wantStates("policy=Failed")
	})
}

func TestByDefaultNoChangeIsAFailureOfThatName(t *testing.T) {
	w := acting(t).attempt(tree{}).verify().diagnose("it is fine").attempt(tree{}).want(v1alpha1.PhaseBlocked, "NothingChanged", "nothing changed", "spec.ifUnchanged")
	same(t, "waiting for", "a retry: nothing changed", w.status().WaitingFor)
	w.amend(func(s *v1alpha1.LaneSpec) { s.IfUnchanged = v1alpha1.IfUnchangedSucceed }).want(v1alpha1.PhaseSucceeded, "Unchanged")

	begun(t, attempts(1)).attempt(tree{}).verify().want(v1alpha1.PhaseBlocked, "AttemptsExhausted", "and nothing changed")
}
