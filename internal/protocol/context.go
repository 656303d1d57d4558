package protocol

import "github.com/lanekeeper/lanekeeper/internal/policy"

// ContextTask is what a context bundle is built from, besides the base commit.
type ContextTask struct {
	// Definition is a digest of all the rest. The report echoes it.
	Definition string `json:"definition"`

	Brief      string     `json:"brief"`
	Acceptance []string   `json:"acceptance,omitempty"`
	Issue      Issue      `json:"issue,omitzero"`
	Documents  []Document `json:"documents,omitempty"`
	Overrides  Overrides  `json:"overrides,omitzero"`
	Scope      []string   `json:"scope,omitempty"`
	ReadOnly   bool       `json:"readOnly,omitempty"`

	Rules       policy.Rules `json:"rules"`
	PromptBytes int          `json:"promptBytes"`
	SystemMap   string       `json:"systemMap"`
	// Directives is nil if they are to be looked for in the lane's repository.
	Directives *DirectivesSource `json:"directives,omitempty"`
	// Skills are those whose bodies go in the prompt.
	Skills []string       `json:"skills,omitempty"`
	Memory ResolvedMemory `json:"memory,omitzero"`
}

// DirectivesSource is a repository with a team's directives. Its Secret is mounted at DirectivesSecretDir.
type DirectivesSource struct {
	Repository RepositoryAccess `json:"repository"`
	Ref        string           `json:"ref,omitempty"`
	Path       string           `json:"path,omitempty"`
}

// ResolvedMemory says how to recall earlier lanes.
type ResolvedMemory struct {
	// Days is 0 if nothing is to be recalled.
	Days       int                 `json:"days,omitempty"`
	Embeddings *ResolvedEmbeddings `json:"embeddings,omitempty"`
}

// ResolvedEmbeddings is an OpenAI-compatible embeddings endpoint.
type ResolvedEmbeddings struct {
	Model   string    `json:"model"`
	BaseURL string    `json:"baseURL"`
	Key     SecretKey `json:"key,omitzero"`
}

// ContextReport is a bundle that was built and stored.
type ContextReport struct {
	Bundle     Artifact `json:"bundle"`
	Definition string   `json:"definition"`
	Notes      []string `json:"notes,omitempty"`
	// Retrieved are the IDs of the memories in its prompt.
	Retrieved []string `json:"retrieved,omitempty"`
}

// Recall is what of its context an agent has drawn on, by ID.
type Recall struct {
	// Retrieved are the memories that reached it, and Cited those of them that it said it used.
	Retrieved []string `json:"retrieved,omitempty"`
	Cited     []string `json:"cited,omitempty"`
	// Used are the team's directives and records that it opened.
	Used []string `json:"used,omitempty"`
}

// Recollection is one memory, as it is shown to an agent.
type Recollection struct {
	ID string `json:"id"`
	// Kind is "accepted", "merged", "rejected", "requested", "approved", "corrected" or "vocabulary".
	Kind  string   `json:"kind"`
	Text  string   `json:"text"`
	Lane  string   `json:"lane"`
	Paths []string `json:"paths,omitempty"`
	// Day is the date on which its lane closed.
	Day string `json:"day"`
}

// DraftsDir is where decision drafts go.
const DraftsDir = ".adlc/drafts/"

// DraftsGlob matches the drafts, which travel with a change whatever its scope.
const DraftsGlob = DraftsDir + "{adr,pdr,chdr,cdr,evals}/*.md"

// DefaultSystemMap is where a hand-kept map of the system is looked for.
const DefaultSystemMap = ".lanekeeper/system.md"
