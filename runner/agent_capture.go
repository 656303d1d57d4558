package runner

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
)

// capture makes the checkout into a revision in the store. If the agent's files
// do not allow that, the report says so; only other faults are errors.
func (w *warden) capture(ctx context.Context, report *protocol.AgentReport) error {
	out, err := w.onCheckout(ctx, checkout.Capture)
	if ourFault(err) {
		return err
	}
	if err == nil {
		err = w.keep(ctx, w.repo, out, report)
		if _, lacksLFS := errors.AsType[git.MissingLFSError](err); !lacksLFS && !tooLarge(err) {
			return err
		}
	}
	report.Message += ", and its work was discarded: " + err.Error()
	return nil
}

// keep stores what the operation checkout.Capture printed.
func (j *job) keep(ctx context.Context, repo *git.Repo, printed string, report *protocol.AgentReport) (err error) {
	tree, left, _ := strings.Cut(printed, "\n")
	if tree, err = repo.SettleLFS(ctx, j.Work.Base, tree); err != nil {
		return err
	}
	if report.Captured, err = j.storeTree(ctx, repo, j.Work.Base, tree); err == nil && left != "" {
		report.Incomplete = true
		report.Message += ", but it wrote " + left + ". That is another repository, so those writes are gone, and the rest is kept: " +
			"do the task outside submodules, or say in the report what they need"
	}
	return err
}

// tooLarge reports whether storeTree failed for the size of the change.
func tooLarge(err error) bool {
	_, pastLimit := errors.AsType[git.LimitError](err)
	return pastLimit || errors.Is(err, gatewayclient.ErrTooLarge)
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
	if err := upload("change.bundle", &captured.Change, func(out io.Writer) error { return repo.BundleChange(ctx, commit, base, j.Work.Tree, out) }); err != nil {
		return nil, err
	}
	if repo, err = repo.RevealLFSText(ctx, base, tree); err != nil {
		return nil, err
	}
	if err := upload("change.patch", &captured.Diff, func(out io.Writer) error { return repo.Patch(ctx, base, tree, out) }); err != nil {
		return nil, err
	}
	return captured, nil
}

// workCommit wraps a tree for git commands that need a commit. It is never published.
func workCommit(ctx context.Context, repo *git.Repo, base, tree string) (string, error) {
	return repo.CommitOn(ctx, tree, "The lane's work so far\n", base)
}
