// Package match tells whether a commit in someone's clone is the change that a record is of, also after a
// squash, a merge or a rebase. It goes by the record and git's objects, and never by a commit's message.
package match

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
)

// MaxCommits is how many commits in a row are tried as one change, unless a range is named.
const MaxCommits = 32

// Change is a commit in a clone, and the commits before it that may be part of the same work.
type Change struct {
	Tip git.CommitObject
	dir string
	// starts are where the work may start from, nearest first.
	starts []git.CommitObject
	// named is set if the user said where it starts.
	named   bool
	shallow bool
	repo    *git.Repo
	local   *git.LocalClone
	// unloaded is why load failed.
	unloaded error
}

// Open takes a commit as git names it, or a range START..COMMIT. The caller must close the change.
func Open(ctx context.Context, dir, ref string) (c *Change, err error) {
	start, tip, named := strings.Cut(ref, "..")
	if !named {
		tip = ref
	}
	c = &Change{dir: dir, named: named}
	if c.Tip, err = git.ReadCommit(ctx, dir, tip); err == nil && named {
		err = c.startAt(ctx, start)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close removes what was made outside the clone.
func (c *Change) Close() {
	if c.local != nil {
		c.local.Close()
	}
}

// load reads the history. An exact match needs none, and so works with any git and any clone.
func (c *Change) load(ctx context.Context) (err error) {
	if c.local != nil {
		return c.unloaded
	}
	defer func() { c.unloaded = err }()
	if c.local, err = git.OpenLocal(ctx, c.dir); err != nil {
		return err
	}
	if c.repo, err = c.local.Hermetic(ctx, c.Tip.ID); err != nil {
		return err
	}
	cuts, err := c.repo.Cuts()
	if c.shallow = len(cuts) > 0; err != nil || c.named {
		return err
	}
	return c.walk(ctx, cuts)
}

func (c *Change) startAt(ctx context.Context, ref string) error {
	start, err := git.ReadCommit(ctx, c.dir, ref)
	if err == nil {
		err = c.load(ctx)
	}
	if err != nil {
		return err
	}
	c.starts = []git.CommitObject{start}
	before, err := c.repo.Contains(ctx, c.Tip.ID, start.ID)
	if err == nil && !before {
		return fmt.Errorf("%q is not an ancestor of commit %s in this clone, so they make no range", ref, c.Tip.ID)
	}
	return err
}

// walk follows first parents. A merge stands alone, since a rebase leaves none, and so does an empty commit.
func (c *Change) walk(ctx context.Context, cuts []string) error {
	for at := c.Tip; len(c.starts) < MaxCommits && len(at.Parents) > 0 && !slices.Contains(cuts, at.ID); {
		parent, err := c.repo.ReadCommit(ctx, at.Parents[0])
		if err != nil {
			return err
		}
		c.starts = append(c.starts, parent)
		if len(at.Parents) > 1 || len(parent.Parents) > 1 || parent.Tree == c.Tip.Tree {
			break
		}
		at = parent
	}
	return nil
}
