package gate

import (
	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
)

var phaseOfStage = map[state.Stage]v1alpha1.Phase{
	state.New: v1alpha1.PhasePending, state.Planning: v1alpha1.PhasePlanning, state.Working: v1alpha1.PhaseActing,
}

// phaseOf is the only source of a lane's phase. It is worked out afresh each time, so Blocked ends as soon as its cause does.
func phaseOf(l *state.Lane, a action) v1alpha1.Phase {
	publishes := a.step != nil && !a.committed && a.step.Publishes(l)
	switch {
	case l.Ending != nil:
		return l.Ending.Phase
	case a.blocked && (!publishes || !l.Busy()):
		return v1alpha1.PhaseBlocked
	case l.Stage != state.Proving:
		return phaseOfStage[l.Stage]
	// Admission takes no decision about a lane that is Publishing. So that phase begins only with the
	// run that publishes and lasts between its tries, and suspending the lane opens it to decisions again.
	case a.committed, publishes && (l.Busy() || l.Stored.Status.Phase == v1alpha1.PhasePublishing && !l.Spec.Suspend):
		return v1alpha1.PhasePublishing
	case publishes, a.step != nil && a.step.Name == v1alpha1.StepReview, a.wait.Reason == reason.AwaitingSignOff,
		l.Following() && steps.Proving(l) && l.Requirements().Proposable():
		return v1alpha1.PhaseReviewing
	}
	return v1alpha1.PhaseVerifying
}
