package gate

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Refused is what can be stored of a decision whose Evidence the API server refuses.
// A cancel rests on no Evidence, so it takes effect, and the lane's record says what it lacks.
// Any other lane stays where it was, and only says why.
func Refused(lane *v1alpha1.AgentLane, decision Decision, why string) Decision {
	if decision.Status.Phase == v1alpha1.PhaseCancelled {
		decision.Evidence = nil
		decision.Events = append(decision.Events, Event{Warning: true, Reason: reasonEvidenceRefused, Message: text.Line(why, maxMessage)})
		return decision
	}
	status := *lane.Status.DeepCopy()
	status.WaitingFor = "its Evidence, which the API server refuses"
	for i, c := range status.Conditions {
		if !status.Phase.Final() && c.Type != v1alpha1.ConditionStalled && c.Type != v1alpha1.ConditionVerified {
			status.Conditions[i].Reason, status.Conditions[i].Message = reasonEvidenceRefused, text.Line(why, maxMessage)
		}
	}
	return Decision{Status: status}
}

const reasonEvidenceRefused = "EvidenceRefused"
