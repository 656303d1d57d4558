package view

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// NextStep is a command that a person can paste, or an address to open. Words in capitals are theirs to fill in.
type NextStep struct{ Purpose, Command string }

// Adviser writes commands that reach one lane.
type Adviser struct {
	Lane *v1alpha1.AgentLane
	// Target holds the flags that reach its cluster and namespace.
	Target []string
	// Refuses reports whether admission would refuse the reader a decision. It is nil if the reader is not known.
	Refuses func(kind decisions.Kind, role string) bool
}

// NextSteps offers only commands that admission would accept, and that can help.
func (a Adviser) NextSteps() []NextStep {
	lane, status := a.Lane, a.Lane.Status
	switch {
	case lane.DeletionTimestamp != nil:
		return nil
	case status.Afterward == v1alpha1.AfterwardStatusLeft:
		return a.decide(decisions.Cancel, "Once the forge can be reached, take the commit status back:")
	case status.Afterward == v1alpha1.AfterwardBlocked:
		return a.decide(decisions.Verify, "Remove the cause, then verify again:")
	case status.Phase == v1alpha1.PhaseBlocked:
		return a.unblock()
	case status.Reason() == reason.MergedUnverified:
		return []NextStep{{"See what was merged without proof:", a.Plugin("audit")}}
	case isOpen(status) && status.Reason() == reason.AwaitingMerge:
		return []NextStep{{"Merge the pull request:", status.PullRequest.URL}}
	case isOpen(status):
		return append([]NextStep{{"Review the pull request:", status.PullRequest.URL}}, a.signOffs("Or read the change here and sign it off")...)
	case AwaitsCommittee(status):
		return nil // no person is asked yet
	case status.Phase == v1alpha1.PhaseReviewing:
		return a.signOffs("Read the change and sign it off")
	case AwaitsPlanSignOff(status):
		return a.signOffs("Read the plan and sign it off")
	case status.Phase == v1alpha1.PhaseVerifying, status.Afterward == v1alpha1.AfterwardVerifying:
		return a.attestations()
	case status.Phase == v1alpha1.PhaseSucceeded && slices.ContainsFunc(status.Requirements, Bypassed):
		return a.decide(decisions.Verify, "Run what was bypassed, and every other check:")
	case status.Phase == v1alpha1.PhaseSucceeded && status.Commit == "" && reported(status):
		return []NextStep{{"Read the report:", a.Plugin("logs", "--report")}}
	}
	return nil
}

func (a Adviser) signOffs(deed string) (steps []NextStep) {
	status := a.Lane.Status
	for _, role := range AwaitedRoles(status) {
		if a.Refuses != nil && a.Refuses(decisions.SignOff, role) {
			steps = append(steps, NextStep{"You cannot sign it off as " + role + ". Ask someone who can to run:", a.Plugin("signoff", "--role", role)})
			continue
		}
		steps = append(steps,
			NextStep{deed + " as " + role + ":", a.Plugin("signoff", "--role", role)},
			NextStep{"Or send it back, with your own note:", a.Plugin("reject", "--role", role, "--revision", status.Revision, "-m", "WHAT TO CHANGE")},
		)
	}
	return steps
}

func reported(status v1alpha1.LaneStatus) bool {
	return slices.ContainsFunc(status.History, func(r v1alpha1.Run) bool { return r.Step == v1alpha1.StepAgent && r.Report != nil })
}

// attestations leave the result open, so that pasting one passes nothing.
func (a Adviser) attestations() (steps []NextStep) {
	status := a.Lane.Status
	for _, r := range status.Requirements {
		if r.Type == v1alpha1.EvidenceExternal && r.State == v1alpha1.StateRunning {
			steps = append(steps, NextStep{
				"The system that runs " + r.Name + " gives its result, passed or failed:",
				a.Plugin("attest", r.Name, "--revision", status.Revision, "--result", "RESULT"),
			})
		}
	}
	if len(steps) == 0 {
		return nil
	}
	return append([]NextStep{{"Read the change:", a.Plugin("diff")}}, steps...)
}

// decide offers a decision, to the reader or to someone who may make it.
func (a Adviser) decide(kind decisions.Kind, purpose string, args ...string) []NextStep {
	if a.Refuses != nil && a.Refuses(kind, "") {
		purpose = "You may not " + string(kind) + " this lane, so ask someone who may. " + purpose
	}
	return []NextStep{{purpose, a.Plugin(string(kind), args...)}}
}

// Plugin is a command of kubectl lane for this lane.
func (a Adviser) Plugin(command string, args ...string) string {
	return text.ShellLine(slices.Concat([]string{"kubectl", "lane", command, a.Lane.Name}, args, a.Target))
}
