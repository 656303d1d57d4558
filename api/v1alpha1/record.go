package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// FinalizerSeal holds a lane until its audit record is stored.
const FinalizerSeal = "lanekeeper.dev/seal"

// AnnotationAuthors lists who changed a contract's spec. Only the webhook writes it.
const AnnotationAuthors = "lanekeeper.dev/authors"

// RecordStatus describes a lane's audit record.
type RecordStatus struct {
	// Digest is the SHA-256 of the newest record's envelope.
	// +optional
	Digest Digest `json:"digest,omitempty"`

	// Time is when it was sealed.
	// +optional
	Time *metav1.Time `json:"time,omitempty"`

	// Decisions counts the ledger's entries in it. A later decision leads to another record.
	// +optional
	Decisions int32 `json:"decisions,omitempty"`

	// Problem says why a record that is due has not been stored yet. The manager tries again at least
	// every 15 seconds.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Problem string `json:"problem,omitempty"`
}

// Inventory is what a lane's audit record must hold, so that the record can state what is missing.
type Inventory struct {
	// Evidence counts the Evidence that the lane has had.
	// +optional
	Evidence int32 `json:"evidence,omitempty"`

	// Contracts are the versions of contracts that have applied, oldest first.
	// +kubebuilder:validation:MaxItems=384
	// +listType=atomic
	// +optional
	Contracts []ContractVersion `json:"contracts,omitempty"`

	// Overflowed is set if more versions applied than contracts can list.
	// +optional
	Overflowed bool `json:"overflowed,omitempty"`
}

// ContractVersion identifies one version of a contract.
type ContractVersion struct {
	// Name is NAMESPACE/NAME.
	// +kubebuilder:validation:MaxLength=317
	Name string `json:"name"`

	// UID of the contract.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=36
	UID types.UID `json:"uid"`

	// Generation of the contract.
	Generation int64 `json:"generation"`
}

// ResolvedImage is an image that a pod ran.
type ResolvedImage struct {
	// Name is how the pod asked for it, without any digest.
	// +kubebuilder:validation:MaxLength=255
	Name string `json:"name"`

	// Digest is what the kubelet resolved it to.
	// +kubebuilder:validation:MaxLength=135
	Digest string `json:"digest"`
}
