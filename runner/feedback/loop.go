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

	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

const judgeTimeout = 2 * time.Minute

func (c *Coach) verify(ctx context.Context) (answer, error) {
	// A diagnosis is the one read-only run that has a change to look at.
	if task := c.options.Task; task.ReadOnly() && (task.Purpose != protocol.PurposeDiagnose || task.Feedback.Selection.Mode == protocol.ModeReadOnly) {
		return answer{OK: true, Text: "This run is read-only, so there is nothing to verify. Give your answer."}, nil
	}
	return c.alone(ctx, func(ctx context.Context) (answer, error) {
		a, found, err := c.loop(ctx, time.Time{})
		if a.OK {
			a.Text = paragraphs(a.Text, found.String())
		}
		return a, err
	})
}

func (c *Coach) done(ctx context.Context) (answer, error) {
	if c.options.Task.ReadOnly() {
		return answer{OK: true}, nil
	}
	// A hook that is killed tells nothing, so trials get only the time that the checks leave.
	var deadline time.Time
	if limit := c.options.StopLimit; limit > 0 {
		deadline = time.Now().Add(limit - limit/10)
	}
	return c.alone(ctx, func(ctx context.Context) (answer, error) {
		limit := c.options.Task.StopRefusals
		if c.refusals >= limit || c.Question(ctx) != "" {
			return answer{OK: true}, nil
		}
		a, found, err := c.loop(ctx, deadline)
		if err != nil {
			return a, err
		}
		// Beside a failure, findings wait for a later stop, unless none can be refused.
		var fresh findings
		if a.OK || c.refusals+1 == limit {
			fresh.moved = c.news(found.moved)
		}
		switch {
		case !a.OK:
			a.Text = paragraphs(a.Text, fresh.String(), "You are not done: repair this, then finish again. If it cannot be repaired, say why in your report.")
		case len(fresh.moved) > 0:
			fresh.untried = found.untried
			a = answer{Text: paragraphs(fresh.String(), "Then finish again, with your whole report. You will not be held back for these a second time.")}
		default:
			return a, nil
		}
		c.refusals++
		c.log(fmt.Sprintf("the agent was told to go on (%d of at most %d times)", c.refusals, limit))
		return a, nil
	})
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n\n")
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
	// run is set for a check that has passed.
	run pass
}

func (s step) failed() bool { return !s.Passed && !s.skipped }

func (s step) String() string {
	if s.skipped {
		return text.Line(fmt.Sprintf("Step %d of %d skipped: %s %s.", s.Step, s.Steps, s.Name, s.Story), 512)
	}
	return s.Summary.String()
}

// loop judges policy and then runs the checks, until one fails. If none does, it runs the trials, until any deadline.
func (c *Coach) loop(ctx context.Context, deadline time.Time) (answer, findings, error) {
	last, j, err := c.judgeTree(ctx)
	steps, passes := []step{last}, map[string]pass{}
	for _, check := range c.options.Task.Feedback.Checks {
		if err != nil || last.failed() || last.final {
			break
		}
		if len(check.Command.Args) == 0 { // a built-in scan
			continue
		}
		if judge.Compares(j.Trials, check.Name) {
			check.Command.Args = roster.Naming(check.Command.Args)
		}
		if last, err = c.runCheck(ctx, check, steps); last.Passed {
			passes[check.Name] = last.run
		}
		steps = append(steps, last)
	}
	if err != nil {
		return answer{}, findings{}, err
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
	a, found := answer{OK: !last.failed(), Text: strings.Join(lines, "\n")}, findings{moved: j.Moved}
	if a.OK {
		found, err = c.tryAll(ctx, deadline, j, passes)
	} else if len(steps) > 1 {
		a.Text = paragraphs(a.Text, askAdvice)
	}
	if len(found.moved) > 0 {
		c.log("feedback: the change would wait for a person, for " + text.Count(len(found.moved), "reason"))
	}
	return a, found, err
}

func (c *Coach) run(ctx context.Context, command protocol.ResolvedCommand) (sandbox.Exit, []byte, error) {
	log := output.NewLog()
	exit, err := c.options.Run(ctx, command, log)
	return exit, log.Bytes(), errors.Join(err, ctx.Err())
}

// maxResultSize is far more than a judgement or a trialResult needs.
const maxResultSize = 512 << 10

// consult runs one of our own commands in the sandbox, and reads its result, or says why there is none.
func consult[T any](ctx context.Context, c *Coach, command string, timeout time.Duration) (result T, trouble string, err error) {
	exit, out, err := c.run(ctx, protocol.ResolvedCommand{Args: []string{protocol.SharedRunner, protocol.CommandCoach, command}, Timeout: timeout})
	if line := lastLine(out); !exit.OK || len(line) > maxResultSize || json.Unmarshal(line, &result) != nil {
		trouble = fmt.Sprintf("its command %s: %s", exit.Story, text.Head(string(line), 300))
	}
	return result, trouble, err
}

func (c *Coach) judgeTree(ctx context.Context) (step, judgement, error) {
	s := step{Summary: output.Summary{Step: 1, Steps: c.options.Task.Feedback.Steps, Name: protocol.PolicyCheck}}
	j, trouble, err := consult[judgement](ctx, c, commandJudge, judgeTimeout)
	if trouble != "" {
		j = judgement{Unjudged: trouble}
	}
	j.Moved = judge.Fit(j.Moved)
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
	return s, j, err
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
	if s.Passed {
		s.run = pass{Check: check, Started: started, Out: out}
	} else {
		s.Detail = output.Excerpt("$ "+text.ShellLine(check.Command.Args), out)
		if file := protocol.FeedbackLogFile(check.Name); c.options.Share(file, out) == nil {
			s.FullLog = file
		}
	}
	return s, err
}
