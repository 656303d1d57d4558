package cli

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/workspace"
)

// nextStep is a command that a person can paste. Words in capitals are theirs to fill in.
type nextStep struct{ purpose, command string }

// adviser writes commands that reach one lane.
type adviser struct {
	lane   *v1alpha1.AgentLane
	target []string
}

func nextSteps(lane *v1alpha1.AgentLane, target []string) []nextStep {
	a, status := adviser{lane, target}, lane.Status
	switch {
	case status.Phase == v1alpha1.PhaseBlocked:
		return a.unblock()
	case workspace.AwaitsCommittee(status):
		return nil // no person is asked yet
	case status.Phase == v1alpha1.PhaseReviewing:
		return a.signOffs("Read the change and sign it off")
	case workspace.AwaitsPlanSignOff(status):
		return a.signOffs("Read the plan and sign it off")
	case status.Phase == v1alpha1.PhaseVerifying, status.Phase == v1alpha1.PhaseSucceeded && status.Bookkeeping.Reverifying:
		return a.afterReading(a.attestations())
	case status.Phase == v1alpha1.PhaseSucceeded && slices.ContainsFunc(status.Requirements, bypassed):
		return []nextStep{{"Run what was bypassed, and every other check:", a.plugin("verify")}}
	case status.Phase == v1alpha1.PhaseSucceeded && lane.Spec.Mode == v1alpha1.ModeReadOnly:
		return []nextStep{{"Read the report:", a.plugin("logs", "--report")}}
	}
	return nil
}

func (a adviser) unblock() []nextStep {
	var reason string
	if c := meta.FindStatusCondition(a.lane.Status.Conditions, v1alpha1.ConditionStalled); c != nil {
		reason = c.Reason
	}
	retry := func(guidance string) string { return a.plugin("retry", "-m", guidance) }
	edit := shellLine(append([]string{"kubectl", "edit", "agentlane", a.lane.Name}, a.target...))
	switch reason {
	case "ExternalCheckOverdue":
		return a.afterReading(a.attestations())
	case "BrokenOnBase":
		return append(a.baseLogs(),
			nextStep{"Once the base is repaired, move the lane onto it:", a.plugin("rebase")},
			nextStep{"Or have this lane repair it:", retry("Repair what is broken on the base, too.")})
	case "RepeatedFailure":
		return []nextStep{{"Tell the agent what to do differently:", retry("WHAT TO TRY INSTEAD")}}
	case workspace.ReasonAsked:
		return []nextStep{
			{"Answer the agent:", retry("YOUR ANSWER")},
			{"Or change the lane's scope or brief, which takes the verb amend:", edit},
		}
	case "Restored":
		return []nextStep{
			{"See whether it had ended, which left a record:", a.plugin("audit")},
			{"If so, cancel this copy:", a.plugin("cancel", "-m", "It had ended.")},
			{"If not, run it from the start:", a.plugin("retry")},
		}
	case "DependencyFailed", "DependencyCycle":
		return []nextStep{{"Change spec.dependsOn:", edit}}
	case "UnknownScenario":
		return []nextStep{{"Change spec.scenario:", edit}}
	}
	if a.lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly {
		return []nextStep{{"Remove the cause, then retry:", a.plugin("retry")}}
	}
	return []nextStep{{"Remove the cause, then retry. With -m you can guide the agent:", a.plugin("retry")}}
}

func (a adviser) baseLogs() (steps []nextStep) {
	for _, base := range a.lane.Status.Bookkeeping.Baselines {
		if !base.Passed {
			steps = append(steps, nextStep{"See how " + base.Check + " fails on the base:", a.plugin("logs", "--check", base.Check, "--base")})
		}
	}
	return steps
}

func (a adviser) signOffs(deed string) (steps []nextStep) {
	status := a.lane.Status
	for _, role := range workspace.AwaitedRoles(status) {
		steps = append(steps,
			nextStep{deed + " as " + role + ":", a.plugin("signoff", "--role", role)},
			nextStep{"Or send it back, with your own note:", a.plugin("reject", "--role", role, "--revision", status.Revision, "-m", "WHAT TO CHANGE")},
		)
	}
	return steps
}

// attestations leave the result open, so that pasting one passes nothing.
func (a adviser) attestations() (steps []nextStep) {
	status := a.lane.Status
	for _, r := range status.Requirements {
		if r.Type == v1alpha1.EvidenceExternal && r.State == v1alpha1.StateRunning {
			steps = append(steps, nextStep{
				"The system that runs " + r.Name + " gives its result, passed or failed:",
				a.plugin("attest", r.Name, "--revision", status.Revision, "--result", "RESULT"),
			})
		}
	}
	return steps
}

func (a adviser) afterReading(steps []nextStep) []nextStep {
	if len(steps) == 0 {
		return nil
	}
	return append([]nextStep{{"Read the change:", a.plugin("diff")}}, steps...)
}

func (a adviser) plugin(command string, args ...string) string {
	return shellLine(slices.Concat([]string{"kubectl", "lane", command, a.lane.Name}, args, a.target))
}

var bareWord = regexp.MustCompile(`^[A-Za-z0-9_@:./-]+$`)

func shellWord(word string) string {
	if bareWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func shellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word)
	}
	return strings.Join(quoted, " ")
}
