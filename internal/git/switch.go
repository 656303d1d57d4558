package git

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// ErrNoBase means that a person's clone lacks the commit that a change builds on.
var ErrNoBase = errors.New("this clone does not have the base commit")

// Receive stores a change's bundle in a person's clone, and gives its commit if
// that is exactly tree on top of base. It moves no ref.
func (r *Repo) Receive(ctx context.Context, bundle []byte, tree, base string) (commit string, err error) {
	r = r.with([]string{"GIT_NO_REPLACE_OBJECTS=1"}, nil)
	if _, err := r.Tree(ctx, base); err != nil {
		return "", fmt.Errorf("%w %s", ErrNoBase, base)
	}
	file, err := os.CreateTemp("", "lanekeeper-*.bundle") // older releases of git read no bundle from a pipe
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(bundle)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	// The clone's git-lfs could not fetch new content, which no host has yet.
	if r.objects, err = r.output(ctx, "rev-parse", "--path-format=absolute", "--git-path", "objects"); err != nil {
		return "", err
	}
	refs, err := r.unbundleWithLFS(ctx, file.Name())
	if err != nil {
		return "", err
	}
	commit = refs[workRef]
	switch holds, err := r.Holds(ctx, commit, tree, base); {
	case err != nil:
		return "", err
	case !holds:
		return "", fmt.Errorf("the stored change is not tree %s on base %s, so it is not the lane's revision: tell the cluster's administrator", tree, base)
	}
	return commit, nil
}

// Switch points a branch of a person's clone at a commit and checks it out. It
// loses no work: it moves an existing branch only from where it last put it.
func (r *Repo) Switch(ctx context.Context, branch, commit string) error {
	// Hooks often live in the tree, where the change may have written them.
	r = r.with([]string{"GIT_NO_REPLACE_OBJECTS=1"}, []string{"core.hooksPath=" + os.DevNull, "core.fsmonitor=false"})
	if name, err := r.output(ctx, "check-ref-format", "--branch", branch); err != nil || name != branch {
		return fmt.Errorf("%q cannot be the name of a branch: choose another", branch)
	}
	mark := "branch." + branch + ".lanekeeperCommit"
	if tip, err := r.output(ctx, "rev-parse", "--verify", "--quiet", "refs/heads/"+branch); err == nil && tip != commit {
		if left, _ := r.output(ctx, "config", "--get", mark); left != tip { // an absent mark matches no tip
			return fmt.Errorf("branch %s has commits of its own: choose another branch, or delete that one", branch)
		}
	}
	switch edits, err := r.output(ctx, "status", "--porcelain", "--untracked-files=no", "--ignore-submodules"); {
	case err != nil:
		return err
	case edits != "":
		return errors.New("the clone has uncommitted changes, which would mix with the revision: commit or stash them")
	}
	if _, err := r.output(ctx, "switch", "--quiet", "--no-overwrite-ignore", "--no-recurse-submodules", "--force-create", branch, commit); err != nil {
		return err
	}
	return r.run(ctx, nil, nil, "config", mark, commit)
}
