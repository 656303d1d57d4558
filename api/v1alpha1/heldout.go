package v1alpha1

// HeldOut names files that are laid over the checkout for one check, after setup and once all egress
// has ended. The agent learns only that the check failed, and how many tests did. The check's log has
// everything, for those who may read the lane. The files are pinned with the base, and a rebase fetches them again.
type HeldOut struct {
	// URL of the repository that has the files, in the same form as in spec.repositories. The default is
	// the lane's repository.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	// +optional
	URL string `json:"url,omitempty"`

	// Ref is a branch, a tag or a commit. The default is the repository's default branch.
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$`
	// +optional
	Ref string `json:"ref,omitempty"`

	// Paths choose the files, which keep their paths and replace any that are there. A lane blocks if none
	// matches, or if its checkout or history holds the content of one of 64 bytes or more. A file under
	// Git LFS stays a pointer, and a submodule is left out.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	Paths []Glob `json:"paths"`

	// Credentials names a Secret, as for any repository. The default is that of the
	// lane's repository if both are on one host, and otherwise none.
	// +optional
	Credentials *SecretReference `json:"credentials,omitempty"`

	// Failures is how many of the check's failures the agent hears of on one budget. After that, the lane
	// blocks until a retry. The default is 2.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10
	// +optional
	Failures int32 `json:"failures,omitempty"`
}
