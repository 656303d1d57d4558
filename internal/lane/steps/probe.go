package steps

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// probe is all that a probe lane does once it has its base. That lane never leaves
// Pending, because it has proven nothing about a change.
var probe = Step{
	Name: v1alpha1.StepProbe, Sandboxed: true, Egress: toModel,
	Due: func(l *state.Lane) bool {
		return l.Ending == nil && l.Spec.Probe && !meta.IsStatusConditionTrue(l.Status.Conditions, v1alpha1.ConditionProbed)
	},
	Task: func(l *state.Lane, run *v1alpha1.Run, task *protocol.Task) {
		ownAgent(protocol.PurposeChange, changeInstructions)(l, run, task)
		task.Agent.Probe, task.Images = true, unique(append(task.Images, images(l, l.Terms.Commands())...))
	},
	Describe: saying(reason.Probing, "the probe", "trying the images, the sandbox and the model"),
	Fold: folding(agentReport, func(l *state.Lane, run *v1alpha1.Run, report protocol.AgentReport) {
		if report.Problem != nil {
			l.Fail(run, *report.Problem)
			return
		}
		found := reason.Probed
		if report.OpenNetwork {
			found = reason.OpenNetwork
		}
		l.SetCondition(v1alpha1.ConditionProbed, metav1.ConditionTrue, found, text.Line(report.Message, state.MaxMessage))
		l.Close(run, v1alpha1.OutcomeCompleted, report.Message)
	}),
}
