package feedback

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The warden's routes. Both sides are the same program, so there are no versions.
const (
	askPath    = "/coach/ask"
	donePath   = "/coach/done"
	verifyPath = "/coach/verify"
	termsPath  = "/coach/terms"
)

// Bounds on a question. The sandbox's side leaves out what is past them.
const (
	// maxItems bounds the files, and the installs.
	maxItems    = 1000
	maxNameSize = 4096
	// maxManifestBytes bounds the contents of all manifests together.
	maxManifestBytes = 8 << 20
	maxQuestionSize  = 20 << 20
)

// question is a Call, with all that had to be read from the checkout.
type question struct {
	Files    []file    `json:"files,omitempty"`
	Installs []install `json:"installs,omitempty"`
	// Draft is set while no file is marked as ignored, which takes a git process.
	// Most calls are allowed either way. Where the marks could lift a denial, the answer is Again.
	Draft bool `json:"draft,omitempty"`
}

// action is what a call does to a path.
type action string

const (
	// actionWrite leaves content that is known.
	actionWrite action = "write"
	// actionRewrite leaves content that cannot be told beforehand.
	actionRewrite action = "rewrite"
	// actionDelete removes a file, or a directory with all that is in it.
	actionDelete action = "delete"
)

type file struct {
	// Path is from the repository's root, and has no links in it.
	Path   string `json:"path"`
	Action action `json:"action"`
	// Blob names the new content of a write, and the present content, if any, of a rewrite.
	Blob    blobID `json:"blob,omitzero"`
	Ignored bool   `json:"ignored,omitempty"`
	// Before and After are the contents of a manifest that is written.
	Before []byte `json:"before,omitempty"`
	After  []byte `json:"after,omitempty"`
}

// blobID is git's name for some content, under both of its hash functions.
type blobID struct {
	SHA1   string `json:"sha1"`
	SHA256 string `json:"sha256"`
}

// like returns the name that has the form of another object's.
func (b blobID) like(object string) string {
	if len(object) == len(b.SHA256) {
		return b.SHA256
	}
	return b.SHA1
}

type install struct {
	Dir       string                 `json:"dir"`
	Ecosystem dependencies.Ecosystem `json:"ecosystem"`
	Name      string                 `json:"name"`
}

func decodeQuestion(body []byte) (question, error) {
	// Each item takes far more memory than its shortest spelling, so they are counted first.
	// A comma in a name counts too, which is why there is so much room.
	if bytes.Count(body, []byte(",")) > 100*maxItems {
		return question{}, fmt.Errorf("it names more than %d files or packages", maxItems)
	}
	var q question
	if err := json.Unmarshal(body, &q); err != nil {
		return question{}, err
	}
	if len(q.Files) > maxItems || len(q.Installs) > maxItems {
		return question{}, fmt.Errorf("it names more than %d files or packages", maxItems)
	}
	for _, f := range q.Files {
		if !inRepository(f.Path) {
			return question{}, fmt.Errorf("%.100q is not a clean path in the repository", f.Path)
		}
	}
	for _, i := range q.Installs {
		if !inRepository(i.Dir) || len(i.Name) > maxNameSize {
			return question{}, fmt.Errorf("%.100q in %.100q is not a package in the repository", i.Name, i.Dir)
		}
	}
	return q, nil
}

func inRepository(name string) bool {
	return len(name) <= maxNameSize && filepath.IsLocal(name) && path.Clean(name) == name
}

// answer is the warden's. Text is for the agent to read.
type answer struct {
	// Again asks for a question that is no draft.
	Again bool   `json:"again,omitempty"`
	OK    bool   `json:"ok"`
	Text  string `json:"text,omitempty"`
}

func (a answer) objection() string {
	if a.OK {
		return ""
	}
	return a.Text
}

// terms are what the sandbox's side judges the whole tree by.
type terms struct {
	Base      string             `json:"base"`
	Rules     policy.Rules       `json:"rules"`
	Scope     []string           `json:"scope,omitempty"`
	Selection protocol.Selection `json:"selection"`
	// Order is set while the warden waits for a trial.
	Order *trialOrder `json:"order,omitempty"`
}

// judgement is what it found.
type judgement struct {
	// Unjudged is why this image or checkout allows no judgement.
	Unjudged string `json:"unjudged,omitempty"`
	// Uncaptured is why the files cannot become a revision.
	Uncaptured string `json:"uncaptured,omitempty"`
	Changes    int    `json:"changes"`
	Violations int    `json:"violations"`
	Detail     string `json:"detail,omitempty"`

	// Tree is set if the fields below are, which come from judge.Bar.
	Tree   string      `json:"tree,omitempty"`
	Moved  []bar.Moved `json:"moved,omitempty"`
	Trials []string    `json:"trials,omitempty"`
	// KnownRunners names the checks whose test runner is known.
	KnownRunners []string `json:"knownRunners,omitempty"`
}

// trialOrder asks for the trials of one check.
type trialOrder struct {
	pass
	// Before are the checks that it needs.
	Before []protocol.ResolvedCommand `json:"before,omitempty"`
	// CopyWorks is set once the check has passed in a copy of the checkout.
	CopyWorks bool `json:"copyWorks,omitempty"`
}

// trialResult is what they showed of Tree.
type trialResult struct {
	Tree      string      `json:"tree"`
	Moved     []bar.Moved `json:"moved,omitempty"`
	CopyWorks bool        `json:"copyWorks,omitempty"`
	Untried   bool        `json:"-"`
}
