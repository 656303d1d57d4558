package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// LocalCopy is a clean checkout of someone's work, in which commands can do as they like.
type LocalCopy struct {
	// Env is the process's environment, without what would lead git back to the clone, as a hook's does.
	Env []string
	// files watches the copy from the clone's git directory, which no command is told about.
	files *Repo
	tree  string
}

// Copy checks a tree out in an empty directory, under the owner's filters and line
// endings. As in a pod, it is a commit on the branch lane, which starts from the branch base.
func (c *LocalClone) Copy(ctx context.Context, dir, base, tree string) (*LocalCopy, error) {
	names, err := c.output(ctx, "rev-parse", "--local-env-vars")
	if err != nil {
		return nil, err
	}
	env := slices.DeleteFunc(os.Environ(), func(assignment string) bool {
		name, _, _ := strings.Cut(assignment, "=")
		return slices.Contains(strings.Fields(names), name)
	})
	made := &LocalCopy{Env: env, tree: tree}
	if made.files, err = c.export(ctx, c.own, c.top, dir, tree, env); err != nil {
		return nil, err
	}
	return made, c.lend(ctx, made, base)
}

// export also writes the submodules that the owner has checked out, from their own repositories.
func (c *LocalClone) export(ctx context.Context, repo *Repo, top, dir, tree string, env []string) (*Repo, error) {
	scratch, err := os.MkdirTemp(c.scratch, "copy")
	if err != nil {
		return nil, err
	}
	repo = repo.over(dir, filepath.Join(scratch, "index")).with(nil, []string{
		"core.sparseCheckout=false", "index.sparse=false", "core.splitIndex=false", "core.fsmonitor=false", "submodule.recurse=false",
	})
	if _, err := repo.output(ctx, "read-tree", tree); err != nil {
		return nil, err
	}
	if _, err := repo.output(ctx, "checkout-index", "--all", "--index"); err != nil {
		return nil, err
	}
	files, err := repo.Files(ctx, tree)
	for _, f := range files {
		if f.Mode != ModeSubmodule {
			continue
		}
		own := filepath.Join(top, f.Path)
		if _, err := os.Lstat(filepath.Join(own, ".git")); err != nil {
			continue
		}
		submodule := &Repo{env: append(slices.Clone(env), "GIT_DIR="+filepath.Join(own, ".git"))}
		if _, err := c.export(ctx, submodule, own, filepath.Join(dir, f.Path), f.ID, env); err != nil {
			return nil, fmt.Errorf("copying the submodule %q: %w", f.Path, err)
		}
	}
	return repo, err
}

// lend gives the copy a git directory that borrows the clone's objects, and has no remote to push to.
func (c *LocalClone) lend(ctx context.Context, to *LocalCopy, base string) error {
	commit, err := c.Commit(ctx, to.tree, base, "The working tree\n", time.Now())
	if err != nil {
		return err
	}
	refs, err := c.output(ctx, "for-each-ref", "--format=create %(refname) %(objectname)", "refs/tags", "refs/remotes")
	if err != nil {
		return err
	}
	lent := &Repo{workTree: to.files.workTree, env: to.Env, config: []string{"core.hooksPath=" + c.nowhere(), "core.fsync=none"}}
	if _, err := lent.output(ctx, "init", "--quiet", "--template=", "--initial-branch=lane", "--object-format="+objectFormat(base)); err != nil {
		return err
	}
	dir := filepath.Join(lent.workTree, ".git")
	if err := os.WriteFile(filepath.Join(dir, "objects", "info", "alternates"), []byte(c.scratch+"\n"+c.objects+"\n"), 0o600); err != nil {
		return err
	}
	if err := copyIndex(c.shallow, filepath.Join(dir, "shallow")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	refs = strings.TrimSpace(fmt.Sprintf("create refs/heads/base %s\ncreate refs/heads/lane %s\n%s", base, commit, refs)) + "\n"
	if err := lent.run(ctx, strings.NewReader(refs), nil, "update-ref", "--stdin"); err != nil {
		return err
	}
	return copyIndex(to.files.index, filepath.Join(dir, "index"))
}

// Altered lists the tracked files that are no longer those of the tree.
func (c *LocalCopy) Altered(ctx context.Context) ([]Change, error) {
	now, err := c.files.CaptureTracked(ctx)
	if err != nil {
		return nil, err
	}
	return c.files.Changes(ctx, c.tree, now)
}
