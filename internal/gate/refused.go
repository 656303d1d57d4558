package gate

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Refused is the status of a lane whose decision cannot be stored, because the API server
// refuses its Evidence. Nothing in it has moved: it only says why.
func Refused(lane *v1alpha1.AgentLane, why string) v1alpha1.LaneStatus {
	status := *lane.Status.DeepCopy()
	status.WaitingFor = "its Evidence, which the API server refuses"
	for i, c := range status.Conditions {
		if !status.Phase.Final() && c.Type != v1alpha1.ConditionStalled && c.Type != v1alpha1.ConditionVerified {
			status.Conditions[i].Reason, status.Conditions[i].Message = "EvidenceRefused", text.Line(why, maxMessage)
		}
	}
	return status
}
