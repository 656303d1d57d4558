package match

import (
	"context"
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/git"
)

// Likeness is how near a change is to a record's.
type Likeness int

const (
	// Different is other work.
	Different Likeness = iota
	// Related comes from the recorded change, but cannot be shown to be no more than that.
	Related
	// Same is the recorded patch, on the recorded base or a newer one.
	Same
)

// Result is a likeness, and a sentence without a full stop that says why.
type Result struct {
	Likeness Likeness
	Why      string
}

func result(l Likeness, format string, args ...any) Result {
	return Result{l, fmt.Sprintf(format, args...)}
}

// Exactly takes only the recorded commit, or the recorded tree on the recorded base.
func (c *Change) Exactly(r *audit.Record) Result {
	s, tip := r.Source, c.Tip
	switch {
	case tip.Tree != s.Tree:
		return result(Different, "commit %s has the tree %s, and the record is of the tree %s", tip.ID, tip.Tree, s.Tree)
	case c.named && c.starts[0].ID != s.Base, !c.named && tip.ID != s.Commit && (len(tip.Parents) == 0 || tip.Parents[0] != s.Base):
		return result(Different, "commit %s has the recorded tree, but on another base than %s", tip.ID, s.Base)
	}
	return result(Same, "commit %s is the recorded tree %s on the recorded base %s", tip.ID, s.Tree, s.Base)
}

// Compare also takes the same patch on a newer base. It needs the recorded base in the clone, and neither the
// recorded commit nor its tree, which are gone once a squashed branch is deleted.
func (c *Change) Compare(ctx context.Context, r *audit.Record) (Result, error) {
	exact := c.Exactly(r)
	if exact.Likeness == Same || len(c.Tip.Parents) == 0 || r.Source.Tree == "" {
		return exact, nil
	}
	if err := c.load(ctx); err != nil {
		return Result{}, err
	}
	if len(c.starts) == 0 {
		return c.offBase(r)
	}
	nearest := result(Different, "%s; nor is its patch the recorded one", exact.Why)
	for i, start := range c.starts {
		newer, err := c.holds(ctx, start, r.Source.Base)
		if err != nil {
			return Result{}, err
		}
		if !newer {
			if i == 0 {
				return c.offBase(r)
			}
			break
		}
		tree, same, err := c.carry(ctx, start.ID, c.Tip.Tree, r.Source.Base)
		switch {
		case err != nil:
			return Result{}, err
		case tree != r.Source.Tree:
		case same:
			return c.samePatch(ctx, r, i)
		case nearest.Likeness == Different: // what it undoes may be the lane's own commit before it
			nearest = result(Related, "%s holds the recorded change, but its patch is another: the lines around the change differ, "+
				"or it undoes something that came after the recorded base %s", c.span(i), r.Source.Base)
		}
	}
	return nearest, nil
}

func (c *Change) offBase(r *audit.Record) (Result, error) {
	if c.shallow {
		return Result{}, fmt.Errorf("this clone is shallow, and does not show whether commit %s comes after the recorded base %s: run `git fetch --unshallow`", c.Tip.ID, r.Source.Base)
	}
	return result(Different, "commit %s is on another base than the recorded %s, and not on a newer one", c.Tip.ID, r.Source.Base), nil
}

// holds reports whether a commit is the base or newer. The base of a lane with dependencies may itself have
// been squashed, and then it is enough that merging it would add nothing.
func (c *Change) holds(ctx context.Context, commit git.CommitObject, base string) (bool, error) {
	if here, err := c.repo.HasObject(ctx, base); err != nil || !here {
		return false, err
	}
	switch shared, err := c.repo.MergeBase(ctx, commit.ID, base); {
	case errors.Is(err, git.ErrUnrelated):
		return false, nil
	case err != nil || shared == base || shared == commit.ID:
		return shared == base, err
	}
	tree, conflicts, err := c.repo.Merge(ctx, commit.ID, base)
	return len(conflicts) == 0 && tree == commit.Tree, lacking(err)
}

// carry takes a change back to a base, and gives no tree if it conflicts there. The tree shows that each
// hunk is in its place, which a patch's digest cannot. The digest shows that the merge dropped nothing.
func (c *Change) carry(ctx context.Context, from, to, base string) (tree string, samePatch bool, err error) {
	tree, conflicts, err := c.repo.Replay(ctx, from, to, base)
	if err != nil || len(conflicts) > 0 {
		return "", false, lacking(err)
	}
	here, err := c.repo.PatchDigest(ctx, from, to)
	if err != nil {
		return "", false, lacking(err)
	}
	there, err := c.repo.PatchDigest(ctx, base, tree)
	return tree, here == there, lacking(err)
}

func lacking(err error) error {
	if err != nil {
		return fmt.Errorf("comparing patches takes git 2.38 or later, and a clone made without --filter: %w", err)
	}
	return nil
}

// samePatch judges a change whose patch from starts[i] is the recorded one.
func (c *Change) samePatch(ctx context.Context, r *audit.Record, i int) (Result, error) {
	start := c.starts[i].ID
	switch stranger, err := c.stranger(ctx, r, i); {
	case err != nil:
		return Result{}, err
	case stranger != "":
		return result(Related, "%s has the recorded patch, but nothing shows that %s in it is the lane's, and not someone's work that a later commit undoes: "+
			"fetch the recorded commit %s, or give `audit verify` that range as --commit", c.span(i), stranger, r.Source.Commit), nil
	case start == r.Source.Base:
		return result(Same, "%s makes the recorded tree %s on the recorded base %s", c.span(i), r.Source.Tree, start), nil
	}
	return result(Same, "%s has the recorded patch on the newer base %s. The checks ran on the older base %s, and not on this tree", c.span(i), start, r.Source.Base), nil
}

func (c *Change) span(i int) string {
	if i == 0 && !c.named {
		return "commit " + c.Tip.ID
	}
	return "the range " + c.starts[i].ID + ".." + c.Tip.ID
}
