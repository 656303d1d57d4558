package feedback

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

const judgeTimeout = 2 * time.Minute

func (c *Coach) verify(ctx context.Context) (answer, error) {
	// A diagnosis is the one read-only run that has a change to look at.
	if task := c.options.Task; task.ReadOnly() && (task.Purpose != protocol.PurposeDiagnose || task.Feedback.Selection.Mode == protocol.ModeReadOnly) {
		return answer{OK: true, Text: "This run is read-only, so there is nothing to verify. Give your answer."}, nil
	}
	return c.alone(ctx, c.loop)
}

func (c *Coach) done(ctx context.Context) (answer, error) {
	if c.options.Task.ReadOnly() {
		return answer{OK: true}, nil
	}
	return c.alone(ctx, func(ctx context.Context) (answer, error) {
		limit := c.options.Task.StopRefusals
		if c.refusals >= limit || c.Question(ctx) != "" {
			return answer{OK: true}, nil
		}
		a, err := c.loop(ctx)
		if err != nil || a.OK {
			return a, err
		}
		c.refusals++
		c.log(fmt.Sprintf("the agent was told to go on (%d of at most %d times)", c.refusals, limit))
		a.Text += "\n\nYou are not done: repair this, then finish again. If it cannot be repaired, say why in your report."
		return a, nil
	})
}

// alone runs one loop at a time, since checks share the checkout.
func (c *Coach) alone(ctx context.Context, run func(context.Context) (answer, error)) (answer, error) {
	leave, err := c.looping.enter(ctx)
	if err != nil {
		return answer{}, err
	}
	defer leave()
	return run(ctx)
}

// step is the outcome of policy or of one check.
type step struct {
	output.Summary
	skipped bool
	// final is set if there is nothing for the checks to judge.
	final bool
}

func (s step) failed() bool { return !s.Passed && !s.skipped }

func (s step) String() string {
	if s.skipped {
		return text.Line(fmt.Sprintf("Step %d of %d skipped: %s %s.", s.Step, s.Steps, s.Name, s.Story), 512)
	}
	return s.Summary.String()
}

// loop judges policy and then runs the checks, until one fails.
func (c *Coach) loop(ctx context.Context) (answer, error) {
	last, err := c.judgeTree(ctx)
	steps := []step{last}
	for _, check := range c.options.Task.Feedback.Checks {
		if err != nil || last.failed() || last.final {
			break
		}
		if len(check.Command.Args) == 0 { // a built-in scan
			continue
		}
		last, err = c.runCheck(ctx, check, steps)
		steps = append(steps, last)
	}
	if err != nil {
		return answer{}, err
	}

	var lines []string
	for _, s := range steps {
		headline, _, _ := strings.Cut(s.String(), "\n")
		c.log("feedback: " + headline)
		// Beside a failure, only what is still unknown is worth the room.
		if !s.Passed || !last.failed() {
			lines = append(lines, s.String())
		}
	}
	return answer{OK: !last.failed(), Text: strings.Join(lines, "\n")}, nil
}

func (c *Coach) run(ctx context.Context, command protocol.ResolvedCommand) (sandbox.Exit, []byte, error) {
	log := output.NewLog()
	exit, err := c.options.Run(ctx, command, log)
	return exit, log.Bytes(), errors.Join(err, ctx.Err())
}

func (c *Coach) judgeTree(ctx context.Context) (step, error) {
	s := step{Summary: output.Summary{Step: 1, Steps: c.options.Task.Feedback.Steps, Name: protocol.PolicyCheck}}
	exit, out, err := c.run(ctx, protocol.ResolvedCommand{Args: []string{protocol.SharedRunner, protocol.CommandCoach, commandJudge}, Timeout: judgeTimeout})
	if err != nil {
		return s, err
	}
	var j judgement
	if !exit.OK || json.Unmarshal(lastLine(out), &j) != nil {
		j = judgement{Unjudged: fmt.Sprintf("its command %s: %s", exit.Story, text.Head(string(lastLine(out)), 300))}
	}
	switch {
	case j.Unjudged != "":
		s.skipped, s.Story = true, "was not judged, because "+j.Unjudged
	case j.Uncaptured != "":
		s.Story, s.Detail = "cannot make the files into a revision", text.Printable(j.Uncaptured)
	case j.Changes == 0:
		s.Passed, s.final, s.Story = c.options.Task.Feedback.MayBeEmpty, true, "found that nothing changed"
	case j.Violations > 0:
		s.Story, s.Detail = "found "+text.Count(j.Violations, "violation"), text.Printable(j.Detail)
	default:
		s.Passed, s.Story = true, "allows the change to "+text.Count(j.Changes, "file")
	}
	return s, nil
}

func lastLine(out []byte) []byte {
	out = bytes.TrimSpace(out)
	return out[bytes.LastIndexByte(out, '\n')+1:]
}

func (c *Coach) runCheck(ctx context.Context, check protocol.ResolvedCheck, earlier []step) (step, error) {
	s := step{Summary: output.Summary{Step: check.Step, Steps: c.options.Task.Feedback.Steps, Name: check.Name}}
	for _, e := range earlier {
		if e.skipped && slices.Contains(check.After, e.Name) {
			s.skipped, s.Story = true, "runs only once you are done, because it needs "+e.Name
			return s, nil
		}
	}
	started := time.Now()
	exit, out, err := c.run(ctx, check.Command)
	if exit.Unstarted {
		s.skipped, s.Story = true, "runs only once you are done, because here it "+exit.Story
		return s, err
	}
	s.Passed, s.Story = exit.OK, fmt.Sprintf("%s after %s", exit.Story, time.Since(started).Round(100*time.Millisecond))
	if !s.Passed {
		s.Detail = output.Excerpt("$ "+text.ShellLine(check.Command.Args), out)
		if file := protocol.FeedbackLogFile(check.Name); c.options.Share(file, out) == nil {
			s.FullLog = file
		}
	}
	return s, err
}
