package forge

import (
	"context"
	"fmt"
)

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
	// snapshot returns every account's remarks, for Client.Read to sift. An Instruction's Text is the whole
	// comment, which need not be a command. A review that was dismissed is left out, with its author's earlier ones.
	snapshot(ctx context.Context, number int) (Snapshot, error)
	// self is the login of the client's own account.
	self(ctx context.Context) (string, error)
	// mayWrite and inTeam are false, with no error, for an account that is unknown. They may be unsure.
	mayWrite(ctx context.Context, login string) (bool, error)
	inTeam(ctx context.Context, team, login string) (bool, error)
	// builds leaves out StatusContext. A required one that has not reported is Pending.
	builds(ctx context.Context, commit, target string) ([]Build, error)
	// buildLog returns at most the last limit bytes. It is empty, with no error, if the forge does not have the log.
	buildLog(ctx context.Context, build Build, limit int) ([]byte, error)
	// comments lists those of the conversation. writeComment adds one if id is 0, in a single try.
	comments(ctx context.Context, number int) ([]comment, error)
	writeComment(ctx context.Context, number int, id int64, body string) error
	setBody(ctx context.Context, number int, body string) error
	// merge merges, or joins the merge queue, only while the pull request is at head.
	merge(ctx context.Context, number int, head string, method MergeMethod) error
	// glancer returns a function for Watch.Glance. It may keep what makes the next call cheap.
	glancer() func(ctx context.Context, numbers []int) (map[int]Glance, error)
}

// Builds lists the builds of a commit, as the rules of the branch target see them.
func (c *Client) Builds(ctx context.Context, commit, target string) ([]Build, error) {
	return c.dialect.builds(ctx, commit, target)
}

// BuildLog returns the end of a build's log. It is empty if the forge does not have the log, or will not show it.
func (c *Client) BuildLog(ctx context.Context, build Build, limit int) ([]byte, error) {
	return c.dialect.buildLog(ctx, build, limit)
}

// Merge merges a pull request, or puts it in the merge queue, only if it is at head. It is safe to repeat.
func (c *Client) Merge(ctx context.Context, number int, head string, method MergeMethod) error {
	// A forge that is given no head merges any.
	if !commitID.MatchString(head) {
		return &lasting{ErrRefused, fmt.Sprintf("%q is not a whole commit ID", head)}
	}
	return c.dialect.merge(ctx, number, head, method)
}
