package v1alpha1

// ContextSources says where a contract's lanes get their context. Context is advisory: a source that
// is missing or malformed is noted, and stops no lane.
type ContextSources struct {
	// PromptBytes bounds the context in the prompt. The default is 32768. The brief, rules, checks, last
	// failure and directives do not count. Product, System, required sign-offs, Memory and skills share it
	// equally, and what one does not need goes to the others. Each tool always gets a line, and a memory
	// up to 2 KiB or nothing. A cut text ends in [cut], and the last section names what was left out.
	// +kubebuilder:validation:Minimum=4096
	// +kubebuilder:validation:Maximum=262144
	// +optional
	PromptBytes int32 `json:"promptBytes,omitempty"`

	// SystemMap is the path of a hand-written description of the system in the repository. The default is
	// .lanekeeper/system.md.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	SystemMap string `json:"systemMap,omitempty"`

	// Directives names a repository with the team's directives. The default is the lane's own repository.
	// +optional
	Directives *Directives `json:"directives,omitempty"`

	// Memory tunes what lanes recall of earlier ones.
	// +optional
	Memory Memory `json:"memory,omitzero"`
}

// Directives is a repository with a team's directives.
type Directives struct {
	// URL has the same form as in spec.repositories.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	URL string `json:"url"`

	// Credentials names a Secret, as for any repository.
	// +optional
	Credentials *SecretReference `json:"credentials,omitempty"`

	// Ref is a branch, tag or full commit ID. The default is the remote's HEAD.
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$`
	// +optional
	Ref string `json:"ref,omitempty"`

	// Path is the directives' directory. The default is the root.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Path string `json:"path,omitempty"`
}

// Memory tunes what lanes recall of earlier ones in their workspace.
type Memory struct {
	// Days is how far back to recall. The default is 90, and 0 recalls nothing.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=3650
	// +optional
	Days *int32 `json:"days,omitempty"`

	// Embeddings adds vector search. Without it, memories are matched by words and paths only. Prepare
	// runs embed the records, which are stored per model at one byte a dimension (at most 4,096), and the
	// warden embeds queries. The gateway never calls the endpoint. No budget counts the cost.
	// +optional
	Embeddings *Embeddings `json:"embeddings,omitempty"`
}

// Embeddings is an OpenAI-compatible embeddings endpoint.
type Embeddings struct {
	// Model is the model's ID.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Model string `json:"model"`

	// BaseURL is the endpoint without the final /embeddings. The default is https://api.openai.com/v1.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	BaseURL string `json:"baseURL,omitempty"`

	// Credentials holds the API key. The agent never sees it.
	// +optional
	Credentials *SecretKeyReference `json:"credentials,omitempty"`
}

// LaneContext is what a lane's author adds to its context, or replaces in it.
type LaneContext struct {
	// Issue that the lane is for.
	// +optional
	Issue *Issue `json:"issue,omitempty"`

	// Documents are attached to the brief.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Documents []Document `json:"documents,omitempty"`

	// Overrides replace parts of the context, for this lane only. Policy cannot be overridden. An empty
	// string removes that part. Overrides still apply after the bundle is rebuilt.
	// +optional
	Overrides Overrides `json:"overrides,omitzero"`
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

// ContextStatus describes the context that a lane's agent was given.
type ContextStatus struct {
	// Bundle is the signed context bundle. Its digest identifies it.
	// +optional
	Bundle *Artifact `json:"bundle,omitempty"`

	// Definition is a digest of what the bundle was built from. If that changes,
	// it is built again before the agent next runs.
	// +optional
	Definition Digest `json:"definition,omitempty"`

	// Notes name the sources that were missing or malformed.
	// +kubebuilder:validation:items:MaxLength=256
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Notes []string `json:"notes,omitempty"`

	// Retrieved are the IDs of the memories that reached the agent, by prompt or tool.
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Retrieved []string `json:"retrieved,omitempty"`

	// Cited are the IDs of the retrieved memories that the agent said it used.
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Cited []string `json:"cited,omitempty"`

	// Used are the IDs of the team's directives and records that the agent opened.
	// +kubebuilder:validation:items:MaxLength=128
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Used []string `json:"used,omitempty"`

	// Remembered is set once the closed lane has been written to memory.
	// +optional
	Remembered bool `json:"remembered,omitempty"`
}
