package forge

import (
	"context"
	"errors"
	"time"
)

// Command starts a comment that is meant for the agent.
const Command = "/lane"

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
}

// LineComment is about a place in the diff. Line is 0 for a whole file.
type LineComment struct {
	Path string
	Line int
	Text string
}

// Build is the newest result of one of the repository's own checks on a commit.
type Build struct {
	Name  string
	State State
	// URL is its page, and Summary the little that the forge says of it.
	URL, Summary string
	// Required is set if the target branch's rules ask for it.
	Required bool
	// job finds its log.
	job string
}

// MergeMethod is Merge, Squash or Rebase.
type MergeMethod string

// NotMerged is the error for a merge that the forge's rules, or a new commit, stand in the way of. Its text says why.
type NotMerged string

func (n NotMerged) Error() string { return string(n) }

// follower is the part of a dialect that stays with a pull request.
type follower interface {
	// snapshot returns every account's remarks, and all reviews that were not dismissed. Client.Read sifts them.
	snapshot(ctx context.Context, number int) (Snapshot, error)
	// self is the login of the client's own account.
	self(ctx context.Context) (string, error)
	// mayWrite and inTeam are false, with no error, for an account that is unknown.
	mayWrite(ctx context.Context, login string) (bool, error)
	inTeam(ctx context.Context, team, login string) (bool, error)
	// builds leaves out StatusContext. A required one that has not reported is Pending.
	builds(ctx context.Context, commit, target string) ([]Build, error)
	// buildLog returns at most the last limit bytes. It is empty, with no error, if the forge does not have the log.
	buildLog(ctx context.Context, build Build, limit int) ([]byte, error)
	// comments lists those of the conversation. writeComment adds one if id is 0.
	comments(ctx context.Context, number int) ([]comment, error)
	writeComment(ctx context.Context, number int, id int64, body string) error
	setBody(ctx context.Context, number int, body string) error
	// merge merges, or joins the merge queue, only while the pull request is at head.
	merge(ctx context.Context, number int, head string, method MergeMethod) error
	// glancer returns a function for Watch.Glance. It may keep what makes the next call cheap.
	glancer() func(ctx context.Context, numbers []int) (map[int]Glance, error)
}

type comment struct {
	id          int64
	login, body string
}

// Glance is a cheap sign of whether a pull request has changed. Nothing may rest on it but the choice to read it.
type Glance struct {
	// Mark changes with the pull request's state, head, reviews, comments, finished builds, conflicts, need of a
	// rebase and place in a merge queue. It depends on nothing else, such as when or by which process it was taken.
	Mark string
	// Ended is set if it is no longer open.
	Ended bool
}

// Watch glances at some of one repository's pull requests, again and again. It is not safe for concurrent use.
type Watch struct {
	Glance func(ctx context.Context, numbers []int) (map[int]Glance, error)
}

// Watch starts with nothing known.
func (c *Client) Watch() Watch { return Watch{c.dialect.(follower).glancer()} }

// Read reads a pull request, and finds out which of some teams each reviewer is in.
func (c *Client) Read(ctx context.Context, number int, teams []string) (Snapshot, error) {
	return Snapshot{}, errors.ErrUnsupported
}

// Builds lists the builds of a commit, as the rules of the branch target see them.
func (c *Client) Builds(ctx context.Context, commit, target string) ([]Build, error) {
	return c.dialect.(follower).builds(ctx, commit, target)
}

// BuildLog returns the end of a build's log. It is empty if the forge does not have the log.
func (c *Client) BuildLog(ctx context.Context, build Build, limit int) ([]byte, error) {
	return c.dialect.(follower).buildLog(ctx, build, limit)
}

// KeepComment makes the client's one status comment on a pull request say this. It writes only if that changes it.
func (c *Client) KeepComment(ctx context.Context, number int, body string) error {
	return errors.ErrUnsupported
}

// SetBody replaces a pull request's description, and nothing else.
func (c *Client) SetBody(ctx context.Context, number int, body string) error {
	return errors.ErrUnsupported
}

// Merge merges a pull request, or puts it in the merge queue, only if it is at head. It is safe to repeat.
func (c *Client) Merge(ctx context.Context, number int, head string, method MergeMethod) error {
	return c.dialect.(follower).merge(ctx, number, head, method)
}
