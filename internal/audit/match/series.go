package match

import (
	"context"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
)

// stranger returns a commit between starts[i] and the tip that is not known to be the lane's. Without this, a
// squash that also reverts the commit before it would pass, since the two together have the recorded patch.
func (c *Change) stranger(ctx context.Context, r *audit.Record, i int) (string, error) {
	if i == 0 {
		return "", nil
	}
	published, err := c.publishedPatches(ctx, r.Source)
	if err != nil {
		return "", err
	}
	for _, commit := range c.starts[:i] {
		patch, err := c.repo.PatchDigest(ctx, commit.Parents[0], commit.ID)
		if err != nil {
			return "", err
		}
		if published[patch] {
			continue
		}
		if known, err := c.isRevision(ctx, r, c.starts[i].ID, commit); err != nil || !known {
			return commit.ID, err
		}
	}
	return "", nil
}

// publishedPatches are those of the commits that lead up to the recorded one, if the clone has it.
func (c *Change) publishedPatches(ctx context.Context, s audit.Source) (map[string]bool, error) {
	if s.Commit == "" {
		return nil, nil
	}
	if here, err := c.repo.HasObject(ctx, s.Commit); err != nil || !here {
		return nil, err
	}
	commits, err := c.repo.OwnCommits(ctx, s.Base, s.Commit, 2*MaxCommits) // a rebase may drop some
	if err != nil {
		return nil, err
	}
	patches := map[string]bool{}
	for _, commit := range commits {
		// A commit whose parent cannot be read vouches for nothing.
		if patch, err := c.repo.PatchDigest(ctx, commit+"^", commit); err == nil {
			patches[patch] = true
		}
	}
	return patches, nil
}

// isRevision reports whether the work from start to a commit is one of the revisions that the lane went through.
func (c *Change) isRevision(ctx context.Context, r *audit.Record, start string, commit git.CommitObject) (bool, error) {
	bases, revisions := map[string]bool{r.Source.Base: true}, map[string]bool{}
	for _, run := range r.Lane.Status.History {
		if revisions[run.Revision] = true; run.BaseCommit != "" {
			bases[run.BaseCommit] = true
		}
	}
	for base := range bases {
		here, err := c.repo.HasObject(ctx, base)
		if err != nil {
			return false, err
		}
		if !here {
			continue
		}
		if tree, same, err := c.carry(ctx, start, commit.Tree, base); err != nil || same && revisions[digest.Revision(base, tree)] {
			return err == nil, err
		}
	}
	return false, nil
}
