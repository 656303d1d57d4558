package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Local captures the checkout that dir is in, under its owner's configuration,
// and resolves ref to the base to judge it against. The index and new objects go
// to a temporary directory, which cleanup removes, so the checkout stays as it was.
func Local(ctx context.Context, dir, ref string) (repo *Repo, base, tree string, cleanup func(), err error) {
	own := &Repo{workTree: dir, env: os.Environ()}
	out, err := own.output(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-path", "index", "--git-path", "objects")
	paths := strings.Split(out, "\n")
	if err != nil || len(paths) != 3 {
		return nil, "", "", nil, fmt.Errorf("run this inside a git checkout, with git 2.31 or later: %w", err)
	}
	base, err = own.output(ctx, "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, "", "", nil, fmt.Errorf("%q is not a commit in this checkout: fetch it, or name another base: %w", ref, err)
	}

	scratch, err := os.MkdirTemp("", "lanekeeper-")
	if err != nil {
		return nil, "", "", nil, err
	}
	cleanup = func() { _ = os.RemoveAll(scratch) }
	index := filepath.Join(scratch, "index")
	repo = own.with([]string{
		"GIT_INDEX_FILE=" + index,
		"GIT_OBJECT_DIRECTORY=" + scratch,
		"GIT_ALTERNATE_OBJECT_DIRECTORIES=" + strconv.Quote(paths[2]), // unquoted, a colon would split it
	}, []string{"core.splitIndex=false", "core.ignoreStat=false"})
	repo.workTree, repo.index = paths[0], index
	if err = copyIndex(paths[1], index); err == nil || errors.Is(err, fs.ErrNotExist) {
		err = repo.unmark(ctx)
	}
	if err == nil {
		// Without this, files that were only touched would count against the limits.
		_, _ = repo.output(ctx, "update-index", "-q", "--unmerged", "--refresh")
		tree, err = repo.Capture(ctx)
	}
	if err != nil {
		cleanup()
		return nil, "", "", nil, err
	}
	return repo, base, tree, cleanup, nil
}

// unmark clears the marks that keep git from looking at a file. A skip-worktree
// file that is absent keeps its mark: a sparse checkout has not deleted it.
func (r *Repo) unmark(ctx context.Context) error {
	entries, err := r.fields(ctx, "ls-files", "-z", "-v")
	if err != nil {
		return err
	}
	var assumed, skipped []string
	for _, entry := range entries {
		// H is a plain entry and S a skip-worktree one. Lower case adds assume-unchanged.
		tag, path, _ := strings.Cut(entry, " ")
		if tag == "h" || tag == "s" {
			assumed = append(assumed, path)
		}
		if tag == "S" || tag == "s" {
			if _, err := os.Lstat(filepath.Join(r.workTree, path)); err == nil {
				skipped = append(skipped, path)
			}
		}
	}
	// One call changes only one kind of mark.
	if err := r.feed(ctx, assumed, "update-index", "--no-assume-unchanged"); err != nil {
		return err
	}
	return r.feed(ctx, skipped, "update-index", "--no-skip-worktree")
}

// Head opens the checkout that dir is in, under its owner's configuration, only to read its HEAD.
func Head(ctx context.Context, dir string) (repo *Repo, commit string, err error) {
	repo = &Repo{workTree: dir, env: os.Environ()}
	if commit, err = repo.output(ctx, "rev-parse", "--verify", "HEAD^{commit}"); err != nil {
		return nil, "", fmt.Errorf("%s is not a git checkout with a commit: %w", dir, err)
	}
	return repo, commit, nil
}
