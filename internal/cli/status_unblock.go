package cli

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// unblock offers the ways out of Blocked.
func (a adviser) unblock() []nextStep {
	edit := a.kubectl("edit", "agentlane", a.lane.Name)
	switch a.lane.Status.Reason() {
	case reason.ExternalCheckOverdue:
		return a.afterReading(a.attestations())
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
		return append([]nextStep{{"Read why the agent changed nothing:", a.plugin("logs")}}, a.retry("Tell it what to change:", "-m", "WHAT TO CHANGE")...)
	case reason.AgentAsked:
		return append(a.retry("Answer the agent:", "-m", "YOUR ANSWER"), nextStep{"Or change the lane's scope or brief, which takes the verb amend:", edit})
	case reason.Restored:
		return slices.Concat([]nextStep{{"See whether it had ended, which left a record:", a.plugin("audit")}},
			a.decide(decisions.Cancel, "If so, cancel this copy:", "-m", "It had ended."), a.retry("If not, run it from the start:"))
	case reason.BranchMoved:
		return a.decide(decisions.Cancel, "Cancel this lane, then continue the branch with a new one:", "-m", "The branch has moved.")
	case reason.DependencyFailed, reason.DependencyCycle:
		return []nextStep{{"Change spec.dependsOn:", edit}}
	case reason.UnknownScenario:
		return []nextStep{{"Change spec.scenario:", edit}}
	case reason.UnknownAgent:
		return []nextStep{{"Change spec.agent:", edit}}
	}
	switch {
	case a.lane.Status.Retry == "":
		return []nextStep{{"The lane goes on by itself once an owner has corrected its contracts. See where they stand:", a.kubectl("get", "contracts")}}
	case a.lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly:
		return a.retry("Remove the cause, then retry:")
	}
	return a.retry("Remove the cause, then retry. With -m you can guide the agent:")
}

func (a adviser) retry(purpose string, args ...string) []nextStep {
	if a.lane.Status.Retry == v1alpha1.RetryRefused {
		return a.decide(decisions.Cancel, "The lane has no retries left. The contract's owner can raise budget.retries, or you can end it:")
	}
	return a.decide(decisions.Retry, purpose, args...)
}

func (a adviser) rebase(purpose string) []nextStep {
	if a.lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly {
		return nil
	}
	return a.decide(decisions.Rebase, purpose)
}

func (a adviser) baseLogs(wanted func(v1alpha1.Baseline) bool) (steps []nextStep) {
	for _, base := range a.lane.Status.Baselines {
		if wanted(base) {
			steps = append(steps, nextStep{"See how " + base.Check + " went on the base:", a.plugin("logs", "--check", base.Check, "--base")})
		}
	}
	return steps
}

func (a adviser) kubectl(args ...string) string {
	return text.ShellLine(slices.Concat([]string{"kubectl"}, args, a.target))
}
