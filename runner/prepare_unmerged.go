package runner

import (
	"context"
	"errors"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// settleAfter decides which other lanes' commits the base is to hold, and leaves them in the task's After.
// It adds the unmerged work that can be built on, and in a rebase drops what the ref has taken in.
func (p *pinning) settleAfter(ctx context.Context, rebasing bool) error {
	task := p.Prepare
	if task.Head != "" {
		return nil
	}
	open, err := p.stillOpen(ctx)
	if err != nil || len(open) == 0 && (!rebasing || len(task.After) == 0) {
		return err
	}
	tip, err := p.refs.Resolve(task.Ref)
	if err != nil {
		return hostProblem(resolving(task.Ref), err)
	}
	wanted := append([]string{tip}, task.After...)
	for _, u := range open {
		wanted = append(wanted, p.branchHead(u.Branch))
	}
	repo, err := p.emptyRepository(ctx, tip)
	if err != nil {
		return err
	}
	// A history that is too large to compare must not stop a lane that could start from the ref.
	fits, err := p.fetchIfItFits(ctx, repo, tip, func(ctx context.Context) error { return p.remote.FetchHistory(ctx, repo, wanted...) })
	if err != nil || !fits {
		return hostProblem("fetching other lanes' work", err)
	}

	var after []string
	for _, commit := range task.After {
		if merged, err := repo.Merged(ctx, tip, commit, protocol.RevisionTrailer); err != nil {
			return err
		} else if !merged || !rebasing {
			after = append(after, commit)
		}
	}
	dropped := droppedRoots(ctx, repo, tip, task.Unmerged)
	for _, u := range open {
		within := func(commit string) bool { return holds(ctx, repo, commit, u.Commit) }
		bringsBack := func(root string) bool { return holds(ctx, repo, u.Commit, root) }
		if len(after) == protocol.MaxAfter || !within(p.branchHead(u.Branch)) || slices.ContainsFunc(after, within) || slices.ContainsFunc(dropped, bringsBack) {
			continue
		}
		if adds, err := addsCleanly(ctx, repo, tip, after, u.Commit); err != nil {
			return err
		} else if adds {
			after, task.WithRef = append(after, u.Commit), true
		}
	}
	task.After = after
	return nil
}

// stillOpen returns the work that is for the lane's own branch, and has not been withdrawn.
func (p *pinning) stillOpen(ctx context.Context) (open []protocol.Unmerged, _ error) {
	target := p.branchOf(p.Prepare.Ref)
	for _, u := range p.Prepare.Unmerged {
		if target == "" || p.branchOf(u.Ref) != target || p.branchHead(u.Branch) == "" {
			continue
		}
		if closed, err := p.closed(ctx, u); err != nil {
			return nil, err
		} else if !closed {
			open = append(open, u)
		}
	}
	return open, nil
}

// branchOf returns the branch that a ref names, or "" for a tag or a commit.
func (p *pinning) branchOf(ref string) string {
	target, err := p.refs.Target(ref)
	if err != nil || !slices.Contains([]string{"", "HEAD", target.Name, "refs/heads/" + target.Name}, ref) {
		return ""
	}
	return target.Name
}

// branchHead is empty for a branch that is gone.
func (p *pinning) branchHead(branch string) string {
	head, _ := p.refs.Resolve("refs/heads/" + branch)
	return head
}

// closed asks the forge. A contract need not let this pod read that, and then git alone decides.
func (p *pinning) closed(ctx context.Context, u protocol.Unmerged) (bool, error) {
	if !u.Proposed || p.Prepare.Repository.Forge == nil {
		return false, nil
	}
	open := true
	client, err := p.forgeClient(ctx, p.Prepare.Repository)
	if err == nil {
		open, err = client.Proposes(ctx, u.Branch)
		err = forgeProblem("looking for the pull request of "+u.Branch, err)
	}
	if problem, ok := errors.AsType[*protocol.Problem](err); ok && problem.Obstacle != "" {
		return false, nil
	}
	return !open, err
}

// droppedRoots are the commits that were built on, and that a force-push has since taken out of the ref.
func droppedRoots(ctx context.Context, repo *git.Repo, tip string, work []protocol.Unmerged) (dropped []string) {
	for _, u := range work {
		dropped = append(dropped, slices.DeleteFunc(slices.Clone(u.Roots), func(root string) bool { return holds(ctx, repo, tip, root) })...)
	}
	return dropped
}

// holds is false for an ancestor that was not fetched, since commit's whole history was.
func holds(ctx context.Context, repo *git.Repo, commit, ancestor string) bool {
	has, err := repo.Contains(ctx, commit, ancestor)
	return has && err == nil
}

// addsCleanly reports whether a commit is unmerged, and merges with tip and the others.
func addsCleanly(ctx context.Context, repo *git.Repo, tip string, others []string, commit string) (bool, error) {
	if _, err := repo.MergeBase(ctx, tip, commit); errors.Is(err, git.ErrUnrelated) {
		return false, nil
	}
	if merged, err := repo.Merged(ctx, tip, commit, protocol.RevisionTrailer); err != nil || merged {
		return false, err
	}
	_, conflicts, err := mergeAll(ctx, repo, append([]string{tip, commit}, others...))
	return err == nil && len(conflicts) == 0, err
}

// mergeAll makes a base that holds every commit, unless two of them conflict.
func mergeAll(ctx context.Context, repo *git.Repo, commits []string) (report protocol.PrepareReport, conflicts []string, _ error) {
	parents, err := repo.Independent(ctx, commits)
	if err != nil {
		return report, nil, err
	}
	report.Base = parents[0]
	for i := 1; i < len(parents); i++ {
		tree, conflicts, err := repo.Merge(ctx, report.Base, parents[i])
		if err != nil || len(conflicts) > 0 {
			return report, conflicts, err
		}
		report.BaseParents = parents[:i+1]
		if report.Base, err = repo.CommitOn(ctx, tree, "Merge the lane's dependencies\n", report.BaseParents...); err != nil {
			return report, nil, err
		}
	}
	return report, nil, nil
}
