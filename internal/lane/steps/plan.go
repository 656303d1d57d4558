package steps

import (
	"fmt"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/answer"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// plan has the agent say what it means to do, before it may change anything.
var plan = Step{
	Name: v1alpha1.StepPlan, Sandboxed: true, Queued: true, Egress: toModel, Agents: theAgent,
	Due: func(l *state.Lane) bool {
		list := l.Requirements()
		return l.Ending == nil && l.Stage == state.Planning && (list.Any(requirements.Failed) || list.Any(requirements.Unverified))
	},
	Reserve: func(l *state.Lane, run *v1alpha1.Run) {
		l.AttemptOwed, run.Definition = false, request(l)
		// A valid plan that is to be replaced must not come back if this run is lost.
		// An invalid one stays, because the prompt quotes its faults.
		if !requirements.Failed(l.Requirements().Named(protocol.PlanCheck)) {
			l.Reserve(run.Sequence, protocol.PlanCheck)
		}
	},
	Stale:    func(l *state.Lane, run *v1alpha1.Run) bool { return run.Definition != request(l) },
	Task:     ownAgent(protocol.PurposePlan, func(l *state.Lane) string { return answer.PlanInstructions(l.Terms) }),
	Describe: saying(reason.PlanRunning, "the agent's plan", "the agent is making a plan"),
	Fold:     finished(foldPlan),
}

func request(l *state.Lane) v1alpha1.Digest {
	return contract.PlanDefinition(l.Spec, l.Status.BaseCommit)
}

// foldPlan validates the agent's answer. Each answer is a revision of its own, so that a sign-off is for the very plan that was read.
func foldPlan(l *state.Lane, run *v1alpha1.Run, report protocol.AgentReport) {
	if l.Terms.Contract == nil {
		l.Close(run, v1alpha1.OutcomeInterrupted, "the lane has no contract to judge the plan by")
		return
	}
	l.SetRevision(digest.Revision(l.Status.BaseCommit, "plan "+digest.Of([]byte(report.Answer))))
	spec := v1alpha1.EvidenceSpec{
		Check: protocol.PlanCheck, Type: v1alpha1.EvidencePlan, Log: run.Report,
		Inputs: v1alpha1.Inputs{Version: contract.InputsVersion, Definition: run.Definition},
	}
	parsed, err := answer.ParsePlan(report.Answer, l.Spec, l.Terms)
	if l.Status.Plan = parsed; err != nil {
		spec.Result, spec.Summary = v1alpha1.ResultFailed, fmt.Sprintf("The plan is not valid (%s).\n\n%v", report.Message, err)
	} else {
		spec.Result, spec.Summary = v1alpha1.ResultPassed, answer.DescribePlan(*parsed)
	}
	l.IssueFor(run, spec)
	l.Reserve(run.Sequence, protocol.PlanCheck)
	l.Plans++
	l.Close(run, v1alpha1.OutcomeCompleted, report.Message)
}
