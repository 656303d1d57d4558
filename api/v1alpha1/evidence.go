package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Evidence records one result for one revision of a lane. Only the controller creates it, except for
// the type External, and nobody can change it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=evidence,singular=evidence,shortName=evd,categories=lanekeeper
// +kubebuilder:selectablefield:JSONPath=`.spec.lane.uid`
// +kubebuilder:selectablefield:JSONPath=`.spec.revision`
// +kubebuilder:printcolumn:name="Lane",type=string,JSONPath=`.spec.lane.name`
// +kubebuilder:printcolumn:name="Revision",type=string,JSONPath=`.spec.revision`
// +kubebuilder:printcolumn:name="Check",type=string,JSONPath=`.spec.check`
// +kubebuilder:printcolumn:name="Result",type=string,JSONPath=`.spec.result`
// +kubebuilder:printcolumn:name="By",type=string,JSONPath=`.spec.producer.user`
// +kubebuilder:printcolumn:name="Agent",type=string,JSONPath=`.spec.producer.agent`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Evidence struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is the result. For the type External, admission requires the lane's UID, its current revision,
	// an external check that is Running, and the result Passed or Failed; it refuses any for a Failed or
	// Cancelled lane. It sets producer.user, sequence, the label lanekeeper.dev/lane and the owner. It
	// redacts summary, replaces its control characters and cuts it to 4,096 bytes. It keeps fingerprint,
	// or its digest if the scan finds something in it, clears the other fields, and keeps other labels and
	// annotations.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="Evidence is immutable"
	// +required
	Spec EvidenceSpec `json:"spec"`
}

// EvidenceType is the kind of thing that was judged.
// +kubebuilder:validation:Enum=Policy;Plan;Check;Coverage;Report;Review;SignOff;External
type EvidenceType string

// The types of Evidence.
const (
	EvidencePolicy   EvidenceType = "Policy"
	EvidenceCheck    EvidenceType = "Check"
	EvidencePlan     EvidenceType = "Plan"
	EvidenceCoverage EvidenceType = "Coverage"
	EvidenceReport   EvidenceType = "Report"
	EvidenceReview   EvidenceType = "Review"
	EvidenceExternal EvidenceType = "External"
	EvidenceSignOff  EvidenceType = "SignOff"
)

// Result says whether a requirement was met.
// +kubebuilder:validation:Enum=Passed;Failed;Error;Bypassed
type Result string

const (
	// ResultPassed meets the requirement.
	ResultPassed Result = "Passed"
	// ResultFailed means that the change is wrong, and the agent may repair it.
	ResultFailed Result = "Failed"
	// ResultError means that the run ended without a result.
	ResultError Result = "Error"
	// ResultBypassed means that a person waived a bypassable check.
	ResultBypassed Result = "Bypassed"
)

// EvidenceSpec is one result for one revision.
type EvidenceSpec struct {
	// Lane that was judged.
	Lane LaneReference `json:"lane"`

	// Revision that was judged.
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Pattern=`^[0-9a-f]{32}$`
	Revision string `json:"revision"`

	// Check is the requirement's name: "policy", the name of a check, or a built-in name with a slash,
	// such as "scan/security", "review/MEMBER" or "signoff/ROLE".
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	Check string `json:"check"`

	// Type is the kind of thing that was judged.
	Type EvidenceType `json:"type"`

	// Result is Passed, Failed, Error if the run ended without a result, or Bypassed if a person waived
	// the check.
	Result Result `json:"result"`

	// Sequence orders a lane's Evidence. The highest for a requirement is the newest.
	// +optional
	Sequence int32 `json:"sequence,omitempty"`

	// Inputs identifies what the result depends on.
	// +optional
	Inputs Inputs `json:"inputs,omitzero"`

	// Producer is the pod or the person that gave the result.
	// +optional
	Producer Producer `json:"producer,omitzero"`

	// Summary describes the result briefly.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Summary string `json:"summary,omitempty"`

	// Log is the full output.
	// +optional
	Log *Artifact `json:"log,omitempty"`

	// ReusedFrom names earlier Evidence with the same inputs, whose result this repeats.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	ReusedFrom string `json:"reusedFrom,omitempty"`

	// Fingerprint is the same for two runs that failed in the same way.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`

	// Coverage is what the check's report measured.
	// +optional
	Coverage *Coverage `json:"coverage,omitempty"`

	// BrokenRules names the first 16 rules of policy that the revision breaks.
	// +kubebuilder:validation:items:MaxLength=320
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	BrokenRules []string `json:"brokenRules,omitempty"`

	// Warnings are what the contract's owner should know, such as a rule that matches no file.
	// +kubebuilder:validation:items:MaxLength=512
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Warnings []string `json:"warnings,omitempty"`

	// Choices say which checks this revision must pass, and which were skipped.
	// +kubebuilder:validation:MaxItems=40
	// +listType=atomic
	// +optional
	Choices []Choice `json:"choices,omitempty"`

	// Reviews are the sign-offs that policy asks of this revision.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Reviews []Review `json:"reviews,omitempty"`

	// Moved lists the first 32 ways in which the revision alters its tests or what its checks run. Any of them
	// needs a sign-off by safeguards.reviewer.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Moved []Moved `json:"moved,omitempty"`

	// MovedSince counts the lane's decisions from before moved was known. A sign-off among them does not answer it.
	// +optional
	MovedSince int32 `json:"movedSince,omitempty"`

	// SafeToPush is set on the Evidence of policy if the change alters neither the configuration of CI nor
	// what a check runs. Any other is pushed only once it is signed off, because a push runs the host's CI.
	// +optional
	SafeToPush bool `json:"safeToPush,omitempty"`

	// Trials names the further requirements that this result calls for, such as test/base-tests.
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Trials []string `json:"trials,omitempty"`

	// Tests lists the tests that the check ran, for a trial to compare with.
	// +optional
	Tests *Artifact `json:"tests,omitempty"`
}

// LaneReference names one lane, and no later one of the same name.
type LaneReference struct {
	// Name of the lane.
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`

	// UID of the lane.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=36
	UID types.UID `json:"uid"`
}

// Inputs identifies what a result depends on.
type Inputs struct {
	// Version of the algorithm that computes the digests.
	Version int32 `json:"version"`

	// Definition is a digest of what the contracts specify: command, setup, image and rules.
	// +optional
	Definition Digest `json:"definition,omitempty"`

	// Digest is computed from the definition and the input files.
	// +optional
	Digest Digest `json:"digest,omitempty"`

	// Images is a digest of the resolved images of the check, of setup, of the check's services and of the
	// checks that it needs.
	// +optional
	Images Digest `json:"images,omitempty"`
}

// Producer is the pod or the person that gave a result.
type Producer struct {
	// Pod that produced the result.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Pod string `json:"pod,omitempty"`

	// Image that it ran in, as the kubelet resolved it.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Image string `json:"image,omitempty"`

	// Agent names the contract's agent, if the result is an agent's judgement and not a person's.
	// +optional
	Agent Name `json:"agent,omitempty"`

	// User who decided, as the API server authenticated them, or as forge.users names them.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	User string `json:"user,omitempty"`
}

// Review is a sign-off that a revision needs.
type Review struct {
	// Role that must sign off.
	// +kubebuilder:validation:MaxLength=40
	Role string `json:"role"`

	// Why explains why the sign-off is needed.
	// +kubebuilder:validation:MaxLength=512
	Why string `json:"why"`
}

// EvidenceList is a list of Evidence.
// +kubebuilder:object:root=true
type EvidenceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Evidence `json:"items"`
}
