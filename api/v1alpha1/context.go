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

	// Directives names a repository with the team's directives. The default is the directory of the lane's
	// own repository that team_ai_directives in .adlc/init-options.json names.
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
