package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
)

// maxToldFailures bounds the count that the agent hears. The change's own code prints it, and could put anything there.
const maxToldFailures = 50

// withHeldOut runs a check with tests that no agent may see. Until setup has ended and egress is cut, the pod does
// not hold them. After that, all that could tell of them goes to the log alone, which only people read.
func (w *warden) withHeldOut(ctx context.Context, result *protocol.CheckResult, summary *output.Summary, log *output.Log) error {
	held := w.Baseline.HeldOut
	if failed, err := w.setUpOnce(ctx, w.Baseline.Setup, log); failed != nil || err != nil {
		if failed != nil {
			summary.Story, result.Fingerprint = failed.story, digest.Hex(32, failed.story)
		}
		return err
	}
	w.cutEgress()
	if err := w.runBefore(ctx, w.Baseline.Before, log); err != nil {
		return err
	}
	check := w.Baseline.Check
	check.Command.Args = roster.Naming(check.Command.Args)
	files, err := w.layHeldOut(ctx, log)
	var t trial
	if err == nil {
		t, err = w.try(ctx, nil, nil, check, log)
	}
	if _, ours := errors.AsType[*protocol.Problem](err); ours {
		return err
	} else if err != nil {
		fmt.Fprintln(os.Stderr, w.redactString(err.Error())) // it may name a held-out file, and a run's message can reach an agent
		return errors.New("the held-out tests could not be laid over the checkout or run")
	}

	result.Image = t.image
	switch failures := t.ran.Count.Failed; {
	case t.passed && !w.bar.RanHeldOut(check.Name, files, t.ran):
		fmt.Fprintln(log, "[lanekeeper] the command passed, but its output shows that held-out tests did not run: see that it runs those files")
		summary.Story = "ended without running its held-out tests"
	case t.passed:
		summary.Passed, summary.Story = true, fmt.Sprintf("passed with the held-out tests of commit %.12s", held.Commit)
		return nil
	case failures > maxToldFailures:
		summary.Story = fmt.Sprintf("failed with its held-out tests, in more than %d tests", maxToldFailures)
	case failures > 0:
		summary.Story = "failed with its held-out tests, in " + text.Count(failures, "test")
	default:
		summary.Story = "failed with its held-out tests"
	}
	result.Fingerprint = digest.Hex(32, summary.Story)
	return nil
}

// layHeldOut makes the work into the change with the held-out files, and returns those.
func (w *warden) layHeldOut(ctx context.Context, log *output.Log) ([]git.File, error) {
	held := w.Baseline.HeldOut
	unbundle := func(f *os.File) error { return w.repo.Unbundle(ctx, f.Name()) }
	if err := w.spool(func(out io.Writer) error { return w.store.Get(ctx, held.Bundle, out) }, unbundle); err != nil {
		return nil, err
	}
	files, err := w.repo.Files(ctx, held.Tree)
	if err != nil {
		return nil, err
	}
	changes := make([]git.Change, len(files))
	for i, f := range files {
		changes[i] = git.Change{Path: f.Path, New: f.Entry}
		fmt.Fprintf(log, "[lanekeeper] with %s of commit %s\n", text.Line(f.Path, 1024), held.Commit)
	}
	if w.Work.Tree, err = w.repo.Overlay(ctx, w.Work.Tree, changes); err != nil {
		return nil, err
	}
	_, err = w.onCheckout(ctx, checkout.Lay, w.Work.Tree)
	return files, err
}
