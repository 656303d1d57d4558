package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// ErrUnrelated means that two commits share no history.
var ErrUnrelated = errors.New("the commits share no history")

// MergeBase returns the commit at which two histories parted.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	base, err := r.output(ctx, "merge-base", a, b)
	if answeredNo(err) {
		return "", ErrUnrelated
	}
	return base, err
}

// Independent leaves out the commits that another one already holds.
func (r *Repo) Independent(ctx context.Context, commits []string) ([]string, error) {
	out, err := r.output(ctx, append([]string{"merge-base", "--independent"}, commits...)...)
	return slices.Sorted(strings.FieldsSeq(out)), err
}

// Merge merges two commits, with no working tree. The files in conflicts are in
// the tree with git's markers.
func (r *Repo) Merge(ctx context.Context, ours, theirs string) (tree string, conflicts []string, err error) {
	out, err := r.output(ctx, "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs)
	fields := strings.FieldsFunc(out, func(c rune) bool { return c == 0 })
	if len(fields) == 0 || err != nil && !answeredNo(err) {
		return "", nil, fmt.Errorf("merging: %w", err)
	}
	return fields[0], fields[1:], nil
}

// Replay carries the change from one base to tree over to another base, whatever
// the history between the two.
func (r *Repo) Replay(ctx context.Context, from, tree, onto string) (string, []string, error) {
	const newBase, work = "refs/heads/base", "refs/heads/your-change" // conflict markers show these names
	for ref, content := range map[string]string{newBase: onto + "^{tree}", work: tree} {
		commit, err := r.Commit(ctx, content, from, ref, time.Unix(0, 0))
		if err != nil {
			return "", nil, err
		}
		if _, err := r.output(ctx, "update-ref", ref, commit); err != nil {
			return "", nil, err
		}
	}
	return r.Merge(ctx, filepath.Base(newBase), filepath.Base(work))
}

// answeredNo reports whether git exited with status 1, which some commands use for an answer.
func answeredNo(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}
