package runner

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/lanekeeper/lanekeeper/internal/artifacts"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// capture makes the checkout into a revision in the store. If the agent's files
// do not allow that, the report says so; only other faults are errors.
func (w *warden) capture(ctx context.Context, report *protocol.AgentReport) error {
	reading, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	tree, err := w.repo.Capture(reading)
	if err == nil {
		if report.Captured, err = w.storeTree(ctx, tree); !errors.Is(err, artifacts.ErrTooLarge) {
			return err
		}
	}
	report.Message += ", and its work was discarded: " + err.Error()
	return nil
}

func (w *warden) storeTree(ctx context.Context, tree string) (*protocol.Captured, error) {
	commit, err := w.commit(ctx, tree)
	if err != nil {
		return nil, err
	}
	captured := &protocol.Captured{Tree: tree}
	upload := func(file string, to *protocol.Artifact, write func(io.Writer) error) error {
		return w.spool(write, func(f *os.File) (err error) {
			*to, err = w.store.Put(ctx, protocol.ArtifactName(w.Sequence, file), f)
			return err
		})
	}
	if err := upload("change.bundle", &captured.Change, func(out io.Writer) error { return w.repo.Bundle(ctx, commit, w.Work.Base, out) }); err != nil {
		return nil, err
	}
	if err := upload("change.patch", &captured.Diff, func(out io.Writer) error { return w.repo.Patch(ctx, w.Work.Base, tree, out) }); err != nil {
		return nil, err
	}
	return captured, nil
}
