package runner

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/artifacts"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
)

// capture makes the checkout into a revision in the store. If the agent's files
// do not allow that, the report says so; only other faults are errors.
func (w *warden) capture(ctx context.Context, report *protocol.AgentReport) error {
	tree, err := w.onCheckout(ctx, checkout.Capture)
	if ourFault(err) {
		return err
	}
	if err == nil {
		if report.Captured, err = w.storeTree(ctx, w.repo, w.Work.Base, tree); !tooLarge(err) {
			return err
		}
	}
	report.Message += ", and its work was discarded: " + err.Error()
	return nil
}

// tooLarge reports whether storeTree failed for the size of the change.
func tooLarge(err error) bool {
	_, pastLimit := errors.AsType[git.LimitError](err)
	return pastLimit || errors.Is(err, artifacts.ErrTooLarge)
}

func (j *job) storeTree(ctx context.Context, repo *git.Repo, base, tree string) (*protocol.Captured, error) {
	if err := repo.CheckLimits(ctx, base, tree); err != nil {
		return nil, err
	}
	commit, err := workCommit(ctx, repo, base, tree)
	if err != nil {
		return nil, err
	}
	captured := &protocol.Captured{Tree: tree}
	upload := func(file string, to *protocol.Artifact, write func(io.Writer) error) error {
		return j.spool(write, func(f *os.File) (err error) {
			*to, err = j.store.Put(ctx, protocol.ArtifactName(j.Sequence, file), f)
			return err
		})
	}
	if err := upload("change.bundle", &captured.Change, func(out io.Writer) error { return repo.Bundle(ctx, commit, base, out) }); err != nil {
		return nil, err
	}
	if err := upload("change.patch", &captured.Diff, func(out io.Writer) error { return repo.Patch(ctx, base, tree, out) }); err != nil {
		return nil, err
	}
	return captured, nil
}

// workCommit wraps a tree for git commands that need a commit. It is never published.
func workCommit(ctx context.Context, repo *git.Repo, base, tree string) (string, error) {
	return repo.Commit(ctx, tree, base, "The lane's work so far\n", time.Unix(0, 0))
}
