package runner

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge/static"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// judge says whether the change is allowed, what the scan finds in it, and what else it must prove.
func (w *warden) judge(ctx context.Context) (static.Verdict, error) {
	task := w.Verify
	compiled, err := policy.Compile(task.Rules)
	if err != nil {
		return static.Verdict{}, &protocol.Problem{Obstacle: reason.PolicyInvalid, Message: err.Error()}
	}
	scanner, err := w.scanner()
	if err != nil {
		return static.Verdict{}, err
	}
	j := static.Judge{Policy: compiled, Scope: task.Scope, Selection: task.Selection, Conflicts: task.Conflicts, Scanner: scanner, Bar: w.bar}
	return j.Change(ctx, w.repo, w.Work.Base, cmp.Or(w.Work.Tree, w.Work.Base))
}

// policyResult is all of a verdict but the scan, which is a requirement of its own.
func (w *warden) policyResult(ctx context.Context, verdict static.Verdict, inputs string) (protocol.CheckResult, error) {
	task, readOnly := w.Verify, w.Verify.Selection.Mode == protocol.ModeReadOnly
	result := protocol.CheckResult{
		Definition: task.PolicyDefinition, Inputs: inputs,
		Choices: verdict.Choices, Reviews: verdict.PerRole(), Warnings: verdict.Warnings,
		Moved: judge.Fit(verdict.Moved), Trials: verdict.Trials, SafeToPush: verdict.SafeToPush,
		BrokenRules: policy.Broken(verdict.Violations),
	}

	summary := w.summary(1, protocol.PolicyCheck)
	switch {
	case len(verdict.Violations) > 0:
		summary.Story = "found " + text.Count(len(verdict.Violations), "violation")
		summary.Detail = w.redactString(policy.Summary(verdict.Violations, output.ScreenLines))
		if readOnly {
			summary.Story = "found that this read-only lane changed " + text.Count(len(verdict.Changes), "file")
		}
	case readOnly:
		summary.Passed, summary.Story = true, "found that this read-only lane changed nothing"
	case len(verdict.Changes) == 0:
		summary.Story, summary.Detail = "found that nothing changed", w.redactString(task.Ending)
		summary.FullLog = strings.TrimSuffix(summary.FullLog, " --check "+protocol.PolicyCheck) // the agent's log says more
	default:
		summary.Passed, summary.Story = true, "allows the change to "+text.Count(len(verdict.Changes), "file")
	}
	if summary.Passed && task.LacksWorkflows && writesWorkflow(verdict.Changes) {
		return result, workflowsProblem("the change has a file in")
	}
	if !summary.Passed {
		result.Fingerprint = digest.Hex(32, summary.Story, frozen.Digest[[]frozen.Violation](verdict.Violations))
	}
	return w.conclude(ctx, result, summary, policyLog(verdict, summary.Story))
}

func policyLog(verdict static.Verdict, story string) *output.Log {
	const width = 1024
	log := output.NewLog()
	for _, violation := range verdict.Violations {
		fmt.Fprintln(log, violation)
	}
	for _, choice := range verdict.Choices {
		verb := "is skipped"
		if choice.Applies {
			verb = "applies"
		}
		fmt.Fprintf(log, "[lanekeeper] check %s %s: %s\n", choice.Check, verb, text.Line(choice.Why, width))
	}
	for _, review := range verdict.Reviews {
		fmt.Fprintf(log, "[lanekeeper] %s must sign off: %s\n", review.Role, text.Line(review.Why, width))
	}
	for _, warning := range verdict.Warnings {
		fmt.Fprintf(log, "[lanekeeper] warning: %s\n", text.Line(warning, width))
	}
	fmt.Fprintf(log, "[lanekeeper] policy %s\n", story)
	return log
}
