package client

import (
	"cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Phases are all phases, in the order that a lane meets them.
var Phases = []v1alpha1.Phase{
	v1alpha1.PhasePending, v1alpha1.PhasePlanning, v1alpha1.PhaseActing, v1alpha1.PhaseVerifying, v1alpha1.PhaseReviewing,
	v1alpha1.PhasePublishing, v1alpha1.PhaseBlocked, v1alpha1.PhaseSucceeded, v1alpha1.PhaseFailed, v1alpha1.PhaseCancelled,
}

// PhaseOf counts a lane that the controller has not seen as Pending.
func PhaseOf(lane *v1alpha1.AgentLane) v1alpha1.Phase {
	return cmp.Or(lane.Status.Phase, v1alpha1.PhasePending)
}
