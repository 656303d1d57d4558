package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
)

// RetryEffect is what a retry would do for a Blocked lane.
// +kubebuilder:validation:Enum=Resumes;Renews;Refused
type RetryEffect string

const (
	// RetryResumes lets the lane go on with what is left of its budget, and is not counted.
	RetryResumes RetryEffect = "Resumes"
	// RetryRenews gives the lane a new budget, and counts against budget.retries.
	RetryRenews RetryEffect = "Renews"
	// RetryRefused means that it would renew the budget, but budget.retries is used up.
	RetryRefused RetryEffect = "Refused"
)

// Renewal is what a lane had spent when a retry last renewed its budget.
type Renewal struct {
	// Attempts that had ended before the renewal.
	// +optional
	Attempts int32 `json:"attempts,omitempty"`

	// Usage before the renewal.
	// +optional
	Usage Usage `json:"usage,omitzero"`
}

// Afterward is the state of work that follows a lane's end: verifying again, or retracting a commit
// status.
// +kubebuilder:validation:Enum=Verifying;Blocked;Verified;NotVerified;Retracting;StatusLeft
type Afterward string

const (
	// AfterwardVerifying means that a lane that succeeded is being verified again.
	AfterwardVerifying Afterward = "Verifying"
	// AfterwardBlocked means that this verification waits for a person.
	AfterwardBlocked Afterward = "Blocked"
	// AfterwardVerified means that the last verification that a person asked for passed.
	AfterwardVerified Afterward = "Verified"
	// AfterwardNotVerified means that it failed, or that the lane was deleted first.
	AfterwardNotVerified Afterward = "NotVerified"
	// AfterwardRetracting means that a cancelled lane is taking back its commit status.
	AfterwardRetracting Afterward = "Retracting"
	// AfterwardStatusLeft means that the commit status could not be retracted. Another cancel tries again.
	AfterwardStatusLeft Afterward = "StatusLeft"
)

// UnderWay reports whether the lane still has something to do.
func (a Afterward) UnderWay() bool {
	return a == AfterwardVerifying || a == AfterwardBlocked || a == AfterwardRetracting
}

// Reason says why the lane is where it is. It is empty until the controller has seen the lane.
func (s *LaneStatus) Reason() string {
	if c := meta.FindStatusCondition(s.Conditions, ConditionSucceeded); c != nil {
		return c.Reason
	}
	return ""
}

// Wait is something that a lane waits for with no deadline. It may begin and end within a phase.
type Wait string

// What a lane may wait for: room under its contract's pace, its daily cost, a sign-off,
// a sign-off of what its open pull request holds, and the merge.
const (
	WaitQueue    Wait = "queue"
	WaitFunds    Wait = "funds"
	WaitReview   Wait = "review"
	WaitApproval Wait = "approval"
	WaitMerge    Wait = "merge"
)

// Wait is empty for a lane that waits for none of these.
func (s *LaneStatus) Wait() Wait {
	switch {
	case s.Queue.Slot == SlotQueued:
		return WaitQueue
	case s.Queue.Slot == SlotAwaitingFunds:
		return WaitFunds
	case s.Reason() == reason.AwaitingMerge:
		return WaitMerge
	case s.Reason() == reason.AwaitingSignOff && s.Following() && s.PullRequest.Revision == s.Revision:
		return WaitApproval
	case s.Reason() == reason.AwaitingSignOff:
		return WaitReview
	}
	return ""
}

// Following reports whether the lane has not ended, and stays with a pull request that it has opened.
func (s *LaneStatus) Following() bool {
	return s.Until == UntilMerged && s.PullRequest != nil && !s.Phase.Final()
}
