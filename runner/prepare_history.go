package runner

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// storeHistory stores the base with its ancestors and their tags, unless another lane
// already has, and returns the snapshot's name. That is empty if the store has no room for it.
func (p *pinning) storeHistory(ctx context.Context, report protocol.PrepareReport) (string, error) {
	depth := p.Prepare.Checkout.Depth
	name := snapshotName(report.Base, "history", depth, p.refs.Tags())
	if stored, err := p.store.HasSnapshot(ctx, name); err != nil || stored {
		return name, err
	}
	repo, err := p.fetchAncestors(ctx, report, depth)
	if err != nil {
		return "", hostProblem("fetching "+report.Base, err)
	}
	tags, err := p.remote.FetchTags(ctx, repo, p.refs, report.Base)
	if err != nil {
		return "", hostProblem("fetching the tags", err)
	}
	err = p.putSnapshot(ctx, name, func(w io.Writer) error { return repo.BundleHistory(ctx, report.Base, tags, w) })
	if errors.Is(err, gatewayclient.ErrTooLarge) && depth == 0 {
		return "", nil
	}
	return name, hostProblem("storing the base's history", err)
}

// fetchAncestors returns a repository whose history ends at depth or, if that is zero, where it stops fitting.
func (p *pinning) fetchAncestors(ctx context.Context, report protocol.PrepareReport, depth int) (*git.Repo, error) {
	tips := []string{report.Base}
	if len(report.BaseParents) > 0 {
		tips, depth = report.BaseParents, depth-min(1, depth/2) // the host does not have the merge, which is the first generation
	}
	repo, err := p.emptyRepository(ctx, report.Base)
	if err != nil {
		return nil, err
	}
	if depth > 0 {
		return repo, p.remote.FetchDepth(ctx, repo, depth, tips...)
	}
	fits, err := p.fetchIfItFits(ctx, repo, report.Base, func(ctx context.Context) error { return p.remote.FetchHistory(ctx, repo, tips...) })
	if fits || err != nil {
		return repo, err
	}

	// No host tells a size beforehand, so go deeper step by step, and keep the last step that fit.
	if repo, err = p.emptyRepository(ctx, report.Base); err != nil {
		return nil, err
	}
	if err := p.remote.FetchDepth(ctx, repo, 1, tips...); err != nil {
		return nil, err
	}
	for depth = 4; depth < 1<<30; depth *= 4 {
		cuts, err := repo.Cuts()
		if err != nil || len(cuts) == 0 {
			return repo, err
		}
		if fits, err := p.fetchIfItFits(ctx, repo, report.Base, func(ctx context.Context) error { return p.remote.FetchDepth(ctx, repo, depth, tips...) }); err != nil {
			return nil, err
		} else if !fits {
			return repo, repo.CutHistory(cuts...)
		}
	}
	return repo, nil
}

// fetchIfItFits gives a fetch up as soon as it has brought more than a history may hold.
func (p *pinning) fetchIfItFits(ctx context.Context, repo *git.Repo, base string, fetch func(context.Context) error) (bool, error) {
	if outgrew, err := limitRoom(ctx, p.layout.Objects, sizeOf(p.layout.Objects)+p.historyRoom, fetch); outgrew {
		return false, nil
	} else if err != nil || sizeOf(p.layout.Objects) <= p.historyRoom {
		return err == nil, err
	}
	size, err := repo.HistorySize(ctx, base)
	return size <= p.historyRoom, err
}

// emptyRepository shares the run's objects, but no ref or cut by which a host would take it to have a history.
func (p *pinning) emptyRepository(ctx context.Context, commit string) (*git.Repo, error) {
	dir, err := os.MkdirTemp(filepath.Dir(p.layout.Dir), "git")
	if err != nil {
		return nil, err
	}
	repo, err := git.Init(ctx, git.Layout{Dir: dir, Objects: p.layout.Objects}, commit)
	if err != nil {
		return nil, err
	}
	return repo, repo.CutHistory()
}
