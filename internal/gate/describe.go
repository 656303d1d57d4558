package gate

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// describe fills in the parts of the status that exist for people and tools to read.
func (d *decider) describe() {
	phase := d.status.Phase
	stalled := phase == v1alpha1.PhaseBlocked || phase.Final() && phase != v1alpha1.PhaseSucceeded
	message := text.Line(d.wait.message, 2*maxMessage)

	d.status.WaitingFor = text.Line(d.wait.short, 80)
	if len(d.status.Requirements) > 0 {
		d.status.Evidence = fmt.Sprintf("%d/%d", len(d.where(met)), len(d.where(applies)))
	}

	succeeded := metav1.ConditionUnknown
	if phase.Final() {
		succeeded = truth(phase == v1alpha1.PhaseSucceeded)
	}
	d.condition(v1alpha1.ConditionSucceeded, succeeded, d.wait.reason, message)
	d.condition(v1alpha1.ConditionReady, truth(phase == v1alpha1.PhaseSucceeded), d.wait.reason, message)
	d.condition(v1alpha1.ConditionReconciling, truth(!phase.Final() && !stalled), d.wait.reason, message)
	d.condition(v1alpha1.ConditionStalled, truth(stalled), d.wait.reason, message)
	d.describeVerified()
	d.observeGeneration()

	for _, warning := range d.status.Warnings {
		if !slices.Contains(d.Lane.Status.Warnings, warning) {
			d.emit(true, "PolicyWarning", warning)
		}
	}
	// A failed attempt can lead straight into the next, with no change of phase between.
	if old := d.Lane.Status; phase != old.Phase || d.status.Attempts != old.Attempts {
		d.emit(stalled, string(phase), message)
	}
}

func (d *decider) describeVerified() {
	status, reason, message := metav1.ConditionTrue, "Verified", "every check that applies holds for revision "+d.status.Revision
	bypassed := d.where(waived)
	if missing := d.where(unverified); len(missing) > 0 || d.requirement(protocol.PolicyCheck) == nil {
		status, reason, message = metav1.ConditionFalse, "NotVerified", "policy or a check has not passed for the current revision"
		if what := d.whatFailed(unverified); what != "" {
			reason, message = "CheckFailed", what+" for revision "+d.status.Revision
		}
	} else if len(bypassed) > 0 {
		reason, message = "Bypassed", fmt.Sprintf("%s, but for the bypassed %s: %s", message, strings.Join(bypassed, ", "), bypassReminder)
	}
	d.condition(v1alpha1.ConditionVerified, status, reason, message)
}

func (d *decider) observeGeneration() {
	d.status.ObservedGeneration = d.Lane.Generation
	for i := range d.status.Conditions {
		d.status.Conditions[i].ObservedGeneration = d.Lane.Generation
	}
}

func (d *decider) condition(kind string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&d.status.Conditions, metav1.Condition{
		Type: kind, Status: status, Reason: reason, Message: message, LastTransitionTime: metav1.NewTime(d.Now),
	})
}

func truth(b bool) metav1.ConditionStatus {
	if b {
		return metav1.ConditionTrue
	}
	return metav1.ConditionFalse
}

func (d *decider) emit(warning bool, reason, message string) {
	const maxEventNote = 1024
	d.out.Events = append(d.out.Events, Event{Warning: warning, Reason: reason, Message: text.Line(message, maxEventNote)})
}
