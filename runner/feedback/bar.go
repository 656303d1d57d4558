package feedback

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const askAdvice = "If a test contradicts your brief, ask, with the tool ask or the file $LANE_QUESTION_FILE. Do not work round it."

// withoutHeldOut drops the checks that no agent may see, and all of the selection that judge.OpenBar does not read.
func withoutHeldOut(task protocol.VerifyTask) protocol.VerifyTask {
	all := task.Selection
	task.Selection = protocol.Selection{Mode: all.Mode, Safeguards: all.Safeguards, Setup: all.Setup}
	task.Checks = slices.Clone(task.Checks)
	for _, candidate := range all.Checks {
		if candidate.HeldOut {
			task.Checks = slices.DeleteFunc(task.Checks, func(c protocol.ResolvedCheck) bool { return c.Name == candidate.Name })
		} else {
			task.Selection.Checks = append(task.Selection.Checks, candidate)
		}
	}
	return task
}

// findings are what will make the change wait for a person. They are no failure.
type findings struct {
	moved []bar.Moved
	// untried is set if a trial could not be run here.
	untried bool
}

func (f findings) String() string {
	const shown, width = 8, 280
	var lines []string
	if len(f.moved) > 0 {
		lines = append(lines, "This is no failure, but the change will wait for a person, because it alters what it is held to:")
		for _, m := range f.moved[:min(len(f.moved), shown)] {
			lines = append(lines, "- "+text.Line(m.Safeguard+": "+m.String(), width))
		}
		if len(f.moved) > shown {
			lines = append(lines, fmt.Sprintf("- and at least %d more", len(f.moved)-shown))
		}
		lines = append(lines, "Where your brief asks for that, keep it, and say why in your report. Otherwise undo it. "+askAdvice)
	}
	if f.untried {
		lines = append(lines, "The lane will run the base's tests once you are done.")
	}
	return strings.Join(lines, "\n")
}

// pass is a check that has passed in the checkout.
type pass struct {
	Check   protocol.ResolvedCheck `json:"check"`
	Started time.Time              `json:"started"`
	Out     []byte                 `json:"out"`
}

// mayBeCutShort is false where judge.Bar.TrialsAfter is sure to name nothing, which spares most changes a second look.
func (p pass) mayBeCutShort(knownRunner bool) bool {
	ran := roster.Read(p.Out, nil)
	if ran.Runner == "" {
		return knownRunner || len(p.Check.JUnit) > 0
	}
	return !ran.Finished || ran.Count.Passed == 0 || len(ran.Silent) > 0
}

// tryAll adds what the trials show to what the files tell.
func (c *Coach) tryAll(ctx context.Context, deadline time.Time, j judgement, passes map[string]pass) (findings, error) {
	if !deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	f := findings{moved: j.Moved}
	for _, check := range c.options.Task.Feedback.Selection.Checks {
		due := judge.Compares(j.Trials, check.Name)
		p, passed := passes[check.Name]
		switch {
		case !passed:
			f.untried = f.untried || due
		case due || j.Tree != "" && p.mayBeCutShort(slices.Contains(j.KnownRunners, check.Name)):
			result, err := c.try(ctx, j.Tree, p)
			if errors.Is(err, context.DeadlineExceeded) {
				result.Untried = true
			} else if err != nil {
				return findings{}, err
			}
			f.untried = f.untried || result.Untried
			for _, m := range result.Moved {
				if !slices.Contains(f.moved, m) {
					f.moved = append(f.moved, m)
				}
			}
		}
	}
	return f, nil
}

// try has the sandbox run one check's trials, unless it already has for this tree.
func (c *Coach) try(ctx context.Context, tree string, p pass) (trialResult, error) {
	last := c.tried[p.Check.Name]
	if last.Tree == tree && tree != "" {
		return last, nil
	}
	order := trialOrder{pass: p, CopyWorks: last.CopyWorks}
	limit := p.Check.Command.Timeout
	for _, earlier := range c.options.Task.Feedback.Checks {
		if slices.Contains(p.Check.After, earlier.Name) && len(earlier.Command.Args) > 0 {
			order.Before, limit = append(order.Before, earlier.Command), limit+earlier.Command.Timeout
		}
	}
	c.order.Store(&order)
	defer c.order.Store(nil)
	result, trouble, err := consult[trialResult](ctx, c, commandTrial, judgeTimeout+maxCopies*limit)
	if err != nil {
		return trialResult{}, err
	}
	if trouble != "" {
		c.log(text.Line("feedback: the base's tests were not run for "+p.Check.Name+", because "+trouble, 512))
		result = trialResult{Tree: tree, Untried: true}
	}
	result.Moved = judge.Fit(result.Moved)
	c.tried[p.Check.Name] = result
	return result, nil
}

// news returns what the agent has not yet been held back for, and notes that it now has.
func (c *Coach) news(moved []bar.Moved) (fresh []bar.Moved) {
	for _, m := range moved {
		if !c.told[m] {
			c.told[m], fresh = true, append(fresh, m)
		}
	}
	return fresh
}
