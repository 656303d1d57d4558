package view

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// unblock offers the ways out of Blocked.
func (a Adviser) unblock() []NextStep {
	edit := a.kubectl("edit", "agentlane", a.Lane.Name)
	switch a.Lane.Status.Reason() {
	case reason.ExternalCheckOverdue:
		return a.attestations()
	case reason.BrokenOnBase:
		return slices.Concat(a.baseLogs(func(b v1alpha1.Baseline) bool { return !b.Passed }), a.rebase("Once the base is repaired, move the lane onto it:"),
			a.retry("Or have this lane repair it:", "-m", "Repair what is broken on the base, too."))
	case reason.BaseRewritten:
		return a.rebase("Move the work to the branch's new tip:")
	case reason.CoverageNotMeasured:
		if steps := a.baseLogs(func(b v1alpha1.Baseline) bool { return b.Coverage == nil }); len(steps) > 0 {
			return slices.Concat(steps, a.rebase("Once the base is repaired, move the lane onto it:"), a.decide(decisions.Verify, "Or measure it again:"))
		}
	case reason.RepeatedFailure:
		return a.retry("Tell the agent what to do differently:", "-m", "WHAT TO TRY INSTEAD")
	case reason.NothingChanged:
		return append([]NextStep{{"Read why the agent changed nothing:", a.Plugin("logs")}}, a.retry("Tell it what to change:", "-m", "WHAT TO CHANGE")...)
	case reason.AgentAsked:
		return append(a.retry("Answer the agent:", "-m", "YOUR ANSWER"), NextStep{"Or change the lane's scope or brief, which takes the verb amend:", edit})
	case reason.Restored:
		return slices.Concat([]NextStep{{"See whether it had ended, which left a record:", a.Plugin("audit")}},
			a.decide(decisions.Cancel, "If so, cancel this copy:", "-m", "It had ended."), a.retry("If not, run it from the start:"))
	case reason.BranchMoved:
		return a.decide(decisions.Cancel, "Cancel this lane, then continue the branch with a new one:", "-m", "The branch has moved.")
	case reason.DependencyFailed, reason.DependencyCycle:
		return []NextStep{{"Change spec.dependsOn:", edit}}
	case reason.UnknownScenario:
		return []NextStep{{"Change spec.scenario:", edit}}
	case reason.UnknownAgent:
		return []NextStep{{"Change spec.agent:", edit}}
	}
	switch {
	case a.Lane.Status.Retry == "":
		return []NextStep{{"The lane goes on by itself once an owner has corrected its contracts. See where they stand:", a.kubectl("get", "contracts")}}
	case a.Lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly:
		return a.retry("Remove the cause, then retry:")
	}
	return a.retry("Remove the cause, then retry. With -m you can guide the agent:")
}

func (a Adviser) retry(purpose string, args ...string) []NextStep {
	if a.Lane.Status.Retry == v1alpha1.RetryRefused {
		return a.decide(decisions.Cancel, "The lane has no retries left. The contract's owner can raise budget.retries, or you can end it:")
	}
	return a.decide(decisions.Retry, purpose, args...)
}

func (a Adviser) rebase(purpose string) []NextStep {
	if a.Lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly {
		return nil
	}
	return a.decide(decisions.Rebase, purpose)
}

func (a Adviser) baseLogs(wanted func(v1alpha1.Baseline) bool) (steps []NextStep) {
	for _, base := range a.Lane.Status.Baselines {
		if wanted(base) {
			steps = append(steps, NextStep{"See how " + base.Check + " went on the base:", a.Plugin("logs", "--check", base.Check, "--base")})
		}
	}
	return steps
}

func (a Adviser) kubectl(args ...string) string {
	return text.ShellLine(slices.Concat([]string{"kubectl"}, args, a.Target))
}
