package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Overlap says what happens to lanes whose scopes overlap.
// +kubebuilder:validation:Enum=Allow;Queue
type Overlap string

// The answers to overlapping scopes.
const (
	OverlapAllow Overlap = "Allow"
	OverlapQueue Overlap = "Queue"
)

// Pace limits how many lanes of one contract run at once. Waiting lanes start in order of arrival.
type Pace struct {
	// MaxActive is how many lanes may run pods at once. Others wait with the reason Queued. A lane gives
	// up its place while it waits for a person or another system, and then queues again.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxActive int32 `json:"maxActive,omitempty"`

	// MaxAwaitingReview is how many lanes may wait for a sign-off. Lanes that have started and not yet
	// reached review count too, so that a burst cannot exceed it. Blocked lanes, and suspended ones that
	// are not in review, do not count. A lane that follows its pull request counts until the merge, and is never
	// held itself. Others wait with the reason ReviewQueueFull.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxAwaitingReview int32 `json:"maxAwaitingReview,omitempty"`

	// Overlap is Allow by default. Queue holds a lane while an earlier one with an overlapping scope is
	// open in the same repository. The lane waits with the reason ScopeOverlaps, and does not delay later
	// lanes. A lane with no scope overlaps all others. It then starts from what the last 32 such lanes
	// published, unless that is merged, closed, deleted or in conflict with ref. status.standsOn lists them.
	// +optional
	Overlap Overlap `json:"overlap,omitempty"`

	// GiveWayAfter is how long a lane that is Blocked or suspended holds those that overlap it. The default
	// is 1h.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s') && duration(self) <= duration('720h')",message="must be a duration from 1s to 720h, such as 1h"
	// +optional
	GiveWayAfter *metav1.Duration `json:"giveWayAfter,omitempty"`

	// DailyCost caps what the lanes together spend in one day, in UTC. It needs the model's prices. Lanes
	// wait with the reason DailyCostReached or DailyCostReserved. What a deleted lane spent still counts.
	// +optional
	DailyCost Amount `json:"dailyCost,omitempty"`
}

// Queue is a lane's place under its contract's pace.
type Queue struct {
	// Slot says whether the lane runs pods, or waits to.
	// +optional
	Slot Slot `json:"slot,omitempty"`

	// Ticket is the lane's resourceVersion when the controller first saw it. It
	// orders lanes that were created in the same second.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Ticket string `json:"ticket,omitempty"`

	// Day is the last date, in UTC, on which the lane spent anything.
	// +kubebuilder:validation:MaxLength=10
	// +optional
	Day string `json:"day,omitempty"`

	// CostOnDay is what the lane spent on that day.
	// +optional
	CostOnDay Amount `json:"costOnDay,omitempty"`

	// Grant is the part of pace.dailyCost that is set aside for each run under way.
	// +optional
	Grant Amount `json:"grant,omitempty"`
}

// Slot is a lane's place under its contract's pace.
// +kubebuilder:validation:Enum=Queued;AwaitingFunds;Active
type Slot string

// A lane that neither runs nor wants to has no slot.
const (
	SlotQueued        Slot = "Queued"
	SlotAwaitingFunds Slot = "AwaitingFunds"
	SlotActive        Slot = "Active"
)

// DailySpend is what the lanes of a contract have spent on one day.
type DailySpend struct {
	// Day is the date in UTC.
	// +kubebuilder:validation:MaxLength=10
	Day string `json:"day"`

	// Cost is the sum.
	// +optional
	Cost Amount `json:"cost,omitempty"`

	// Lanes lists the lanes that spent most, including deleted ones.
	// +kubebuilder:validation:MaxItems=2000
	// +listType=atomic
	// +optional
	Lanes []LaneSpend `json:"lanes,omitempty"`
}

// LaneSpend is one lane's part of a day's spend.
type LaneSpend struct {
	// UID of the lane.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=36
	UID types.UID `json:"uid"`

	// Cost on that day.
	// +optional
	Cost Amount `json:"cost,omitempty"`
}
