package state

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Show copies into the status what clients need of the bookkeeping. For a lane that has
// ended, busy says that it still has something to do, and blocked that it cannot.
func (l *Lane) Show(busy, blocked bool) {
	s := l.Status
	s.Question, s.Obstacle = "", ""
	switch o := l.Obstacle; {
	case o == nil, l.Ending != nil && !busy:
	case o.Reason == reason.AgentAsked:
		s.Question = o.Message
	default:
		s.Obstacle = o.Message
	}
	s.Afterward = l.afterward(busy, blocked)
}

func (l *Lane) afterward(busy, blocked bool) v1alpha1.Afterward {
	switch cancelled := l.Ended(v1alpha1.PhaseCancelled); {
	case cancelled && busy:
		return v1alpha1.AfterwardRetracting
	case cancelled && l.OwesRetraction():
		return v1alpha1.AfterwardStatusLeft
	case !l.Ended(v1alpha1.PhaseSucceeded):
		return ""
	case busy && blocked:
		return v1alpha1.AfterwardBlocked
	case busy:
		return v1alpha1.AfterwardVerifying
	case l.VerifyAfter == 0:
		return ""
	case meta.IsStatusConditionFalse(l.Status.Conditions, v1alpha1.ConditionVerified):
		return v1alpha1.AfterwardNotVerified
	}
	// A deletion can end the verification before anything has run.
	if policy := l.Requirements().Named(protocol.PolicyCheck); policy.Sequence <= l.VerifyAfter && !l.NothingToChange {
		return v1alpha1.AfterwardNotVerified
	}
	return v1alpha1.AfterwardVerified
}

// OwesRetraction reports whether the forge has, or may have, another status than a failure.
func (l *Lane) OwesRetraction() bool {
	return l.Verdict != "" && (l.Verdict != v1alpha1.CommitFailure || l.Status.CommitStatus == nil)
}
