package localrun

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// prove runs a command, which passes if it exits 0 and leaves the tracked files as they were.
func (r *Run) prove(ctx context.Context, check protocol.ResolvedCheck) (summary result, _ error) {
	if len(check.Command.Args) == 0 {
		return summary, errors.New("the contract gives it no command")
	}
	if err := r.place.clearReports(check); err != nil {
		return summary, fmt.Errorf("removing old reports: %w", err)
	}
	log := output.NewLog()
	env := slices.Concat(r.place.copy.Env, []string{"PWD=" + r.place.dir, "CI=true", "LANE_BASE_COMMIT=" + r.Base})
	if summary.Passed, summary.Story = execute(ctx, r.place.dir, env, check.Command, log); ctx.Err() != nil {
		return summary, ctx.Err()
	}
	reports := r.place.reports(check.JUnit)
	if len(check.JUnit) == 0 {
		reports = r.place.reports(roster.Reports(r.bar.Runner(check.Name)))
	}
	summary.out = log.Bytes()
	summary.ran = roster.Read(summary.out, reports, r.place.paths()...)
	if summary.Passed {
		altered, err := r.place.copy.Altered(ctx)
		if err != nil || len(altered) == 0 {
			return summary, err
		}
		summary.Passed = false
		summary.Story = fmt.Sprintf("proves nothing: it changed %s, such as %q", text.Count(len(altered), "tracked file"), altered[0].Path)
	}

	// Whatever is shown is redacted before it is cut, which could leave a secret unrecognisable.
	var errs []error
	redact := func(s string) string {
		data, err := r.Judge.Scanner.Redact([]byte(s))
		errs = append(errs, err)
		return string(data)
	}
	failures := failuresIn(reports)
	for i := range min(len(failures), output.ShownFailures) {
		failures[i].Name, failures[i].Message = redact(failures[i].Name), redact(failures[i].Message)
	}
	out := []byte(redact(string(summary.out)))
	summary.Story = redact(summary.Story)
	summary.Detail = output.Detail(failures, redact("$ "+text.ShellLine(check.Command.Args)), out)
	summary.FullLog = r.place.keepLog(out)
	return summary, errors.Join(errs...)
}

// execute runs a command without a shell or a terminal, and then ends what it left running.
// story completes a sentence that starts with the command's name.
func execute(ctx context.Context, dir string, env []string, command protocol.ResolvedCommand, log io.Writer) (ok bool, story string) {
	ctx, cancel := context.WithTimeout(ctx, command.Timeout)
	defer cancel()
	program := command.Args[0]
	for _, assignment := range command.Env {
		// The contract's PATH names the directories of an image. This machine may keep its tools elsewhere.
		if path, isPath := strings.CutPrefix(assignment, "PATH="); isPath {
			program, assignment = lookIn(path, dir, program), assignment+string(os.PathListSeparator)+os.Getenv("PATH")
		}
		env = append(env, assignment)
	}
	cmd := exec.CommandContext(ctx, program, command.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, env, log, log
	cmd.WaitDelay = time.Second // what it left running may hold its output open
	apart(cmd)
	cmd.Cancel = func() error { return killAll(cmd.Process) }

	started := time.Now()
	if err := cmd.Start(); err != nil {
		return false, "could not start: " + err.Error()
	}
	_ = cmd.Wait() // the state says how it ended
	endLeftovers(cmd.Process)
	switch state := cmd.ProcessState; {
	case state.Success():
		ok, story = true, "exited with status 0"
	case ctx.Err() != nil:
		return false, fmt.Sprintf("was stopped: it ran past its limit of %s", command.Timeout)
	case state.Exited():
		story = fmt.Sprintf("exited with status %d", state.ExitCode())
	default:
		story = "died of a " + state.String()
	}
	return ok, story + " after " + time.Since(started).Round(100*time.Millisecond).String()
}

// lookIn returns where a program is on a path, or else its name.
func lookIn(path, dir, program string) string {
	for _, entry := range filepath.SplitList(path) {
		if !filepath.IsAbs(entry) {
			entry = filepath.Join(dir, entry)
		}
		if found, err := exec.LookPath(filepath.Join(entry, program)); err == nil && filepath.Base(program) == program {
			return found
		}
	}
	return program
}
