package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// LocalClone is someone's own repository, read under their configuration. Every
// index and new object goes to a temporary directory, so the clone stays as it was.
type LocalClone struct {
	// Repo reads objects. As in a pod, no .gitattributes has a say in what it finds.
	*Repo
	own                                   *Repo
	dir, index, objects, shallow, scratch string
	// top is empty in a bare repository.
	top string
}

// OpenLocal opens the repository that dir is in. The caller must close it.
func OpenLocal(ctx context.Context, dir string) (*LocalClone, error) {
	own := &Repo{workTree: dir, env: os.Environ()}
	out, err := own.output(ctx, "rev-parse", "--path-format=absolute", "--git-dir", "--git-path", "index", "--git-path", "objects", "--git-path", "shallow")
	paths := strings.Split(out, "\n")
	if err != nil || len(paths) != 4 {
		return nil, fmt.Errorf("run this inside a git checkout, with git 2.31 or later: %w", err)
	}
	c := &LocalClone{dir: paths[0], index: paths[1], objects: paths[2], shallow: paths[3]}
	c.top, _ = own.output(ctx, "rev-parse", "--show-toplevel") // it fails in a bare repository
	if c.scratch, err = os.MkdirTemp("", "lanekeeper-"); err != nil {
		return nil, err
	}
	c.own = own.with([]string{
		"GIT_DIR=" + c.dir,
		"GIT_OBJECT_DIRECTORY=" + c.scratch,
		"GIT_ALTERNATE_OBJECT_DIRECTORIES=" + strconv.Quote(c.objects), // unquoted, a colon would split it
		"GIT_NO_REPLACE_OBJECTS=1",
	}, []string{"core.splitIndex=false", "core.ignoreStat=false"})
	c.Repo = c.own.over(c.scratch, c.nowhere()).with(nil, []string{"core.attributesFile=" + c.nowhere(), "core.fsmonitor=false"})
	return c, nil
}

// nowhere is a path at which there is nothing.
func (c *LocalClone) nowhere() string { return filepath.Join(c.scratch, "nowhere") }

// over returns the same repository with another working tree and index.
func (r *Repo) over(workTree, index string) *Repo {
	r = r.with([]string{"GIT_WORK_TREE=" + workTree, "GIT_INDEX_FILE=" + index}, nil)
	r.workTree, r.index = workTree, index
	return r
}

// Top is the root of the working tree.
func (c *LocalClone) Top() string { return c.top }

// Close removes what was made.
func (c *LocalClone) Close() { _ = os.RemoveAll(c.scratch) }

// Find returns the commit that ref names.
func (c *LocalClone) Find(ctx context.Context, ref string) (string, error) {
	commit, err := c.output(ctx, "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q is not a commit in this checkout: fetch it, or name another base: %w", ref, err)
	}
	return commit, nil
}

// Work captures the working tree, and returns its tree.
func (c *LocalClone) Work(ctx context.Context) (string, error) {
	if c.top == "" {
		return "", errors.New("run this inside a git checkout: there is no working tree here")
	}
	repo := c.own.over(c.top, filepath.Join(c.scratch, "index"))
	if err := copyIndex(c.index, repo.index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if err := repo.unmark(ctx); err != nil {
		return "", err
	}
	// Without this, files that were only touched would count against the limits.
	_, _ = repo.output(ctx, "update-index", "-q", "--unmerged", "--refresh")
	return repo.Capture(ctx)
}

// Local captures the checkout that dir is in, and resolves ref to the base to judge it against.
func Local(ctx context.Context, dir, ref string) (repo *Repo, base, tree string, cleanup func(), err error) {
	c, err := OpenLocal(ctx, dir)
	if err != nil {
		return nil, "", "", nil, err
	}
	if base, err = c.Find(ctx, ref); err == nil {
		tree, err = c.Work(ctx)
	}
	if err != nil {
		c.Close()
		return nil, "", "", nil, err
	}
	return c.Repo, base, tree, c.Close, nil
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

// Origin returns the address of the remote origin, or of the only remote. It may hold a password.
func (r *Repo) Origin(ctx context.Context) (string, error) {
	out, err := r.output(ctx, "remote")
	if err != nil {
		return "", err
	}
	name := "origin"
	if names := strings.Fields(out); len(names) == 1 {
		name = names[0]
	} else if !slices.Contains(names, name) {
		return "", errors.New("this checkout has no remote called origin")
	}
	return r.output(ctx, "remote", "get-url", "--", name)
}
