package forge

import "time"

// PullState is whether a pull request is still open.
type PullState string

// The states of a pull request.
const (
	Open   PullState = "Open"
	Merged PullState = "Merged"
	Closed PullState = "Closed"
)

// Snapshot is a pull request as the forge has it now.
type Snapshot struct {
	State PullState
	// Head is the commit that it proposes, or proposed when it was merged or closed. Base is its target branch.
	Head, Base string
	Draft      bool
	// MayConflict is set unless the forge has found that it merges cleanly. Only git can tell for certain.
	MayConflict bool
	// Behind is set if the forge refuses a merge until Head has the target's newest commit.
	Behind bool
	// Held says in a few words which of the forge's own rules stands in the way of a merge. It is
	// empty if none is known to. It is set even where the client's account could override that rule.
	Held string
	// MergeCommit and MergedBy are set once it is merged. After a rebase or a fast-forward, MergeCommit is the last commit.
	MergeCommit, MergedBy string
	// Queued is set while a merge queue has a commit of its own for it.
	Queued *Queued
	// Remarks are oldest first. They are read only while it is open.
	Remarks []Remark
	// Notes are for people. Each says in a sentence why remarks that might count are missing.
	Notes []string
}

// Queued is a merge queue's commit, which should be Head merged into Onto.
type Queued struct{ Commit, Onto string }

// RemarkKind is what a remark asks for.
type RemarkKind string

// The kinds of remark.
const (
	// Approval and Objection are a person's last word, if that has not been dismissed.
	Approval  RemarkKind = "Approval"
	Objection RemarkKind = "Objection"
	// Instruction is a comment that starts with Command.
	Instruction RemarkKind = "Instruction"
)

// Remark is a review or a command, by someone who may write to the repository and is not the client's
// own account. What anyone else wrote is never returned.
type Remark struct {
	// ID is unique in the pull request and lasts. Approving again gives another.
	ID    string
	Kind  RemarkKind
	Login string
	// Teams are those, of the ones that were asked about, that Login is in. They are read only for a review.
	Teams []string
	// Commit is the one that a review is for. It is empty if the forge cannot tell, and such an approval is worthless.
	Commit string
	Time   time.Time
	// Text is a review's summary, or what follows Command.
	Text string
	// Lines are an objection's comments on lines. An instruction that was written on a line has that, with no text.
	Lines []LineComment
	// Official is set if Gitea counts a review towards the target branch's rules.
	Official bool
}

// LineComment is about a place in the diff. Line is 0 for a whole file.
type LineComment struct {
	Path string
	Line int
	Text string
}
