package git

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// Merged reports whether tip has taken in a commit's work: by a merge, a squash or a rebase, whatever has
// become of it since. trailer starts a line of the commit's message that is unique to that work.
func (r *Repo) Merged(ctx context.Context, tip, commit, trailer string) (bool, error) {
	if has, err := r.Contains(ctx, tip, commit); err != nil || has {
		return has, err
	}
	if quoted, err := r.quotes(ctx, tip, commit, trailer); err != nil || quoted {
		return quoted, err
	}
	// The message was rewritten, so look for a commit to which the work would add nothing.
	base, err := r.MergeBase(ctx, tip, commit)
	if errors.Is(err, ErrUnrelated) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	changes, err := r.Changes(ctx, base, commit)
	if err != nil {
		return false, err
	}
	const maxPaths, maxTries = 200, 64
	args := []string{"rev-list", "--first-parent", "--reverse", tip, "^" + commit, "--"}
	for _, c := range changes[:min(len(changes), maxPaths)] {
		args = append(args, ":(literal)"+c.Path)
	}
	out, err := r.output(ctx, args...)
	if err != nil {
		return false, err
	}
	touching := strings.Fields(out)
	for _, candidate := range append(touching[:min(len(touching), maxTries)], tip) {
		merged, conflicts, err := r.Merge(ctx, candidate, commit)
		if err != nil {
			return false, err
		}
		if tree, err := r.Tree(ctx, candidate); err != nil || tree == merged && len(conflicts) == 0 {
			return err == nil, err
		}
	}
	return false, nil
}

// quotes reports whether a message in tip's history has commit's trailer, as that of a squash or a rebase usually does.
func (r *Repo) quotes(ctx context.Context, tip, commit, trailer string) (bool, error) {
	message, err := r.output(ctx, "rev-list", "--max-count=1", "--format=%B", commit)
	for _, line := range slices.Backward(strings.Split(message, "\n")) {
		if strings.HasPrefix(line, trailer) {
			found, err := r.output(ctx, "rev-list", "--max-count=1", "--fixed-strings", "--grep="+line, tip, "^"+commit)
			return found != "", err
		}
	}
	return false, err
}
