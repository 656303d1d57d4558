package cli

import (
	"slices"

	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// nextStep is a command that a person can paste. Words in capitals are theirs to fill in.
type nextStep struct{ purpose, command string }

// adviser writes commands that reach one lane.
type adviser struct {
	lane   *v1alpha1.AgentLane
	target []string
	// refuses reports whether admission would refuse the reader a decision. It is nil if the reader is not known.
	refuses func(laneclient.Decision) bool
}

// nextSteps offers only commands that admission would accept, and that can help.
func (a adviser) nextSteps() []nextStep {
	lane, status := a.lane, a.lane.Status
	switch {
	case lane.DeletionTimestamp != nil:
		return nil
	case status.Afterward == v1alpha1.AfterwardStatusLeft:
		return a.decide(decisions.Cancel, "Once the forge can be reached, take the commit status back:")
	case status.Afterward == v1alpha1.AfterwardBlocked:
		return a.decide(decisions.Verify, "Remove the cause, then verify again:")
	case status.Phase == v1alpha1.PhaseBlocked:
		return a.unblock()
	case laneclient.AwaitsCommittee(status):
		return nil // no person is asked yet
	case status.Phase == v1alpha1.PhaseReviewing:
		return a.signOffs("Read the change and sign it off")
	case laneclient.AwaitsPlanSignOff(status):
		return a.signOffs("Read the plan and sign it off")
	case status.Phase == v1alpha1.PhaseVerifying, status.Afterward == v1alpha1.AfterwardVerifying:
		return a.afterReading(a.attestations())
	case status.Phase == v1alpha1.PhaseSucceeded && slices.ContainsFunc(status.Requirements, bypassed):
		return a.decide(decisions.Verify, "Run what was bypassed, and every other check:")
	case status.Phase == v1alpha1.PhaseSucceeded && status.Commit == "" && reported(status):
		return []nextStep{{"Read the report:", a.plugin("logs", "--report")}}
	}
	return nil
}

func (a adviser) signOffs(deed string) (steps []nextStep) {
	status := a.lane.Status
	for _, role := range laneclient.AwaitedRoles(status) {
		if a.refuses != nil && a.refuses(laneclient.Decision{Kind: decisions.SignOff, Subject: role}) {
			steps = append(steps, nextStep{"You cannot sign it off as " + role + ". Ask someone who can to run:", a.plugin("signoff", "--role", role)})
			continue
		}
		steps = append(steps,
			nextStep{deed + " as " + role + ":", a.plugin("signoff", "--role", role)},
			nextStep{"Or send it back, with your own note:", a.plugin("reject", "--role", role, "--revision", status.Revision, "-m", "WHAT TO CHANGE")},
		)
	}
	return steps
}

func reported(status v1alpha1.LaneStatus) bool {
	return slices.ContainsFunc(status.History, func(r v1alpha1.Run) bool { return r.Step == v1alpha1.StepAgent && r.Report != nil })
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

// decide offers a decision, to the reader or to someone who may make it.
func (a adviser) decide(kind decisions.Kind, purpose string, args ...string) []nextStep {
	if a.refuses != nil && a.refuses(laneclient.Decision{Kind: kind, Note: laneclient.NoReason}) {
		purpose = "You may not " + string(kind) + " this lane, so ask someone who may. " + purpose
	}
	return []nextStep{{purpose, a.plugin(string(kind), args...)}}
}

func (a adviser) plugin(command string, args ...string) string {
	return text.ShellLine(slices.Concat([]string{"kubectl", "lane", command, a.lane.Name}, args, a.target))
}
