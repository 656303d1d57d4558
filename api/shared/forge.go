package shared

// CommitState is what a commit status says.
// +kubebuilder:validation:Enum=Pending;Success;Failure;Withheld
type CommitState = string

// The states of a commit status.
const (
	CommitPending CommitState = "Pending"
	CommitSuccess CommitState = "Success"
	CommitFailure CommitState = "Failure"
	// CommitWithheld means that no status was set, because the lane's ref is neither the default branch
	// nor in forge.branches, or because on GitLab the status would replace the project's own pipeline.
	CommitWithheld CommitState = "Withheld"
)

// CommitStatus is the commit status lanekeeper/gate that a lane has set on the forge.
type CommitStatus struct {
	// Commit that it is set on.
	// +kubebuilder:validation:MaxLength=64
	Commit string `json:"commit"`

	// State is the value that was set, or Withheld if none was.
	State CommitState `json:"state"`

	// Description gives the reason.
	// +kubebuilder:validation:MaxLength=140
	Description string `json:"description"`
}
