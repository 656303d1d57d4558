package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/judge"
	"github.com/lanekeeper/lanekeeper/internal/output"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/selection"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// judgePolicy says whether the change is allowed, and what else it must prove.
func (w *warden) judgePolicy(ctx context.Context, inputs string) (protocol.Result, error) {
	task := w.Verify
	compiled, err := policy.Compile(task.Rules)
	if err != nil {
		return protocol.Result{}, &protocol.Problem{Obstacle: "PolicyInvalid", Message: err.Error()}
	}
	verdict, err := judge.Tree(ctx, w.repo, compiled, w.Work.Base, w.Work.Tree, task.Scope)
	if err != nil {
		return protocol.Result{}, err
	}
	readOnly := task.Selection.Mode == protocol.ModeReadOnly
	if readOnly {
		verdict.Violations = forbidAll(verdict.Changes)
	} else if task.Conflicts {
		markers, err := unresolved(ctx, w.repo, verdict.Changes)
		if err != nil {
			return protocol.Result{}, err
		}
		verdict.Violations = append(verdict.Violations, markers...)
	}
	chosen, err := selection.Tree(ctx, w.repo, task.Selection, w.Work.Base, w.Work.Tree, verdict.Changes)
	if err != nil {
		return protocol.Result{}, err
	}
	result := protocol.Result{
		Definition: task.PolicyDefinition, Inputs: inputs,
		Choices: chosen.Choices, Reviews: onePerRole(slices.Concat(verdict.Reviews, chosen.Reviews)),
		BrokenRules: policy.Broken(verdict.Violations),
	}

	if err := w.redactReasons(ctx, &result); err != nil {
		return result, err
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
		summary.Story, summary.Detail = "found that the change is empty", w.redactString(task.Ending)
		summary.FullLog = strings.TrimSuffix(summary.FullLog, " --check "+protocol.PolicyCheck) // the agent's log says more
	default:
		summary.Passed, summary.Story = true, "allows the change to "+text.Count(len(verdict.Changes), "file")
	}
	if !summary.Passed {
		result.Fingerprint = digest.Hex(32, summary.Story, digest.JSON(verdict.Violations))
	}
	return w.conclude(ctx, result, summary, policyLog(verdict.Violations, result, summary.Story))
}

// redactReasons keeps a secret in a file's name out of the Evidence and the lane's status.
func (w *warden) redactReasons(ctx context.Context, result *protocol.Result) error {
	scanner, err := w.scanner()
	for i := 0; err == nil && i < len(result.Choices); i++ {
		result.Choices[i].Why, err = scanner.RedactPaths(ctx, result.Choices[i].Why)
	}
	for i := 0; err == nil && i < len(result.Reviews); i++ {
		result.Reviews[i].Why, err = scanner.RedactPaths(ctx, result.Reviews[i].Why)
	}
	return err
}

func forbidAll(changes []policy.Change) []policy.Violation {
	var violations []policy.Violation
	for _, c := range changes {
		violations = append(violations, policy.Violation{Rule: "read-only", File: c.Path, Detail: "changed", Reason: "A read-only lane yields only a report."})
	}
	return violations
}

// onePerRole keeps the first reason for each role, and sorts by role.
func onePerRole(reviews []policy.Review) []policy.Review {
	slices.SortStableFunc(reviews, func(a, b policy.Review) int { return cmp.Compare(a.Role, b.Role) })
	return slices.CompactFunc(reviews, func(a, b policy.Review) bool { return a.Role == b.Role })
}

func policyLog(violations []policy.Violation, result protocol.Result, story string) *output.Log {
	const width = 1024
	log := output.NewLog()
	for _, violation := range violations {
		fmt.Fprintln(log, violation)
	}
	for _, choice := range result.Choices {
		verb := "is skipped"
		if choice.Applies {
			verb = "applies"
		}
		fmt.Fprintf(log, "[lanekeeper] check %s %s: %s\n", choice.Check, verb, text.Line(choice.Why, width))
	}
	for _, review := range result.Reviews {
		fmt.Fprintf(log, "[lanekeeper] %s must sign off: %s\n", review.Role, text.Line(review.Why, width))
	}
	fmt.Fprintf(log, "[lanekeeper] policy %s\n", story)
	return log
}
