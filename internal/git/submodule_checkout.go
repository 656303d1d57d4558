package git

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// linksNote is a file that lists the submodules in the index.
const linksNote = "submodules.json"

func (r *Repo) noteLinks(links []Submodule) error {
	data, err := json.Marshal(links)
	return errors.Join(err, r.write(linksNote, string(data)))
}

func (r *Repo) links() (links []Submodule, err error) {
	data, err := os.ReadFile(r.path(linksNote))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &links)
	return links, err
}

// inside is a repository of our own for a submodule's directory. It reads no configuration from there.
func (r *Repo) inside(s Submodule) *Repo {
	inner := Open(Layout{
		Dir:     r.path(fmt.Sprintf("modules/%x", sha256.Sum256([]byte(s.Path)))),
		Objects: r.objects, WorkTree: filepath.Join(r.workTree, s.Path), Filter: r.filter,
	})
	inner.level = r.level + 1
	return inner
}

// LendSubmodules checks out those whose commits are here, each with a .git of its own. It follows Lend.
func (r *Repo) LendSubmodules(ctx context.Context) error {
	links, err := r.links()
	if err != nil || r.level == MaxNesting {
		return err
	}
	for _, s := range links {
		if !r.hasSubmodule(s.Commit) {
			continue
		}
		inner := r.inside(s)
		for _, step := range []func() error{
			func() error { return inner.init(ctx, s.Commit) },
			func() error { return inner.Checkout(ctx, s.Commit) },
			func() error { return inner.Lend(ctx, s.Commit, s.Commit) },
			func() error { return inner.LendSubmodules(ctx) },
			func() error {
				return r.lent().configure("[submodule]\n\tactive = " + quoteValue(":(literal)"+s.Path) + "\n")
			},
		} {
			if err := step(); err != nil {
				return fmt.Errorf("checking out the submodule %q: %w", s.Path, err)
			}
		}
	}
	return nil
}

// eachSubmodule visits those whose directories are not empty. Each comes with a
// repository whose index is its commit, or is empty if nobody has that commit.
func (r *Repo) eachSubmodule(ctx context.Context, links []Submodule, visit func(Submodule, *Repo) error) error {
	top, _ := filepath.EvalSymlinks(r.workTree)
	for _, s := range links {
		inner := r.inside(s)
		if dir, _ := filepath.EvalSymlinks(inner.workTree); r.level == MaxNesting || dir != filepath.Join(top, s.Path) {
			continue
		}
		if entries, _ := os.ReadDir(inner.workTree); len(entries) == 0 {
			continue
		}
		inner, err := inner.readyAt(ctx, s.Commit)
		if err == nil {
			err = visit(s, inner)
		}
		if err != nil {
			return fmt.Errorf("in the submodule %q: %w", s.Path, err)
		}
	}
	return nil
}

// readyAt keeps the index that LendSubmodules made, unless the submodule has moved since.
func (r *Repo) readyAt(ctx context.Context, commit string) (*Repo, error) {
	if cuts, _ := r.Cuts(); len(cuts) == 1 && cuts[0] == commit && r.hasSubmodule(commit) {
		return r, nil
	}
	if err := r.init(ctx, commit); err != nil {
		return nil, err
	}
	// Setup or the agent may have cloned it.
	if dir, err := r.output(ctx, "rev-parse", "--resolve-git-dir", filepath.Join(r.workTree, ".git")); err == nil {
		r = r.with([]string{"GIT_ALTERNATE_OBJECT_DIRECTORIES=" + strconv.Quote(filepath.Join(dir, "objects"))}, nil)
	}
	if _, err := r.Tree(ctx, commit); err != nil {
		return r, errors.Join(os.RemoveAll(r.index), r.noteLinks(nil))
	}
	if err := r.readTree(ctx, commit, func(string) {}); err != nil {
		return nil, err
	}
	return r, r.refresh(ctx)
}
