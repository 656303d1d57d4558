// Package shared holds the API's types that a lane's pods use as they are. It imports nothing of Kubernetes.
//
// +kubebuilder:object:generate=true
package shared

// Digest is the SHA-256 of some content.
// +kubebuilder:validation:MaxLength=71
// +kubebuilder:validation:Pattern=`^sha256:[0-9a-f]{64}$`
type Digest = string

// Artifact points to a blob in the artifact store.
type Artifact struct {
	// Name locates the blob among the lane's artifacts.
	// +kubebuilder:validation:MaxLength=128
	Name string `json:"name"`

	// Digest lets a reader verify the blob.
	Digest Digest `json:"digest"`
}

// Choice says whether a check applies to a revision.
type Choice struct {
	// Check is the check's name.
	// +kubebuilder:validation:MaxLength=64
	Check string `json:"check"`

	// Applies is false for a check that was skipped.
	Applies bool `json:"applies"`

	// Why explains why the check applies or was skipped.
	// +kubebuilder:validation:MaxLength=512
	Why string `json:"why"`
}

// Coverage counts lines or statements.
type Coverage struct {
	// Covered counts the lines or statements that the tests ran.
	Covered int64 `json:"covered"`

	// Total counts the lines or statements that were measured.
	Total int64 `json:"total"`
}
