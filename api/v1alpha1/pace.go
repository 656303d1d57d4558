package v1alpha1

// Overlap says what happens to lanes whose scopes overlap.
// +kubebuilder:validation:Enum=Allow;Queue
type Overlap string

// The answers to overlapping scopes.
const (
	OverlapAllow Overlap = "Allow"
	OverlapQueue Overlap = "Queue"
)

// Pace limits how fast the lanes of one contract move. Those that must wait are
// served first come, first served.
type Pace struct {
	// MaxActive is how many lanes may run pods at once.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxActive int32 `json:"maxActive,omitempty"`

	// MaxAwaitingReview is how many lanes may wait for a sign-off. Lanes on their
	// way there count too, or a burst would overrun it.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxAwaitingReview int32 `json:"maxAwaitingReview,omitempty"`

	// Overlap is Allow by default. Queue holds a lane while an earlier one with an
	// overlapping scope is open in the same repository.
	// +optional
	Overlap Overlap `json:"overlap,omitempty"`

	// DailyCost caps what the lanes together spend in one day, in UTC.
	// +optional
	DailyCost Amount `json:"dailyCost,omitempty"`
}

// Slot is a lane's place under its contract's pace.
// +kubebuilder:validation:Enum=Queued;Active
type Slot string

// A lane that neither runs nor wants to has no slot.
const (
	SlotQueued Slot = "Queued"
	SlotActive Slot = "Active"
)
