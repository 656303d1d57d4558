package publish

import (
	"context"
	"errors"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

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
