package v1alpha1

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"
)

// EarlierLane is a lane that this one goes on from, as it was when this one started.
type EarlierLane struct {
	// Name of the lane, which may have been deleted since.
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`

	// UID of the lane.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=36
	UID types.UID `json:"uid"`

	// Brief is what it was asked.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	Brief string `json:"brief,omitempty"`

	// Acceptance lists its acceptance criteria.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=1024
	// +listType=atomic
	// +optional
	Acceptance []string `json:"acceptance,omitempty"`

	// Remarks are its last rejections and retries.
	// +kubebuilder:validation:MaxItems=5
	// +kubebuilder:validation:items:MaxLength=2560
	// +listType=atomic
	// +optional
	Remarks []string `json:"remarks,omitempty"`

	// Report is its agent's last, among that lane's artifacts.
	// +optional
	Report *Artifact `json:"report,omitempty"`
}

// Continuation is what a lane took over from earlier ones.
type Continuation struct {
	// Lanes are the first lane and the latest follow-ups, oldest first.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Lanes []EarlierLane `json:"lanes,omitempty"`

	// Omitted counts the follow-ups after the first lane for which there was no room.
	// +optional
	Omitted int32 `json:"omitted,omitempty"`

	// Work says what became of the work of spec.continues. Branch: this lane adds to its branch. Carried: it
	// was on no branch, and is part of this lane's change. None: it was merged, or there was none.
	// +optional
	Work EarlierWork `json:"work,omitempty"`

	// Branch is the one that this lane adds to.
	// +kubebuilder:validation:MaxLength=255
	// +optional
	Branch string `json:"branch,omitempty"`

	// Change is the work among the last lane's artifacts, until this lane has taken it over.
	// +optional
	Change *Artifact `json:"change,omitempty"`
}

// EarlierWork is what became of the work of a lane that was continued.
// +kubebuilder:validation:Enum=Branch;Carried;None
type EarlierWork string

// What may become of it.
const (
	EarlierWorkBranch  EarlierWork = "Branch"
	EarlierWorkCarried EarlierWork = "Carried"
	EarlierWorkNone    EarlierWork = "None"
)

// Upstream names the lanes that must have ended before this one starts.
func (s LaneSpec) Upstream() []string {
	if s.Continues == "" {
		return s.DependsOn
	}
	return append(slices.Clone(s.DependsOn), s.Continues)
}
