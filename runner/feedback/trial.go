package feedback

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// maxCopies is how often one order may run its check: for each of two trials, and on the change itself.
const maxCopies = 3

// trials is the sandbox's side of one trialOrder.
type trials struct {
	trialOrder
	clone *git.LocalClone
	base  string
}

// trial carries out the warden's order. The checkout is only read, since the agent can be cut off at any moment.
func (c client) trial(ctx context.Context) (result trialResult, err error) {
	terms, err := post[terms](ctx, c, termsPath, question{})
	if err != nil {
		return result, err
	}
	if terms.Order == nil {
		return result, errors.New("no trial is due: run coach verify")
	}
	t := trials{trialOrder: *terms.Order, base: terms.Base}
	if t.clone, err = git.OpenLocal(ctx, c.checkout); err != nil {
		return result, err
	}
	defer t.clone.Close()
	if result.Tree, err = t.clone.Work(ctx); err != nil {
		return result, err
	}
	b, err := judge.OpenBar(ctx, t.clone.Repo, terms.Selection, t.base, result.Tree)
	if err != nil {
		return result, err
	}
	defer b.Close()

	name := t.Check.Name
	if len(t.Check.JUnit) == 0 {
		t.Check.JUnit = roster.Reports(b.Runner(name))
	}
	onChange := roster.Read(t.Out, readReports(c.checkout, t.Check.JUnit, t.Started, true))
	due := slices.Concat(b.Trials(), b.TrialsAfter(name, onChange))
	for _, trial := range judge.TrialsOf(due, name) {
		tree, err := b.TreeOf(ctx, trial)
		if err != nil {
			return result, err
		}
		outcome, err := t.runOn(ctx, tree)
		if err == nil && !outcome.Passed && !t.CopyWorks {
			err = t.control(ctx, result.Tree)
		}
		if err != nil {
			return result, err
		}
		t.CopyWorks = true
		moved, _ := b.Conclude(trial, outcome, onChange)
		result.Moved = append(result.Moved, moved...)
	}
	result.Moved, result.CopyWorks = judge.Fit(result.Moved), t.CopyWorks
	return result, nil
}

// control tells a test that no longer holds from a check that fails in any copy.
func (t trials) control(ctx context.Context, tree string) error {
	outcome, err := t.runOn(ctx, tree)
	if err == nil && !outcome.Passed {
		return errors.New("the check passes only in the checkout, and not in a copy of it")
	}
	return err
}

// runOn runs the check in a copy of a tree. The warden applies the time limit, to the whole process group.
func (t trials) runOn(ctx context.Context, tree string) (judge.Outcome, error) {
	// There is one name, so that a copy whose process was killed goes with the next. Build caches also key on it.
	scratch := filepath.Join(os.TempDir(), "lanekeeper-trial")
	dir := filepath.Join(scratch, filepath.Base(t.clone.Top()))
	if err := errors.Join(os.RemoveAll(scratch), os.MkdirAll(dir, 0o700)); err != nil {
		return judge.Outcome{}, err
	}
	defer os.RemoveAll(scratch)
	made, err := t.clone.Copy(ctx, dir, t.base, tree)
	if err == nil {
		err = borrowIgnored(ctx, t.clone.Top(), dir, maxBorrowedSize)
	}
	if err != nil {
		return judge.Outcome{}, fmt.Errorf("copying the checkout: %w", err)
	}
	env := append(slices.Clone(made.Env), "PWD="+dir)
	for _, command := range t.Before {
		_, _, _ = runIn(ctx, dir, env, command) // these are run only for what they build
	}
	started := time.Now()
	passed, out, err := runIn(ctx, dir, env, t.Check.Command)
	return judge.Outcome{Passed: passed, Ran: roster.Read(out, readReports(dir, t.Check.JUnit, started, passed)), Out: string(out)}, err
}

func runIn(ctx context.Context, dir string, env []string, command protocol.ResolvedCommand) (passed bool, out []byte, err error) {
	log := output.NewLog()
	// Unlike exec, env looks the program up from dir, and in the check's own PATH.
	cmd := exec.CommandContext(ctx, "env", slices.Concat([]string{"--"}, command.Args)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, slices.Concat(env, command.Env), log, log, time.Second
	if err := cmd.Run(); cmd.ProcessState == nil || !cmd.ProcessState.Exited() {
		return false, nil, fmt.Errorf("running %s: %w", strings.Join(command.Args, " "), err)
	}
	return cmd.ProcessState.Success(), log.Bytes(), nil
}

// maxReportsSize bounds a check's JUnit reports together.
const maxReportsSize = 64 << 20

// readReports returns the JUnit reports that a run wrote. If it passed and wrote none,
// the older ones stand, because Gradle does not run tests whose results are up to date.
func readReports(dir string, patterns []string, started time.Time, passed bool) (reports [][]byte) {
	var all, fresh []string
	_ = new(sandbox.Executor).Find(sandbox.Search{Dir: dir, Patterns: patterns}, &all) // without reports, the output is read
	for _, name := range all {
		// A file's time comes from a clock that lags by up to one tick.
		if info, err := os.Stat(join(dir, name)); err == nil && info.ModTime().After(started.Add(-10*time.Millisecond)) {
			fresh = append(fresh, name)
		}
	}
	if len(fresh) == 0 && passed {
		fresh = all
	}
	size := 0
	for _, name := range fresh {
		if content := readContent(resolve(join(dir, name), true)); content != nil {
			if size += len(*content); size > maxReportsSize {
				return nil
			}
			reports = append(reports, []byte(*content))
		}
	}
	return reports
}
