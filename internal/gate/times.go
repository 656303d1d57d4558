package gate

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const reasonAwaitingSignOff = "AwaitingSignOff"

// Wait is something that a lane waits for with no deadline. It may begin and end within a phase.
type Wait string

// What a lane may wait for: room under its contract's pace, its daily cost, and a sign-off.
const (
	WaitQueue  Wait = "queue"
	WaitFunds  Wait = "funds"
	WaitReview Wait = "review"
)

// WaitOf is empty for a lane that waits for none of these.
func WaitOf(status *v1alpha1.LaneStatus) Wait {
	switch why := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionSucceeded); {
	case status.Bookkeeping.Slot == v1alpha1.SlotQueued:
		return WaitQueue
	case status.Bookkeeping.Slot == v1alpha1.SlotAwaitingFunds:
		return WaitFunds
	case why != nil && why.Reason == reasonAwaitingSignOff:
		return WaitReview
	}
	return ""
}

// noteTimes keeps in the status when the phase and the wait began, so that both outlast a manager.
func (d *decider) noteTimes() {
	old, now := &d.Lane.Status, metav1.NewTime(d.Now)
	if d.status.Phase != old.Phase || d.books.PhaseSince == nil {
		d.books.PhaseSince = &now
	}
	if wait := WaitOf(d.status); wait == "" {
		d.books.WaitSince = nil
	} else if wait != WaitOf(old) || d.books.WaitSince == nil {
		d.books.WaitSince = &now
	}
}
