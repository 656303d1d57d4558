package gate

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// probe is all that a probe lane does once it has its base. It never leaves
// Pending, because it has proven nothing about a change.
func (d *decider) probe() {
	if meta.IsStatusConditionTrue(d.status.Conditions, v1alpha1.ConditionProbed) {
		d.wait = wait{"Probed", "deletion: the probe is done", "the probe found nothing wrong: delete the lane"}
		return
	}
	d.start(v1alpha1.StepProbe)
}

func (d *decider) concludeProbe(report protocol.AgentReport) {
	if report.Problem != nil {
		d.failRun(*report.Problem)
		return
	}
	reason := "Probed"
	if report.OpenNetwork {
		reason = "OpenNetwork"
	}
	d.condition(v1alpha1.ConditionProbed, metav1.ConditionTrue, reason, text.Line(report.Message, maxMessage))
	d.closeRun(v1alpha1.OutcomeCompleted, report.Message)
}
