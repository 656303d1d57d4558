package runner

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// trial is how a check went. It is the same on a change and on the base, so that
// their fingerprints can be compared.
type trial struct {
	passed bool
	// exit is zero if the check's own command was not reached.
	exit sandbox.Exit
	// story completes a sentence that starts with the check's name, and timing may follow it.
	story, timing string
	image         string
	coverage      *protocol.Coverage

	// ran lists the tests that the command reported. It is not redacted.
	ran roster.Roster

	// out is redacted only for a failure.
	out []byte

	// These are set, and redacted, for a failure.
	command  string
	failures []junit.Failure
}

func (t trial) fill(result *protocol.CheckResult, summary *output.Summary) {
	summary.Passed, summary.Story = t.passed, t.story+t.timing
	result.Image, result.Coverage = t.image, t.coverage
	if t.passed {
		return
	}
	result.Fingerprint = output.Fingerprint(t.story, t.failures, t.out)
	if t.command != "" {
		summary.Detail = output.Detail(t.failures, t.command, t.out)
	}
}

// setUpOnce opens the sandboxes and runs setup, unless that is done. If setup fails, it returns the trial of a check that needed it.
func (w *warden) setUpOnce(ctx context.Context, setup *protocol.ResolvedCommand, log *output.Log) (*trial, error) {
	if w.sandboxes != nil {
		return nil, nil
	}
	if err := w.open(ctx); err != nil || setup == nil {
		return nil, err
	}
	refused := w.watchRefusals()
	t, lost := w.prove(ctx, 0, protocol.ResolvedCheck{Command: *setup}, log)
	if ourFault(lost) {
		return nil, lost
	}
	if t.passed {
		return nil, nil
	}
	t.exit, t.story, t.out = sandbox.Exit{}, "did not run, because setup "+t.story+refused(), w.redact(t.out)
	return &t, nil
}

// try runs a check, after setup if it is the pod's first, and after some checks
// whose endings do not matter. An error means that there is no verdict.
func (w *warden) try(ctx context.Context, setup *protocol.ResolvedCommand, before []protocol.ResolvedCheck, check protocol.ResolvedCheck, log *output.Log) (trial, error) {
	if failed, err := w.setUpOnce(ctx, setup, log); failed != nil || err != nil {
		return *cmp.Or(failed, &trial{}), err
	}
	if err := w.runBefore(ctx, before, log); err != nil {
		return trial{}, err
	}
	box, err := w.ready(ctx, check)
	if err != nil {
		return trial{}, err
	}
	reports := reports{box: w.sandboxes[box], check: check, log: log}
	if w.bar != nil {
		reports.usual = roster.Reports(w.bar.Runner(check.Name))
	}
	cleared := reports.clear(ctx)
	t, lost := w.prove(ctx, box, check, log)
	if ourFault(lost) {
		return trial{}, lost
	}
	var files [][]byte
	if cleared && lost == nil {
		var failures []junit.Failure
		t.coverage = reports.coverage(ctx)
		if files, failures = reports.junit(ctx); !t.passed {
			t.failures = w.redactFailures(failures)
		}
	}
	if t.ran = roster.Read(t.out, files); !t.passed {
		t.out = w.redact(t.out)
	}
	return t, nil
}

// runBefore runs some checks for what they leave in the checkout.
func (w *warden) runBefore(ctx context.Context, before []protocol.ResolvedCheck, log *output.Log) error {
	for _, earlier := range before {
		box, err := w.ready(ctx, earlier)
		if err != nil {
			return err
		}
		if _, err := w.prove(ctx, box, earlier, log); err != nil {
			return fmt.Errorf("running %s: %w", earlier.Name, err)
		}
	}
	return nil
}

// ready waits for a check's services, and returns the position of its sandbox.
func (w *warden) ready(ctx context.Context, check protocol.ResolvedCheck) (int, error) {
	box := slices.Index(w.Images, cmp.Or(check.Image, w.Images[0]))
	if box < 0 {
		return 0, fmt.Errorf("the pod has no container of %s, for check %s", check.Image, check.Name)
	}
	return box, awaitServices(ctx, check, w.Services(), protocol.ServicePatience)
}

// prove runs a command, which passes if it exits 0 and leaves the revision as it
// was. If the sandbox is lost, the trial has failed, and nothing more may run.
func (w *warden) prove(ctx context.Context, box int, check protocol.ResolvedCheck, log *output.Log) (t trial, lost error) {
	line := "$ " + text.ShellLine(check.Command.Args)
	fmt.Fprintln(log, line)
	started, own, breaks := time.Now(), output.NewLog(), w.network.Breaks()
	w.log.to(own)
	exit, lost := w.run(ctx, box, check.Command, sandbox.Spec{}, own)
	t = trial{passed: exit.OK, exit: exit, image: w.Images[box], story: exit.Story, timing: " after " + time.Since(started).Round(100*time.Millisecond).String()}
	err := lost
	if err == nil && exit.OK {
		err = w.untouchedBy(ctx, check)
	} else if err == nil && w.network.Breaks() > breaks {
		err = fmt.Errorf("%w: it %s", errGatewayBroke, exit.Story)
	}
	if ourFault(err) {
		return trial{}, err
	}
	if err != nil {
		t.passed, t.exit, t.story, t.timing = false, sandbox.Exit{}, "proves nothing: "+err.Error(), ""
	}
	_, _ = log.Write(own.Bytes()) // a Log takes everything
	fmt.Fprintf(log, "[lanekeeper] it %s%s\n", t.story, t.timing)
	if t.out = own.Bytes(); !t.passed {
		t.story, t.command = w.redactString(t.story), w.redactString(line)
	}
	return t, lost
}

// untouchedBy fails if a tracked file is no longer that of the revision.
func (w *warden) untouchedBy(ctx context.Context, check protocol.ResolvedCheck) error {
	tree, err := w.onCheckout(ctx, checkout.CaptureTracked)
	if err != nil {
		return err
	}
	changes, err := w.repo.Changes(ctx, cmp.Or(w.Work.Tree, w.Work.Base), tree)
	if err != nil || len(changes) == 0 {
		return err
	}
	first := changes[0].Path
	if first == path.Clean(check.Coverage) || glob.Match(check.JUnit, first) {
		return fmt.Errorf("its report %q is committed: delete the file, and list it in .gitignore", first)
	}
	return fmt.Errorf("it changed %s, such as %q", text.Count(len(changes), "tracked file"), first)
}
