package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// baseline runs a trial: one check, on the base unless the task says otherwise.
func (j *job) baseline(ctx context.Context) (*protocol.CheckResult, error) {
	w, err := j.newWarden(ctx)
	if err != nil {
		return nil, err
	}
	task, log := w.Baseline, output.NewLog()
	name, run := task.Check.Name, w.onBase
	switch {
	case len(task.Overlay) > 0:
		name, run = name+protocol.OnBaseSuffix, w.regression
	case task.Comparison != nil:
		name, run = task.Comparison.Trial, w.compare
	case task.HeldOut != nil:
		run = w.withHeldOut
	}
	if task.Comparison != nil || task.HeldOut != nil {
		if w.bar, err = judge.OpenBar(ctx, w.repo, task.Selection, w.Work.Base, w.Work.Tree); err != nil {
			return nil, err
		}
		defer w.bar.Close()
	}
	result, summary := protocol.CheckResult{Definition: task.Check.Definition}, w.summary(0, name)
	if err := run(ctx, &result, &summary, log); err != nil {
		return nil, err
	}
	// Each has left as the work the tree that it ran on.
	inputs, err := w.digestInputs(ctx, protocol.ResolvedCheck{Name: name, Definition: task.Check.Definition})
	if err != nil {
		return nil, err
	}
	result.Inputs = inputs[name]
	fmt.Fprintf(log, "[lanekeeper] %s %s\n", name, summary.Story)
	result, err = w.conclude(ctx, result, summary, log)
	return &result, err
}

// tryTask runs the trial's check on the work.
func (w *warden) tryTask(ctx context.Context, naming bool, log *output.Log) (trial, error) {
	task, check := w.Baseline, w.Baseline.Check
	if naming {
		check.Command.Args = roster.Naming(check.Command.Args)
	}
	return w.try(ctx, task.Setup, task.Before, check, log)
}

func (w *warden) onBase(ctx context.Context, result *protocol.CheckResult, summary *output.Summary, log *output.Log) error {
	t, err := w.tryTask(ctx, w.Baseline.Naming, log)
	t.fill(result, summary)
	return err
}

// regression runs the check on the base with the change's tests, where it must fail.
func (w *warden) regression(ctx context.Context, result *protocol.CheckResult, summary *output.Summary, log *output.Log) error {
	if hasTest, err := w.overlay(ctx, log); err != nil || !hasTest {
		summary.Story = "did not run, because the change adds no test under " + strings.Join(w.Baseline.Overlay, ", ")
		summary.Detail = "Add a test there that fails without the fix, and passes with it."
		result.Fingerprint = digest.Hex(32, summary.Story)
		return err
	}
	t, err := w.tryTask(ctx, false, log)
	asRegression(t).fill(result, summary)
	return err
}

// overlay makes the work into the base with only the change's tests, and says
// whether there are any: deleting a test shows no bug.
func (w *warden) overlay(ctx context.Context, log *output.Log) (hasTest bool, err error) {
	changes, err := w.repo.Changes(ctx, w.Work.Base, w.Work.Tree)
	if err != nil {
		return false, err
	}
	patterns := glob.Granting(w.Baseline.Overlay...)
	changes = slices.DeleteFunc(changes, func(c git.Change) bool { return !patterns.Has(c.Path) })
	for _, c := range changes {
		verb := "without"
		if c.New != (git.Entry{}) {
			verb, hasTest = "with the change's", true
		}
		fmt.Fprintf(log, "[lanekeeper] on the base, %s %s\n", verb, text.Line(c.Path, 1024))
	}
	w.Work.Tree, err = w.repo.Overlay(ctx, w.Work.Base, changes)
	return hasTest, err
}

// notOwnStatus holds the statuses by which a shell says that it could not run a
// program, or that the program was killed.
var notOwnStatus = map[int]string{
	126: "a program could not be started",
	127: "a program was not found",
	137: "a program was killed",
	143: "a program was killed",
}

// asRegression turns a trial around: it passes only if the command ran and failed by itself.
func asRegression(t trial) trial {
	const unshown = "does not show the bug, because on the base it "
	t.passed, t.timing, t.coverage = false, "", nil
	switch meaning := notOwnStatus[t.exit.Status]; {
	case t.exit.OK:
		t.story = "passes on the base too, so it does not show the bug"
	case meaning != "":
		t.story = unshown + t.story + ", which means that " + meaning
	case t.exit.Status == 0:
		t.story = unshown + t.story
	default:
		t.passed, t.story = true, "shows the bug: on the base it "+t.story
		if len(t.failures) > 0 {
			t.story += fmt.Sprintf(", with %s, such as %s", text.Count(len(t.failures), "failing test"), t.failures[0].Name)
		}
	}
	return t
}
