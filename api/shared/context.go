package shared

// Document is some text, or a file of the base commit.
// +kubebuilder:validation:XValidation:rule="has(self.text) != has(self.path)",message="a document needs either text or path"
type Document struct {
	// Name is its heading in the prompt. The default is its path.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Name string `json:"name,omitempty"`

	// Text of the document.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	Text string `json:"text,omitempty"`

	// Path of the document in the repository.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Path string `json:"path,omitempty"`
}

// Issue is an issue in a tracker.
// +kubebuilder:validation:MinProperties=1
type Issue struct {
	// URL of the issue. If text is unset, its title and description, up to 16 KiB and without comments,
	// are fetched from the repository's forge each time the bundle is built. An issue of another
	// repository or host is never requested. That gives a note, as does one that is missing, transferred,
	// confidential on GitLab or not read within a minute. With no forge, the agent sees only the URL.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	URL string `json:"url,omitempty"`

	// Text is its title and description.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	Text string `json:"text,omitempty"`
}

// Overrides hold text that replaces a part of the context. An empty string removes that part.
type Overrides struct {
	// Product replaces the issue and the documents. The brief and acceptance criteria stay. No issue is
	// then fetched.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	Product *string `json:"product,omitempty"`

	// System replaces the description of the repository.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	System *string `json:"system,omitempty"`

	// Style replaces the style guide and the linters' settings.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	Style *string `json:"style,omitempty"`

	// Memory replaces the memories in the prompt, and removes the tool recall.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	Memory *string `json:"memory,omitempty"`
}
