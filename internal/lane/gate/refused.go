package gate

import (
	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Refused is what can be stored of a decision whose Evidence the API server refuses.
// A cancel rests on no Evidence, so it takes effect, and the lane's record says what it lacks.
// Any other lane stays where it was, and only says why.
func Refused(lane *v1alpha1.AgentLane, decision Decision, why string) Decision {
	if decision.Status.Phase != v1alpha1.PhaseCancelled {
		return Decision{Status: stuck(lane, reason.EvidenceRefused, "its Evidence, which the API server refuses", why)}
	}
	decision.Evidence = nil
	decision.Events = append(decision.Events, Event{Warning: true, Reason: reason.EvidenceRefused, Message: text.Line(why, state.MaxMessage)})
	return decision
}

// stuck is the status of a lane about which no decision can be made or stored.
func stuck(lane *v1alpha1.AgentLane, why, short, message string) v1alpha1.LaneStatus {
	status := *lane.Status.DeepCopy()
	status.WaitingFor = short
	for i, c := range status.Conditions {
		if !status.Phase.Final() && c.Type != v1alpha1.ConditionStalled && c.Type != v1alpha1.ConditionVerified {
			status.Conditions[i].Reason, status.Conditions[i].Message = why, text.Line(message, state.MaxMessage)
		}
	}
	return status
}
