package runner

import (
	"context"
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// takeOver starts from an earlier lane's work: on its branch while that is unmerged, and otherwise on tip.
func (p *pinning) takeOver(ctx context.Context, tip string) (report protocol.PrepareReport, tree string, err error) {
	earlier := p.Prepare.Continue
	head := p.branchHead(earlier.Branch)
	if head == "" {
		return p.restore(ctx, tip)
	}
	if earlier.Unpublished {
		if _, err := p.downloadEarlier(ctx); err != nil {
			return report, "", err
		}
	}
	wanted := append([]string{tip, head}, earlier.After...)
	if earlier.Unpublished {
		wanted = append(wanted, earlier.Commit)
	}
	repo, err := p.fetchHistory(ctx, wanted...)
	if err != nil {
		return report, "", err
	}
	switch merged, err := repo.Merged(ctx, tip, head, protocol.RevisionTrailer); {
	case err != nil:
		return report, "", err
	case merged && earlier.Unpublished:
		return replay(ctx, repo, earlier.Commit, earlier.Work.Tree, protocol.PrepareReport{Base: tip})
	case merged:
		return protocol.PrepareReport{Base: tip}, "", nil
	}
	return p.joinBranch(ctx, repo, tip, head)
}

// joinBranch is adoptHead with what the earlier lane did not push, and on the other lanes' work that it stood on.
func (p *pinning) joinBranch(ctx context.Context, repo *git.Repo, tip, head string) (report protocol.PrepareReport, tree string, err error) {
	earlier, whole := p.Prepare.Continue, head
	if report.Head = head; earlier.Unpublished {
		if whole, report.Conflicts, err = withUnpublished(ctx, repo, head, *earlier); err != nil {
			return report, "", err
		}
	} else {
		p.Prepare.Head = earlier.Branch // its tree is stored as it is
	}
	if report.Base, err = repo.MergeBase(ctx, tip, whole); err != nil {
		return report, "", hostProblem("comparing the branch with the ref", err)
	}
	if old := earlier.Work; len(earlier.After) > 0 && old.Base != report.Base && holds(ctx, repo, old.Base, report.Base) && holds(ctx, repo, whole, old.Base) {
		report.Base, report.BaseParents, p.Prepare.After = old.Base, old.BaseParents, earlier.After
	}
	tree, err = repo.Tree(ctx, whole)
	return report, tree, err
}

// withUnpublished merges the earlier lane's last work into its branch, which may have moved since.
func withUnpublished(ctx context.Context, repo *git.Repo, head string, earlier protocol.FinishedWork) (commit string, conflicts []string, err error) {
	work, err := repo.CommitOn(ctx, earlier.Work.Tree, "Unpublished work\n", earlier.Commit, earlier.Work.Base)
	if err != nil {
		return "", nil, err
	}
	tree, conflicts, err := repo.Merge(ctx, head, work)
	if err == nil {
		commit, err = repo.CommitOn(ctx, tree, "Merge unpublished work\n", head, work)
	}
	return commit, named(conflicts), err
}

// restore takes work that is on no branch from the store, unless it was merged before its branch was deleted.
func (p *pinning) restore(ctx context.Context, tip string) (report protocol.PrepareReport, tree string, err error) {
	earlier := p.Prepare.Continue
	work := earlier.Work
	repo, err := p.downloadEarlier(ctx)
	if err != nil {
		return report, "", err
	}
	if earlier.Branch != "" || len(earlier.After) > 0 {
		if repo, err = p.fetchHistory(ctx, append([]string{tip}, earlier.After...)...); err != nil {
			return report, "", err
		}
	} else if err := p.remote.Fetch(ctx, repo, tip); err != nil {
		return report, "", hostProblem("fetching "+tip, err)
	}
	if earlier.Branch != "" {
		if merged, err := wasMerged(ctx, repo, tip, work); err != nil || merged {
			return protocol.PrepareReport{Base: tip}, "", err
		}
	}
	if len(earlier.After) > 0 && !holds(ctx, repo, tip, work.Base) {
		p.Prepare.After = earlier.After
		return protocol.PrepareReport{Base: work.Base, BaseParents: work.BaseParents}, work.Tree, nil
	}
	return replay(ctx, repo, work.Base, work.Tree, protocol.PrepareReport{Base: tip})
}

// wasMerged looks for stored work in tip's history. The host may no longer have the commit that it was published as.
func wasMerged(ctx context.Context, repo *git.Repo, tip string, work protocol.Work) (bool, error) {
	if !holds(ctx, repo, tip, work.Base) && len(work.BaseParents) == 0 {
		if err := repo.CutHistory(work.Base); err != nil { // its parents may not be here
			return false, err
		}
	}
	commit, err := repo.CommitOn(ctx, work.Tree, protocol.RevisionTrailer+digest.Revision(work.Base, work.Tree)+"\n", work.Base)
	if err != nil {
		return false, err
	}
	return repo.Merged(ctx, tip, commit, protocol.RevisionTrailer)
}

func (p *pinning) downloadEarlier(ctx context.Context) (*git.Repo, error) {
	repo, err := p.download(ctx, p.Prepare.Continue.Work, p.layout)
	if errors.Is(err, gatewayclient.ErrNotFound) {
		return nil, &protocol.Problem{Obstacle: reason.RefNotFound, Message: fmt.Sprintf(
			"the last work of lane %s is on no branch, and is no longer stored; cancel this lane, and create one that continues none", p.Prepare.Continue.Lane)}
	}
	return repo, err
}
