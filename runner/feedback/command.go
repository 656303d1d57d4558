package feedback

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
)

// What the warden runs: for the policy step, and for the trials of one check.
const (
	commandJudge = "judge"
	commandTrial = "trial"
)

const usage = `usage: ` + protocol.SharedRunner + ` coach COMMAND

  verify          judge the change by policy, run the checks until one fails, and say what would wait for a person
  write PATH...   ask whether these files may be written
  shell SCRIPT    ask whether this script may run, without running it

Exit status: 0 for yes, 1 for no, 2 for an error`

// Main runs the arguments that follow protocol.CommandCoach.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) (exitCode int) {
	return inPod.main(ctx, args, stdout, stderr)
}

func (c client) main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a, err := c.command(ctx, args)
	if err != nil {
		fmt.Fprintln(stderr, err)
		return 2
	}
	if a.Text != "" {
		fmt.Fprintln(stdout, a.Text)
	}
	if !a.OK {
		return 1
	}
	return 0
}

func (c client) command(ctx context.Context, args []string) (answer, error) {
	var call Call
	switch {
	case len(args) == 1 && args[0] == "verify":
		return post[answer](ctx, c, verifyPath, question{})
	case len(args) == 1 && args[0] == commandJudge:
		return encoded(c.judge(ctx))
	case len(args) == 1 && args[0] == commandTrial:
		return encoded(c.trial(ctx))
	case len(args) == 2 && args[0] == "shell":
		call.Shell = args[1:]
	case len(args) >= 2 && args[0] == "write":
		for _, name := range args[1:] {
			call.Writes = append(call.Writes, Write{Path: name})
		}
	default:
		return answer{}, errors.New(usage)
	}
	var err error
	if call.Dir, err = os.Getwd(); err != nil {
		return answer{}, err
	}
	denial, err := c.ask(ctx, call)
	return answer{OK: denial == "", Text: denial}, err
}

func encoded[T any](result T, err error) (answer, error) {
	if err != nil {
		return answer{}, err
	}
	line, err := json.Marshal(result)
	return answer{OK: true, Text: string(line)}, err
}

// judge captures the checkout with the sandbox's own git, and judges the tree.
func (c client) judge(ctx context.Context) (judgement, error) {
	t, err := post[terms](ctx, c, termsPath, question{})
	if err != nil {
		return judgement{}, err
	}
	compiled, err := policy.Compile(t.Rules)
	if err != nil {
		return judgement{}, err
	}
	repo, base, tree, cleanup, err := git.Local(ctx, c.checkout, t.Base)
	if err != nil {
		return judgementOf(err), nil
	}
	defer cleanup()
	result, err := judge.Tree(ctx, repo, compiled, base, tree, t.Scope)
	if err != nil {
		return judgement{}, err
	}
	j := judgement{
		Changes: len(result.Changes), Violations: len(result.Violations),
		Detail: policy.Summary(result.Violations, output.ScreenLines),
	}
	if j.Changes == 0 {
		return j, nil
	}
	// If the tests cannot be read here, policy's verdict is still worth having.
	if b, err := judge.OpenBar(ctx, repo, t.Selection, base, tree); err == nil {
		defer b.Close()
		j.Tree, j.Moved, j.Trials = tree, judge.Fit(b.Moved), b.Trials()
		for _, check := range t.Selection.Checks {
			if b.Runner(check.Name) != "" {
				j.KnownRunners = append(j.KnownRunners, check.Name)
			}
		}
	}
	return j, nil
}

// judgementOf tells the faults that only this sandbox has from those that would spoil the real capture too.
func judgementOf(err error) judgement {
	failed, ofGit := errors.AsType[*git.Error](err)
	_, ofSystem := errors.AsType[*os.PathError](err)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return judgement{Unjudged: "this image has no git"}
	case ofGit && failed.Command != "update-index", !ofGit && ofSystem:
		return judgement{Unjudged: "the checkout could not be read here: " + err.Error()}
	}
	return judgement{Uncaptured: err.Error()}
}
