package runner

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/judge"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/output"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// verify judges policy and then runs the checks, until one fails.
func (j *job) verify(ctx context.Context) (*protocol.VerifyReport, error) {
	w, err := j.newWarden(ctx)
	if err != nil {
		return nil, err
	}
	files, err := w.repo.Files(ctx, w.Work.Tree)
	if err != nil {
		return nil, err
	}
	result, err := w.judgePolicy(ctx, files)
	if err != nil {
		return nil, err
	}
	report := &protocol.VerifyReport{Results: []protocol.Result{result}}
	for _, check := range withoutNeededReuse(w.Verify.Checks, w.Work.Base, files) {
		if !result.Passed {
			break
		}
		if result, err = w.runCheck(ctx, check, files); err != nil {
			report.Problem = problemOf(err)
			break
		}
		report.Results = append(report.Results, result)
	}
	return report, nil
}

func (w *warden) judgePolicy(ctx context.Context, files []git.File) (protocol.Result, error) {
	task := w.Verify
	compiled, err := policy.Compile(task.Rules)
	if err != nil {
		return protocol.Result{}, &protocol.Problem{Obstacle: "PolicyInvalid", Message: err.Error()}
	}
	verdict, err := judge.Tree(ctx, w.repo, compiled, w.Work.Base, w.Work.Tree, task.Scope)
	if err != nil {
		return protocol.Result{}, err
	}

	log := output.NewLog()
	summary := w.summary(1, protocol.PolicyCheck)
	switch {
	case len(verdict.Changes) == 0:
		summary.Story, summary.Detail = "found that the change is empty", task.Ending
		summary.FullLog = strings.TrimSuffix(summary.FullLog, " --check "+protocol.PolicyCheck) // the agent's log says more
	case len(verdict.Violations) > 0:
		summary.Story = "found " + text.Count(len(verdict.Violations), "violation")
		summary.Detail = policy.Summary(verdict.Violations, output.ScreenLines)
	default:
		summary.Passed, summary.Story = true, "allows the change to "+text.Count(len(verdict.Changes), "file")
	}
	for _, violation := range verdict.Violations {
		fmt.Fprintln(log, violation)
	}
	fmt.Fprintf(log, "[lanekeeper] policy %s\n", summary.Story)

	result := protocol.Result{Definition: task.PolicyDefinition, Inputs: inputsDigest(task.PolicyDefinition, w.Work.Base, nil, files), Reviews: verdict.Reviews}
	return w.conclude(ctx, result, summary, log)
}

func (w *warden) runCheck(ctx context.Context, check protocol.Check, files []git.File) (protocol.Result, error) {
	result := protocol.Result{Definition: check.Definition, Inputs: inputsDigest(check.Definition, w.Work.Base, check.Inputs, files)}
	summary := w.summary(check.Step, check.Name)
	if earlier, ok := check.Reusable[result.Inputs]; ok {
		summary.Passed, summary.Story = true, "has the same inputs as when it passed in "+earlier
		result.Check, result.Passed, result.Summary, result.ReusedFrom = check.Name, true, summary.String(), earlier
		return result, nil
	}

	log := output.NewLog()
	if w.sandboxes == nil {
		if err := w.open(ctx); err != nil {
			return result, err
		}
		if setup := w.Verify.Setup; setup != nil {
			if w.prove(ctx, *setup, &summary, log); !summary.Passed {
				summary.Story = "did not run, because setup " + summary.Story
				return w.conclude(ctx, result, summary, log)
			}
		}
	}
	w.prove(ctx, check.Command, &summary, log)
	return w.conclude(ctx, result, summary, log)
}

// prove runs a command, which passes if it exits 0 and leaves the revision as it was.
func (w *warden) prove(ctx context.Context, command protocol.Command, summary *output.Summary, log *output.Log) {
	line := "$ " + strings.Join(command.Args, " ")
	fmt.Fprintln(log, line)
	started, own := time.Now(), output.NewLog()
	w.log.to(own)
	exit, err := w.run(ctx, command, sandbox.Spec{}, own)
	summary.Passed, summary.Story = exit.OK, fmt.Sprintf("%s after %s", exit.Story, time.Since(started).Round(100*time.Millisecond))
	if err == nil && exit.OK {
		err = w.untouched(ctx)
	}
	if err != nil {
		summary.Passed, summary.Story = false, "proves nothing: "+err.Error()
	}
	summary.Detail = output.Excerpt(line, own.Bytes())
	fmt.Fprintf(log, "%s[lanekeeper] it %s\n", own.Bytes(), summary.Story)
}

// untouched fails if a tracked file is no longer that of the revision.
func (w *warden) untouched(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	tree, err := w.repo.CaptureTracked(ctx)
	if err != nil {
		return err
	}
	changes, err := w.repo.Changes(ctx, cmp.Or(w.Work.Tree, w.Work.Base), tree)
	if err != nil || len(changes) == 0 {
		return err
	}
	return fmt.Errorf("it changed %s, such as %q", text.Count(len(changes), "tracked file"), changes[0].Path)
}

func (w *warden) summary(step int, name string) output.Summary {
	return output.Summary{
		Step: step, Steps: w.Verify.Steps, Name: name,
		FullLog: fmt.Sprintf("kubectl lane logs %s -n %s --attempt %d --check %s", w.Lane.Name, w.Lane.Namespace, w.Verify.Attempt, name),
	}
}

func (w *warden) conclude(ctx context.Context, result protocol.Result, summary output.Summary, log *output.Log) (_ protocol.Result, err error) {
	result.Check, result.Passed, result.Summary = summary.Name, summary.Passed, summary.String()
	result.Log, err = w.put(ctx, "check-"+summary.Name+".log", log.Bytes())
	return result, err
}
