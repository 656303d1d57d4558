package publish

import (
	"cmp"
	"context"
	"errors"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// earned works out the commit's status afresh, for what is about to rest on it.
func (f *follower) earned(ctx context.Context) (protocol.CommitStatus, error) {
	if f.status != nil {
		return *f.status, nil
	}
	return f.earn(ctx, f.task)
}

// tellQueue gives a merge queue's commit the status of the lane's, if it is that commit merged and nothing more.
func (f *follower) tellQueue(ctx context.Context) error {
	queued := f.snapshot.Queued
	if queued == nil {
		return nil
	}
	status, err := f.earned(ctx)
	if err != nil {
		return err
	}
	if status.Commit = queued.Commit; status.State == protocol.CommitSuccess {
		if err := f.Remote.FetchHistory(ctx, f.Repo, queued.Commit, queued.Onto, f.task.Commit); err != nil {
			return err
		}
		want, conflicts, errMerge := f.Repo.Merge(ctx, queued.Onto, f.task.Commit)
		got, errTree := f.Repo.Tree(ctx, queued.Commit)
		if err := errors.Join(errMerge, errTree); err != nil {
			return err
		}
		status.Description = "The checks ran on " + f.task.Commit[:12] + ", which this commit merges"
		if got != want || len(conflicts) > 0 {
			status.State, status.Description = protocol.CommitFailure, "This is not just the verified commit "+f.task.Commit[:12]+", merged"
		}
	}
	return f.set(ctx, &status)
}

// merge names the commit, so the forge merges nothing that was pushed meanwhile.
func (f *follower) merge(ctx context.Context) error {
	if f.pull.Merge == "" || f.news || f.look.Held != "" {
		return nil
	}
	status, err := f.earned(ctx) // the target may have been rewritten since the status was set
	if f.hold(status.State != protocol.CommitSuccess, status.Description); err != nil || f.look.Held != "" {
		return err
	}
	method, err := f.method(ctx)
	if err != nil {
		return err
	}
	err = f.Forge.Merge(ctx, f.number, f.task.Commit, method)
	if why, refused := errors.AsType[forge.NotMerged](err); refused {
		f.look.Held = cmp.Or(why.Error(), "the forge refuses")
		return nil
	} else if err != nil {
		return &ForgeError{"merging the pull request", err}
	}
	if err := f.read(ctx); err != nil {
		return err
	}
	if f.look.Queued = f.look.State == protocol.PullOpen; f.look.Queued {
		f.look.Held = "it is in the merge queue"
	}
	return nil
}

// method squashes a branch that has merge commits, where a rebase would drop those with all that they hold. GitLab only fast-forwards.
func (f *follower) method(ctx context.Context) (forge.MergeMethod, error) {
	method := forge.MergeMethod(f.pull.Merge)
	if method != "Rebase" || forge.Kind(f.task.Repository.Forge.Type) == forge.GitLab {
		return method, nil
	}
	if err := f.Remote.FetchHistory(ctx, f.Repo, f.target.Tip, f.task.Commit); err != nil {
		return method, err
	}
	merges, err := f.Repo.HasMerges(ctx, f.target.Tip, f.task.Commit)
	if merges {
		method = "Squash"
	}
	return method, err
}
