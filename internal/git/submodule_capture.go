package git

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SettleSubmodules looks inside the submodules of a captured tree. It returns the paths there that
// were written, which no tree can hold, and the tree without the moves to commits that were made
// here, which no host has. With untracked set, a new file is a write too.
func (r *Repo) SettleSubmodules(ctx context.Context, tree string, untracked bool) (settled string, writes []string, err error) {
	before, err := r.links()
	if err != nil {
		return "", nil, err
	}
	// A new submodule needs a line in .gitmodules.
	if _, absent := os.Lstat(filepath.Join(r.workTree, ".gitmodules")); absent != nil && len(before) == 0 {
		return tree, nil, nil
	}
	after, err := r.Submodules(ctx, tree, "")
	if err != nil {
		return "", nil, err
	}
	var undone []Change
	err = r.eachSubmodule(ctx, after, func(s Submodule, inner *Repo) error {
		var was Entry
		if i := slices.IndexFunc(before, func(old Submodule) bool { return old.Path == s.Path }); i >= 0 {
			was = Entry{Mode: ModeSubmodule, ID: before[i].Commit}
		}
		if was.ID != s.Commit {
			// For a commit that is only named, git fails, and all files there count as writes.
			switch committer, err := inner.output(ctx, "rev-list", "--no-commit-header", "--format=%ce", "--max-count=1", s.Commit); {
			case committer == agentEmail:
				undone, writes = append(undone, Change{Path: s.Path, Old: Entry{ID: s.Commit}, New: was}), append(writes, s.Path)
				return nil
			case err == nil && was.ID != "" && r.hasSubmodule(was.ID):
				if err := r.inside(s).keepBorrowed(ctx, inner, s.Commit); err != nil {
					return err
				}
			}
		}
		paths, err := inner.writes(ctx, untracked)
		for _, path := range paths {
			writes = append(writes, s.Path+"/"+path)
		}
		return err
	})
	if err == nil && len(undone) > 0 {
		tree, err = r.Overlay(ctx, tree, undone)
	}
	return tree, writes, err
}

// keepBorrowed copies a commit out of a submodule's own .git, so that checks get it too. Untrusted
// code may have filed anything there under any name, so each object is named anew by its content.
func (r *Repo) keepBorrowed(ctx context.Context, from *Repo, commit string) error {
	pack, w := io.Pipe()
	defer pack.Close()
	go func() {
		w.CloseWithError(from.run(ctx, strings.NewReader(commit+"\n"), w, "pack-objects", "--revs", "--quiet", "--stdout"))
	}()
	if err := r.run(ctx, pack, nil, "index-pack", "--stdin"); err != nil {
		return err
	}
	if _, err := r.output(ctx, "rev-list", "--objects", "--no-walk", "--quiet", commit); err != nil {
		return err
	}
	return r.KeepSubmodule(commit)
}

// writes lists where the working tree differs from the index.
func (r *Repo) writes(ctx context.Context, untracked bool) ([]string, error) {
	from, err := r.output(ctx, "write-tree")
	if err != nil {
		return nil, err
	}
	to, err := r.capture(ctx, untracked)
	if err != nil {
		return nil, err
	}
	to, paths, err := r.SettleSubmodules(ctx, to, untracked)
	if err != nil {
		return nil, err
	}
	changes, err := r.Changes(ctx, from, to)
	for _, c := range changes {
		paths = append(paths, c.Path)
	}
	return paths, err
}
