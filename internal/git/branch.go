package git

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// ErrBranchMoved means that a branch is no longer where it was to be continued from.
var ErrBranchMoved = errors.New("the branch has moved or is gone")

// Continue moves a branch from its commit from to commit, and returns the branch's head.
// That is a fast-forward: commit is tree on parents, the first of which is from or follows it. Like Publish,
// it accepts a branch that already holds the same.
func (m Remote) Continue(ctx context.Context, r *Repo, branch, from, commit, tree string, parents ...string) (string, error) {
	return m.advance(ctx, r, branch, from, commit, tree, parents, ErrBranchMoved)
}

// Contains reports whether ancestor is commit, or is in its history.
func (r *Repo) Contains(ctx context.Context, commit, ancestor string) (bool, error) {
	if commit == ancestor {
		return true, nil
	}
	return r.ask(ctx, "merge-base", "--is-ancestor", ancestor, commit)
}

// HasMerges reports whether a commit's history has a merge that tip's lacks.
func (r *Repo) HasMerges(ctx context.Context, tip, commit string) (bool, error) {
	found, err := r.output(ctx, "rev-list", "--merges", "--max-count=1", commit, "^"+tip)
	return found != "", err
}

// MergeBases returns every commit that a merge of two histories would start from.
func (r *Repo) MergeBases(ctx context.Context, a, b string) ([]string, error) {
	out, err := r.output(ctx, "merge-base", "--all", a, b)
	if answeredNo(err) {
		return nil, nil
	}
	return strings.Fields(out), err
}

// WithTrailer finds the newest commit after one commit, and up to another, whose message
// has a line. The line must hold nothing that a regular expression reads. It is empty if there is none.
func (r *Repo) WithTrailer(ctx context.Context, after, tip, line string) (string, error) {
	return r.output(ctx, "rev-list", "--max-count=1", "--first-parent", "--ignore-missing", "--grep=^"+line+"$", tip, "^"+after)
}

// ErrBaseRewritten means that the branch which a change is for has dropped the change's base.
var ErrBaseRewritten = errors.New("the base is no longer in the branch's history, as after a force-push")

// Holds fetches as much of tip's history as it takes to tell whether base, which is here, is in it.
// A later push then knows that the host has base, and does not send its files again.
func (m Remote) Holds(ctx context.Context, r *Repo, tip, base string) (bool, error) {
	if tip == base {
		return true, nil
	}
	if err := r.mark(ctx, base); err != nil {
		return false, err
	}
	var before []string
	for depth := 16; ; depth *= 8 {
		if err := m.FetchDepth(ctx, r, depth, tip); err != nil {
			return false, err
		}
		if has, err := r.Contains(ctx, tip, base); err != nil || has {
			return has, err
		}
		cuts, err := r.Cuts()
		if err != nil || len(cuts) == 0 || slices.Equal(cuts, before) {
			return false, err // there is no more
		}
		before = cuts
	}
}
