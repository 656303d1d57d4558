package publish

import (
	"context"
	"errors"
	"path"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// SetStatus gives a verdict on a commit that the host already has. Repo may be empty.
func (h Host) SetStatus(ctx context.Context, task protocol.StatusTask) (*protocol.CommitStatus, error) {
	status, err := h.earn(ctx, task)
	if err != nil {
		return nil, err
	}
	return &status, h.set(ctx, &status)
}

// earn is judge for a commit that has yet to be fetched.
func (h Host) earn(ctx context.Context, task protocol.StatusTask) (protocol.CommitStatus, error) {
	if task.Verdict.State == protocol.CommitSuccess {
		if err := h.Remote.FetchHistory(ctx, h.Repo, task.Commit, h.Work.Base); err != nil {
			return protocol.CommitStatus{}, err
		}
	}
	status, _, err := h.judge(ctx, *task.Repository.Forge, task.Commit, task.Verdict)
	return status, err
}

// judge works out the status that a verdict earns. A status belongs to a commit, in
// whatever pull request that appears, while the lane's author chose what it was
// compared with. So only the branches that the contract's owner chose count.
func (h Host) judge(ctx context.Context, f protocol.ForgeAccess, commit string, verdict protocol.WantedStatus) (protocol.CommitStatus, git.Target, error) {
	status := protocol.CommitStatus{Commit: commit, State: verdict.State, Description: verdict.Description}
	target, err := h.Remote.Target(ctx, verdict.Ref)
	if err != nil {
		return status, target, err
	}
	listed := slices.ContainsFunc(f.Branches, func(pattern string) bool {
		matches, _ := path.Match(pattern, target.Name) // admission refuses a malformed pattern
		return matches
	})
	switch {
	case !target.Default && !listed:
		status.State, status.Description = protocol.CommitWithheld, "The ref is neither the default branch nor in forge.branches: "+target.Name
	case verdict.State == protocol.CommitSuccess:
		var gap string
		if gap, err = h.unverified(ctx, commit, target.Tip, verdict.PassedDependencies); gap != "" {
			status.State, status.Description = protocol.CommitFailure, gap+" "+target.Name
		}
	}
	status.Description = text.Line(status.Description, protocol.MaxDescriptionSize)
	return status, target, err
}

// unverified says how merging commit into tip would do more than the change that was
// verified, in words that the branch's name ends. It returns "" if it would not.
func (h Host) unverified(ctx context.Context, commit, tip string, vouched []string) (string, error) {
	if tree, err := h.Repo.Tree(ctx, commit); err != nil || tree != h.Work.Tree {
		return "This commit is not what was verified, which was rebased onto", err
	}
	if tip == h.Work.Base {
		if has, err := h.Repo.Contains(ctx, commit, tip); err != nil || has {
			return "", err // the usual case, which needs no history
		}
	}
	foundations := h.Work.Foundations()
	if err := h.Remote.FetchHistory(ctx, h.Repo, append([]string{tip}, foundations...)...); err != nil {
		return "", err
	}
	for _, foundation := range foundations {
		if has, err := h.Repo.Contains(ctx, tip, foundation); err != nil || !has && !slices.Contains(vouched, foundation) {
			return "The base has commits that nobody verified and that are not in", err
		}
	}
	// Against an older base, undoing what the branch has gained since looks like no change at all.
	starts, err := h.Repo.MergeBases(ctx, tip, commit)
	if err != nil || len(starts) == 0 {
		return "This commit shares no history with", err
	}
	for _, start := range starts {
		if has, err := h.Repo.Contains(ctx, h.Work.Base, start); err != nil || !has && start != commit {
			return "What was verified is not this commit's whole difference from", err
		}
	}
	return "", nil
}

var states = map[string]forge.State{protocol.CommitPending: forge.Pending, protocol.CommitSuccess: forge.Success, protocol.CommitFailure: forge.Failure}

// set tells the forge, and corrects the status if it could not be set there.
func (h Host) set(ctx context.Context, status *protocol.CommitStatus) error {
	if status.State == protocol.CommitWithheld {
		return nil
	}
	err := h.Forge.SetStatus(ctx, status.Commit, forge.Status{State: states[status.State], Description: status.Description})
	if why, withheld := errors.AsType[forge.Withheld](err); withheld {
		status.State, status.Description = protocol.CommitWithheld, why.Error()
	} else if err != nil {
		return &ForgeError{"setting the commit status", err}
	}
	return nil
}

// Withdraw gives a verdict on the commit that a publish pod may have pushed before it
// was lost. If there is none, it sets nothing, and the status names no commit.
func (h Host) Withdraw(ctx context.Context, task protocol.StatusTask) (*protocol.CommitStatus, error) {
	pushed := task.Pushed
	tip, err := h.Remote.Resolve(ctx, "refs/heads/"+pushed.Branch)
	if errors.Is(err, git.ErrNoSuchRef) {
		return &protocol.CommitStatus{}, nil
	}
	if err == nil {
		err = h.Remote.FetchHistory(ctx, h.Repo, tip)
	}
	if err == nil {
		task.Commit, err = h.Repo.WithTrailer(ctx, pushed.After, tip, protocol.RevisionTrailer+pushed.Revision)
	}
	if err != nil || task.Commit == "" {
		return &protocol.CommitStatus{}, err
	}
	return h.SetStatus(ctx, task)
}
