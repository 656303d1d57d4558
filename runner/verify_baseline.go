package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// baseline runs one check on the base, or as a regression test on the base with the change's tests.
func (j *job) baseline(ctx context.Context) (*protocol.CheckResult, error) {
	w, err := j.newWarden(ctx)
	if err != nil {
		return nil, err
	}
	task, log := w.Baseline, output.NewLog()
	name, regression, hasTest := task.Check.Name, len(task.Overlay) > 0, false
	if regression {
		name += protocol.OnBaseSuffix
		if hasTest, err = w.overlay(ctx, log); err != nil {
			return nil, err
		}
	}
	inputs, err := w.digestInputs(ctx, protocol.ResolvedCheck{Name: name, Definition: task.Check.Definition})
	if err != nil {
		return nil, err
	}
	result := protocol.CheckResult{Definition: task.Check.Definition, Inputs: inputs[name]}
	summary := w.summary(0, name)

	if regression && !hasTest {
		summary.Story = "did not run, because the change adds no test under " + strings.Join(task.Overlay, ", ")
		summary.Detail = "Add a test there that fails without the fix, and passes with it."
		result.Fingerprint = digest.Hex(32, summary.Story)
	} else {
		t, err := w.try(ctx, task.Setup, task.Before, task.Check, log)
		if err != nil {
			return nil, err
		}
		if regression {
			t = asRegression(t)
		}
		t.fill(&result, &summary)
	}
	fmt.Fprintf(log, "[lanekeeper] %s %s\n", name, summary.Story)
	result, err = w.conclude(ctx, result, summary, log)
	return &result, err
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
