package v1alpha1

// Glob is a pattern for paths from the repository's root, in which * stays
// within one directory and ** crosses any number of them. A pattern that
// matches a directory covers everything below it.
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=512
type Glob string

// Package names a dependency in any ecosystem, or in one with a prefix, as in
// "npm:request".
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=256
type Package string

// Command is a program and its arguments. No shell reads it.
// +kubebuilder:validation:MinItems=1
// +kubebuilder:validation:MaxItems=128
// +kubebuilder:validation:items:MaxLength=32768
// +listType=atomic
type Command []string

// Digest is the SHA-256 of some content.
// +kubebuilder:validation:MaxLength=71
// +kubebuilder:validation:Pattern=`^sha256:[0-9a-f]{64}$`
type Digest string

// Artifact points to a blob in the artifact store.
type Artifact struct {
	// Name locates the blob among the lane's artifacts.
	// +kubebuilder:validation:MaxLength=128
	Name string `json:"name"`

	// Digest lets a reader verify the blob.
	Digest Digest `json:"digest"`
}

// SecretReference names a Secret in the same workspace. The operator never
// reads it: the kubelet mounts it into the one container that needs it.
type SecretReference struct {
	// Name of the Secret.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Name string `json:"name"`
}

// SecretKeyReference names one key of a Secret in the same workspace.
type SecretKeyReference struct {
	SecretReference `json:",inline"`

	// Key within the Secret.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^\.?[-_A-Za-z0-9][-._A-Za-z0-9]*$`
	Key string `json:"key"`
}

// Strings converts a list of globs, packages or the like.
func Strings[S ~string](list []S) []string {
	var out []string
	for _, s := range list {
		out = append(out, string(s))
	}
	return out
}

// ListOf is the reverse of Strings.
func ListOf[S ~string](list []string) []S {
	var out []S
	for _, s := range list {
		out = append(out, S(s))
	}
	return out
}
