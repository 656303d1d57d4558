package protocol

import (
	"time"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

// PullTask has a status pod read the lane's pull request, and bring it up to date.
type PullTask struct {
	Number int64  `json:"number"`
	Branch string `json:"branch"`
	// KeepStatus is set if the commit is known to have the verdict already.
	KeepStatus bool `json:"keepStatus,omitempty"`
	// Current is set if the commit holds the task's work, which is then held against the target branch.
	Current bool `json:"current,omitempty"`
	// Seen are the keys of the remarks that the verdict takes into account. A success
	// is given, and a merge made, only if the pull request has no news against them.
	Seen []string `json:"seen,omitempty"`
	// Since is when the lane was created. Earlier requests were made of another.
	Since time.Time `json:"since"`
	// Teams are those whose members hold a role.
	Teams   []string `json:"teams,omitempty"`
	Comment Comment  `json:"comment"`
	// Body is nil if the description is to stay as it is.
	Body *Body `json:"body,omitempty"`
	// Merge is how to merge, or empty for not at all.
	Merge string `json:"merge,omitempty"`
}

// Body is what a pull request's description is made of.
type Body struct {
	Revision string    `json:"revision"`
	Proposal Proposal  `json:"proposal"`
	Account  *Artifact `json:"account,omitempty"`
}

// Comment is what the lane's one comment on its pull request says.
type Comment struct {
	// Headline and Advice are Markdown of our own.
	Headline string `json:"headline"`
	Advice   string `json:"advice,omitempty"`
	// Question and Notes hold others' words.
	Question string   `json:"question,omitempty"`
	Notes    []string `json:"notes,omitempty"`
}

// Look is a pull request as a pod has read it.
type Look struct {
	State PullState `json:"state"`
	// Head is where its branch stands, or the commit that was merged.
	Head string `json:"head"`
	// Outdated is set if the work conflicts with its target branch, or if the forge demands that it be rebased.
	Outdated bool `json:"outdated,omitempty"`
	// Held says what on the forge stands in the way of a merge, if anything is known to. Of one that was merged, it says that this went into another branch.
	Held string `json:"held,omitempty"`
	// Queued is set if the task's merge has put it in a queue.
	Queued      bool   `json:"queued,omitempty"`
	MergeCommit string `json:"mergeCommit,omitempty"`
	MergedBy    string `json:"mergedBy,omitempty"`
	// Remarks are those of people who may write, oldest first.
	Remarks []Remark `json:"remarks,omitempty"`
	// Failed are the required builds that have failed on the task's commit.
	Failed []FailedBuild `json:"failed,omitempty"`
	// Notes say what the forge refused to be told.
	Notes []string `json:"notes,omitempty"`
}

// The kinds of remark.
const (
	Approval    = "Approval"
	Objection   = "Objection"
	Instruction = "Instruction"
)

// Remark is a review that stands, or a comment for the agent.
type Remark struct {
	ID    string   `json:"id"`
	Kind  string   `json:"kind"`
	Login string   `json:"login"`
	Teams []string `json:"teams,omitempty"`
	// Commit is the one that a review is for.
	Commit string    `json:"commit,omitempty"`
	Time   time.Time `json:"time"`
	// Note is redacted, and has at most MaxNoteSize. Text has all of a longer one. Neither is set for a remark that was Seen.
	Note string    `json:"note,omitempty"`
	Text *Artifact `json:"text,omitempty"`
}

// MaxNoteSize bounds the note of a decision, in bytes.
const MaxNoteSize = 2000

// Key changes with all that decides what a remark counts for. It starts with the first letter of its kind.
func (r Remark) Key() string {
	return r.Kind[:1] + digest.Hex(15, append([]string{r.ID, r.Login, r.Commit}, r.Teams...)...)
}

// FailedBuild is one of the repository's own checks.
type FailedBuild struct {
	Name string `json:"name"`
	// Detail is a redacted screen of what went wrong, and Log the end of the build's log, if the forge has it.
	Detail string    `json:"detail,omitempty"`
	Log    *Artifact `json:"log,omitempty"`
	// OnBase is set if it fails in the same way without the change.
	OnBase bool `json:"onBase,omitempty"`
}
