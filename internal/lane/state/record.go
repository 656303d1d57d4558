package state

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Event is something that happened to the lane.
type Event struct {
	Warning bool
	Reason  string
	Message string
}

// Emit notes an event.
func (l *Lane) Emit(warning bool, reason, message string) {
	const maxEventNote = 1024
	l.Events = append(l.Events, Event{Warning: warning, Reason: reason, Message: text.Line(message, maxEventNote)})
}

// Issue makes Evidence. If it was stored before a crash, that one stands.
func (l *Lane) Issue(name string, spec v1alpha1.EvidenceSpec) v1alpha1.EvidenceSpec {
	if stored, ok := l.Evidence[name]; ok {
		return stored.Spec
	}
	spec.Lane = v1alpha1.LaneReference{Name: l.Stored.Name, UID: l.Stored.UID}
	spec.Summary = text.Head(text.Printable(spec.Summary), protocol.MaxSummarySize)
	evidence := v1alpha1.Evidence{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:       l.Stored.Namespace,
			Name:            name,
			Labels:          map[string]string{v1alpha1.LabelLane: l.Stored.Name},
			OwnerReferences: []metav1.OwnerReference{l.Stored.Owner()},
		},
		Spec: spec,
	}
	l.Evidence[name], l.Issued = &evidence, append(l.Issued, evidence)
	l.Emit(spec.Result != v1alpha1.ResultPassed, "Evidence"+string(spec.Result),
		fmt.Sprintf("%s on revision %s: %s", spec.Check, spec.Revision, text.FirstLine(spec.Summary)))
	return spec
}

// IssueFor makes the Evidence of a run about the current revision.
func (l *Lane) IssueFor(run *v1alpha1.Run, spec v1alpha1.EvidenceSpec) v1alpha1.EvidenceSpec {
	spec.Revision, spec.Sequence, spec.Producer.Pod = l.Status.Revision, run.Sequence, run.Pod
	return l.Issue(requirements.RunEvidence(l.Stored, run.Sequence, spec.Check), spec)
}

// Summary gives Evidence's summary for the agent or the status. Another system's is
// redacted by the rules in force, whichever held when it was stored.
func (l *Lane) Summary(e *v1alpha1.Evidence) string {
	if e.Spec.Type != v1alpha1.EvidenceExternal {
		return e.Spec.Summary
	}
	return scan.RedactOnce(l.Terms.Scan(), e.Spec.Summary)
}

// SetCondition sets one of the lane's conditions.
func (l *Lane) SetCondition(kind string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&l.Status.Conditions, metav1.Condition{
		Type: kind, Status: status, Reason: reason, Message: message, LastTransitionTime: metav1.NewTime(l.Now),
	})
}
