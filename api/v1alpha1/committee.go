package v1alpha1

// Committee is a set of agents that review a change after its checks have
// passed, and before any person is asked.
// +kubebuilder:validation:XValidation:rule="!has(self.quorum) || self.quorum <= size(self.members)",message="the quorum cannot be above the number of members",fieldPath=".quorum"
type Committee struct {
	// Members review at the same time, each in a read-only sandbox of its own. Changing a member or its
	// agent makes that member review again. One that gives no readable answer, or exits with a status
	// other than 0, runs again; three such runs in a row block the lane.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=8
	// +listType=map
	// +listMapKey=name
	Members []Member `json:"members"`

	// Threshold is the lowest score, out of 100, that counts as a member's approval. The default is 70.
	// Changing it makes all members review again.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +optional
	Threshold int32 `json:"threshold,omitempty"`

	// Quorum is how many members must approve. The default is all. Changing it only counts the existing
	// answers again.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=8
	// +optional
	Quorum int32 `json:"quorum,omitempty"`
}

// Member is one reviewer agent.
type Member struct {
	// Name identifies the member in Evidence, as review/NAME. The name "committee" is reserved.
	Name Name `json:"name"`

	// Agent names one of the contract's agents.
	Agent Name `json:"agent"`

	// Focus tells the member what to look for.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Focus string `json:"focus,omitempty"`

	// DefinedBy lists the repository's files that the member runs or takes instructions from. Changing one
	// needs a sign-off by safeguards.reviewer.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	DefinedBy []Glob `json:"definedBy,omitempty"`

	// SignsOffAs names a role for which the member's approval counts as a sign-off, which is shown as an
	// agent's. The role cannot be safeguards.reviewer. It never covers a plan, or a lane with context
	// overrides. After a person's rejection, only a person can sign off in that role. Any amendment of the
	// lane makes this member review again.
	// +optional
	SignsOffAs Name `json:"signsOffAs,omitempty"`
}

// Seat is the state of one committee member's review.
type Seat struct {
	// Member is the member's name.
	Member Name `json:"member"`

	// Sequence is the number of its newest run. Only that run's Evidence counts.
	Sequence int32 `json:"sequence"`

	// Definition is a digest of that run's request and of the reviewing agent.
	Definition Digest `json:"definition"`

	// Errors counts the member's consecutive runs that ended without a result.
	// +optional
	Errors int32 `json:"errors,omitempty"`
}

// SeatOf returns the zero Seat for a member that has not been asked.
func SeatOf(seats []Seat, member Name) Seat {
	for _, seat := range seats {
		if seat.Member == member {
			return seat
		}
	}
	return Seat{}
}
