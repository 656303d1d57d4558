package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
)

// verify judges policy and then runs the checks that apply, until one fails.
func (j *job) verify(ctx context.Context) (*protocol.VerifyReport, error) {
	w, err := j.newWarden(ctx)
	if err != nil {
		return nil, err
	}
	policy := protocol.ResolvedCheck{Name: protocol.PolicyCheck, Definition: w.Verify.PolicyDefinition}
	inputs, err := w.digestInputs(ctx, append(slices.Clone(w.Verify.Checks), policy)...)
	if err != nil {
		return nil, err
	}
	if w.bar, err = judge.OpenBar(ctx, w.repo, w.Verify.Selection, w.Work.Base, cmp.Or(w.Work.Tree, w.Work.Base)); err != nil {
		return nil, err
	}
	defer w.bar.Close()
	verdict, err := w.judge(ctx)
	if err != nil {
		return nil, err
	}
	result, err := w.policyResult(ctx, verdict, inputs[policy.Name])
	if err != nil {
		return nil, err
	}
	report := &protocol.VerifyReport{Results: []protocol.CheckResult{result}}
	for _, check := range withoutNeededReuse(compared(applying(w.Verify.Checks, result.Choices), result.Trials), inputs) {
		if !result.Passed {
			break
		}
		if check.Name == protocol.SecurityCheck || check.Name == protocol.ReportCheck {
			result, err = w.runScan(ctx, check, verdict.Scan, inputs[check.Name])
		} else {
			result, err = w.runCheck(ctx, check, inputs[check.Name])
		}
		if err != nil {
			report.Problem = problemOf(err)
			break
		}
		report.Results = append(report.Results, result)
	}
	return report, nil
}

// applying leaves out the checks that were chosen not to apply. One with no choice applies.
func applying(checks []protocol.ResolvedCheck, choices []protocol.Choice) []protocol.ResolvedCheck {
	return slices.DeleteFunc(slices.Clone(checks), func(check protocol.ResolvedCheck) bool {
		return slices.ContainsFunc(choices, func(c protocol.Choice) bool { return c.Check == check.Name && !c.Applies })
	})
}

// compared makes the checks that a trial is to be compared with run, and name their tests.
func compared(checks []protocol.ResolvedCheck, trials []string) []protocol.ResolvedCheck {
	for i, check := range checks {
		if judge.Compares(trials, check.Name) {
			checks[i].Reusable, checks[i].Command.Args = nil, roster.Naming(check.Command.Args)
		}
	}
	return checks
}

func (w *warden) runCheck(ctx context.Context, check protocol.ResolvedCheck, inputs string) (protocol.CheckResult, error) {
	result := protocol.CheckResult{Definition: check.Definition, Inputs: inputs}
	summary := w.summary(check.Step, check.Name)
	if earlier, ok := check.Reusable[result.Inputs]; ok {
		summary.Passed, summary.Story = true, "has the same inputs as when it passed in "+earlier
		result.Check, result.Passed, result.Summary, result.ReusedFrom = check.Name, true, summary.String(), earlier
		return result, nil
	}

	log := output.NewLog()
	t, err := w.try(ctx, w.Verify.Setup, check.Waived, check, log)
	if err != nil {
		return result, err
	}
	if t.fill(&result, &summary); t.passed {
		if result.Trials = w.bar.TrialsAfter(check.Name, t.ran); judge.Compares(append(w.bar.Trials(), result.Trials...), check.Name) {
			if result.Tests, err = w.putRoster(ctx, check.Name, t.ran); err != nil {
				return result, err
			}
		}
	}
	return w.conclude(ctx, result, summary, log)
}

// summary starts that of a requirement. A run on the base is not one of the steps.
func (w *warden) summary(step int, name string) output.Summary {
	summary, attempt := output.Summary{Name: name}, ""
	if task := w.Verify; task != nil {
		summary.Step, summary.Steps = step, task.Steps
		if task.Attempt > 0 {
			attempt = fmt.Sprintf(" --attempt %d", task.Attempt)
		}
	}
	summary.FullLog = fmt.Sprintf("kubectl lane logs %s -n %s%s --check %s", w.Lane.Name, w.Lane.Namespace, attempt, name)
	return summary
}

// conclude redacts and stores the log. The summary must be redacted already.
func (w *warden) conclude(ctx context.Context, result protocol.CheckResult, summary output.Summary, log *output.Log) (_ protocol.CheckResult, err error) {
	result.Check, result.Passed, result.Summary = summary.Name, summary.Passed, summary.String()
	// No check's name holds a dot, so no two requirements share a file.
	result.Log, err = w.put(ctx, "check-"+strings.ReplaceAll(summary.Name, "/", ".")+".log", w.redact(log.Bytes()))
	return result, err
}
