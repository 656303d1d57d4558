package runner

import (
	"context"
	"errors"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// adoptPush makes the lane's branch, as someone has left it, the lane's work. Work that was never
// pushed goes on top of it. The base is where the result left tip, unless the lane has a newer one.
func (p *pinning) adoptPush(ctx context.Context, tip string) (report protocol.PrepareReport, tree string, err error) {
	task, work := p.Prepare, p.Work
	if report.Head, err = p.refs.Resolve(task.Head); err != nil {
		return report, "", hostProblem(resolving(task.Head), err)
	}
	repo, err := p.download(ctx, work, p.layout)
	if err != nil {
		return report, "", err
	}
	needed := []string{tip, report.Head}
	if task.Unpushed != nil {
		needed = append(needed, work.Foundations()...)
	}
	if err := p.remote.FetchHistory(ctx, repo, needed...); err != nil {
		return report, "", hostProblem("fetching "+report.Head, err)
	}
	pushed, err := repo.Tree(ctx, report.Head)
	if err != nil {
		return report, "", err
	}
	tree, whole := pushed, report.Head
	if task.Unpushed != nil {
		if tree, report.Conflicts, err = p.replayUnpushed(ctx, repo, report.Head); err != nil {
			return report, "", err
		}
	}
	if report.Ahead = tree != pushed; report.Ahead && task.Unpushed.Rebased {
		if whole, err = repo.CommitOn(ctx, tree, "The work\n", report.Head, work.Base); err != nil {
			return report, "", err
		}
	}
	if report.Base, err = repo.MergeBase(ctx, tip, whole); err != nil {
		return report, "", hostProblem("comparing the branch with the ref", err)
	}
	// A base that holds unmerged dependencies is newer than any commit of the ref's.
	kept, err := repo.Contains(ctx, whole, work.Base)
	if kept && err == nil {
		kept, err = repo.Contains(ctx, work.Base, report.Base)
	}
	if kept {
		report.Base, report.BaseParents = work.Base, work.BaseParents
	}
	return report, tree, err
}

// replayUnpushed puts on a commit what the work has gained since its last push.
func (p *pinning) replayUnpushed(ctx context.Context, repo *git.Repo, onto string) (string, []string, error) {
	since := p.Prepare.Unpushed.Since
	if err := p.remote.FetchHistory(ctx, repo, since); errors.Is(err, git.ErrNoSuchRef) {
		since = p.Work.Base // a force-push has taken it away
	} else if err != nil {
		return "", nil, hostProblem("fetching "+since, err)
	}
	tree, conflicts, err := repo.Replay(ctx, since, p.Work.Tree, onto)
	return tree, named(conflicts), err
}

// samePatch reports whether moved work changes its new base exactly as the lane's work changed the old. Equal
// patches are not enough, since a file may have two places that look alike: git must also put it in the same one.
func (p *pinning) samePatch(ctx context.Context, report protocol.PrepareReport) (bool, error) {
	if p.Work.Tree == "" || report.Captured == nil || len(report.Conflicts) > 0 {
		return false, nil
	}
	before, errBefore := p.repo.PatchDigest(ctx, p.Work.Base, p.Work.Tree)
	after, errAfter := p.repo.PatchDigest(ctx, report.Base, report.Captured.Tree)
	if err := errors.Join(errBefore, errAfter, p.repo.CutHistory(p.Work.Base)); err != nil || before != after {
		return false, err
	}
	replayed, _, err := p.repo.Replay(ctx, p.Work.Base, p.Work.Tree, report.Base)
	return replayed == report.Captured.Tree, err
}
