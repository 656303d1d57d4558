package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AgentLane asks an agent for one change to one repository. It advances only when Evidence for its
// current revision has passed. Its name, of at most 63 characters, becomes a label value and part of
// the branch's name. status.phase is a field selector.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:selectablefield:JSONPath=`.status.phase`
// +kubebuilder:resource:shortName=lane;lanes,categories=lanekeeper
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Revision",type=string,JSONPath=`.status.revision`
// +kubebuilder:printcolumn:name="Evidence",type=string,JSONPath=`.status.evidence`
// +kubebuilder:printcolumn:name="Attempts",type=integer,JSONPath=`.status.attempts`
// +kubebuilder:printcolumn:name="Waiting for",type=string,JSONPath=`.status.waitingFor`
// +kubebuilder:printcolumn:name="Branch",type=string,JSONPath=`.status.branch`,priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63 && !self.metadata.name.endsWith('.lock')",message="a lane's name becomes a label value and a branch name: use at most 63 characters, not ending in .lock"
type AgentLane struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is the request. Once the lane has started, changing anything but
	// suspend needs the verb amend, and voids sign-offs.
	// +required
	Spec LaneSpec `json:"spec"`

	// Status is the lane's observed state. Its observedGeneration is -1 until the controller has seen the
	// lane, because GitOps tools treat an object with no status as healthy.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status LaneStatus `json:"status,omitzero"`
}

// Owner makes an object the lane's. It does not block the lane's deletion, which
// would take a right on the lane's finalizers.
func (l *AgentLane) Owner() metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: GroupVersion.String(), Kind: "AgentLane", Name: l.Name, UID: l.UID, Controller: new(true)}
}

// LaneSpec is the request for a change.
// +kubebuilder:validation:XValidation:rule="(has(self.probe) && self.probe) == (has(oldSelf.probe) && oldSelf.probe)",message="probe cannot change",fieldPath=".probe"
// +kubebuilder:validation:XValidation:rule="has(self.brief) || has(self.head)",message="say what the agent should do",fieldPath=".brief"
// +kubebuilder:validation:XValidation:rule="!has(self.mode) || self.mode != 'VerifyOnly' || has(self.head)",message="name the branch to verify",fieldPath=".head"
// +kubebuilder:validation:XValidation:rule="!has(self.head) || !has(self.dependsOn)",message="a lane starts either from a branch or from its dependencies",fieldPath=".dependsOn"
// +kubebuilder:validation:XValidation:rule="has(self.continues) ? has(oldSelf.continues) && self.continues == oldSelf.continues : !has(oldSelf.continues)",message="continues cannot change: create a new lane",fieldPath=".continues"
// +kubebuilder:validation:XValidation:rule="!has(self.continues) || !has(self.head) && !has(self.dependsOn)",message="a lane that continues another starts from that one's work: leave out head and dependsOn",fieldPath=".continues"
type LaneSpec struct {
	// Repository to change, in any spelling of a URL that a contract in the workspace lists. It may be
	// left out if the workspace has only one.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Repository string `json:"repository,omitempty"`

	// Ref is the branch, tag or full commit ID to start from. It is pinned when the lane starts. The
	// default is the remote's HEAD. A branch takes precedence over a tag of the same name.
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$`
	// +optional
	Ref string `json:"ref,omitempty"`

	// Head is an existing branch to start from. Everything that changed on it since it diverged from ref
	// is verified. A lane with a head and no brief only verifies.
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$`
	// +optional
	Head string `json:"head,omitempty"`

	// Continues names a finished lane in this workspace to go on from, with brief as the follow-up. The agent
	// gets the earlier briefs and reports, and the work is added to that lane's branch while that is unmerged.
	// Its requesters cannot sign this lane off. Repository, ref, mode, scenario, scope, fixes, agent and
	// context default to that lane's.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Continues string `json:"continues,omitempty"`

	// DependsOn names lanes in this workspace that must succeed first. This one starts from what they
	// published, and from ref if one of them ended with its merge.
	// +kubebuilder:validation:items:MaxLength=63
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	DependsOn []string `json:"dependsOn,omitempty"`

	// Mode says what happens to the work. Change, the default, publishes a verified change. ReadOnly
	// produces a report, and fails if anything changed. Scratch runs no checks and is never published.
	// VerifyOnly verifies head, and runs no agent.
	// +optional
	Mode Mode `json:"mode,omitempty"`

	// IfUnchanged says how the lane goes on when the agent finishes and has changed
	// nothing. Fail, the default, counts that as a failed attempt. Succeed ends the
	// lane with no branch.
	// +optional
	IfUnchanged IfUnchanged `json:"ifUnchanged,omitempty"`

	// Scenario declares the kind of change. The default is the contract's first. Escalations still apply,
	// whichever is declared.
	// +optional
	Scenario Name `json:"scenario,omitempty"`

	// Fixes names the checks that are broken on the base and that this lane is to repair.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Fixes []Name `json:"fixes,omitempty"`

	// Brief tells the agent what to do. It is required without head. It is also the commit message, unless
	// the agent writes one.
	// +kubebuilder:validation:MaxLength=16384
	// +kubebuilder:validation:XValidation:rule="self.trim() != ''",message="say what the agent should do"
	// +kubebuilder:validation:Pattern=`^[^\x00]*$`
	// +optional
	Brief string `json:"brief,omitempty"`

	// Acceptance lists what must be true of the result. It guides the agent; the
	// contract's checks are what is enforced.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=1024
	// +listType=atomic
	// +optional
	Acceptance []string `json:"acceptance,omitempty"`

	// Context adds to what the agent is told, or overrides a part of it.
	// +optional
	Context LaneContext `json:"context,omitzero"`

	// Scope is what the agent may change. The default is everything that policy allows.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Scope []Glob `json:"scope,omitempty"`

	// Dependencies are the packages that the change means to add, so that a
	// forbidden one is refused before any pod starts.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Dependencies []Package `json:"dependencies,omitempty"`

	// Agent names one of the contract's agents. The default is its first.
	// +kubebuilder:validation:MaxLength=40
	// +optional
	Agent string `json:"agent,omitempty"`

	// RequestedFor is the user on whose behalf automation made this lane. Like
	// its creator, they cannot sign it off.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	RequestedFor string `json:"requestedFor,omitempty"`

	// AskedBy are the people on a forge who asked for this lane or wrote its issue.
	// None of them can sign it off, so nobody can while one of them has no user.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	AskedBy []Asker `json:"askedBy,omitempty"`

	// Probe makes the lane test the installation and the contract, for kubectl lane doctor. It runs no
	// agent and no check. If it finds nothing wrong, it stays Pending with the condition Probed. Any error
	// blocks it at once.
	// +optional
	Probe bool `json:"probe,omitempty"`

	// Suspend keeps the lane from starting its next pod. A running pod finishes. A new lane still builds
	// its context bundle, so that its author can read it first.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// Mode says what becomes of a lane's work.
// +kubebuilder:validation:Enum=Change;ReadOnly;Scratch;VerifyOnly
type Mode string

const (
	// ModeChange publishes a verified change.
	ModeChange Mode = "Change"
	// ModeReadOnly yields a report, and fails if anything was changed.
	ModeReadOnly Mode = "ReadOnly"
	// ModeScratch tries something out. It runs no checks and is never published.
	ModeScratch Mode = "Scratch"
	// ModeVerifyOnly judges spec.head, and runs no agent.
	ModeVerifyOnly Mode = "VerifyOnly"
)

// IfUnchanged is what an empty change leads to.
// +kubebuilder:validation:Enum=Fail;Succeed
type IfUnchanged string

// The answers to an empty change.
const (
	IfUnchangedFail    IfUnchanged = "Fail"
	IfUnchangedSucceed IfUnchanged = "Succeed"
)

// EffectiveMode is the mode with its default.
func (s LaneSpec) EffectiveMode() Mode {
	switch {
	case s.Mode != "":
		return s.Mode
	case s.Brief == "":
		return ModeVerifyOnly
	default:
		return ModeChange
	}
}

// AgentLaneList is a list of lanes.
// +kubebuilder:object:root=true
type AgentLaneList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []AgentLane `json:"items"`
}
