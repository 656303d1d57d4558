package git

import (
	"context"
	"errors"
	"strings"
)

// ErrBranchMoved means that a branch is no longer where it was to be continued from.
var ErrBranchMoved = errors.New("the branch has moved or is gone")

// Continue moves a branch from its commit from to commit, and returns the branch's head.
// That is a fast-forward: commit is tree on from and any more parents. Like Publish,
// it accepts a branch that already holds the same.
func (m Remote) Continue(ctx context.Context, r *Repo, branch, commit, tree, from string, moreParents ...string) (string, error) {
	return m.advance(ctx, r, branch, from, commit, tree, append([]string{from}, moreParents...), ErrBranchMoved)
}

// Contains reports whether ancestor is commit, or is in its history.
func (r *Repo) Contains(ctx context.Context, commit, ancestor string) (bool, error) {
	if commit == ancestor {
		return true, nil
	}
	return r.ask(ctx, "merge-base", "--is-ancestor", ancestor, commit)
}

// MergeBases returns every commit that a merge of two histories would start from.
func (r *Repo) MergeBases(ctx context.Context, a, b string) ([]string, error) {
	out, err := r.output(ctx, "merge-base", "--all", a, b)
	if answeredNo(err) {
		return nil, nil
	}
	return strings.Fields(out), err
}
