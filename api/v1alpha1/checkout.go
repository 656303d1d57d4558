package v1alpha1

// Checkout says how much of a repository agents and checks get.
type Checkout struct {
	// Depth is how many commits of history to take, the base included. The default
	// is all of it, or as much as fits if the history is very large. A depth that is set is
	// bounded only by the limit on the base's size.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Depth int32 `json:"depth,omitempty"`

	// Submodules that are fetched. Any other stays an empty directory.
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=url
	// +optional
	Submodules []Submodule `json:"submodules,omitempty"`
}

// Submodule is a repository that .gitmodules may name.
type Submodule struct {
	// URL has the same form as in spec.repositories. A relative address in .gitmodules is resolved before
	// it is compared.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	URL string `json:"url"`

	// Credentials names a Secret, as for any repository. The default is that of the
	// lane's repository if both are on one host, and otherwise none.
	// +optional
	Credentials *SecretReference `json:"credentials,omitempty"`
}
