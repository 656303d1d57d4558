package steps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/shared"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// foldResults turns a pod's results into Evidence. The checks after a failure get none: they did not run.
func foldResults(l *state.Lane, run *v1alpha1.Run, report protocol.VerifyReport) {
	results := map[string]protocol.CheckResult{}
	for _, result := range report.Results {
		results[result.Check] = result
	}
	var told []string
	for _, r := range l.Requirements() {
		skipped := slices.ContainsFunc(results[protocol.PolicyCheck].Choices, func(c protocol.Choice) bool { return c.Check == r.Name && !c.Applies })
		result, answered := results[r.Name]
		if r.Sequence != run.Sequence || skipped || !answered && report.Problem == nil {
			continue
		}
		if imagesMoved(l, run, result) {
			l.ReuseAfter = run.Sequence - 1
			told = append(told, r.Name+" must run again, because an image has changed")
			continue
		}
		spec := evidenceOf(l, run, result)
		if !answered {
			spec = v1alpha1.EvidenceSpec{Result: v1alpha1.ResultError, Summary: report.Problem.Message}
		}
		spec.Check, spec.Type = r.Name, r.Type
		verdict := l.IssueFor(run, spec).Result
		told = append(told, fmt.Sprintf("%s %s", r.Name, strings.ToLower(string(verdict))))
		if verdict == v1alpha1.ResultFailed {
			run.Reason = reason.CheckFailed
		}
		if verdict != v1alpha1.ResultPassed {
			break
		}
	}
	switch {
	case report.Problem != nil:
		l.Fail(run, *report.Problem)
	case len(told) == 0:
		l.Fail(run, protocol.Problem{Message: fmt.Sprintf("pod %s reported no result", run.Pod)})
	default:
		l.Close(run, v1alpha1.OutcomeCompleted, strings.Join(told, ", "))
	}
}

func evidenceOf(l *state.Lane, run *v1alpha1.Run, result protocol.CheckResult) v1alpha1.EvidenceSpec {
	spec := v1alpha1.EvidenceSpec{
		Result: v1alpha1.ResultFailed, Summary: result.Summary, Log: result.Log, ReusedFrom: result.ReusedFrom, SafeToPush: result.SafeToPush,
		Inputs: v1alpha1.Inputs{
			Version: contract.InputsVersion, Definition: result.Definition, Digest: result.Inputs,
			Images: resolvedImages(l, run, result.Check),
		},
		Producer:    v1alpha1.Producer{Image: l.Pods[run.Pod].Images[result.Image]},
		Fingerprint: result.Fingerprint, Coverage: result.Coverage, Moved: result.Moved, Trials: result.Trials, Tests: result.Tests,
		BrokenRules: lines(result.BrokenRules, shared.MaxTallied, 320), Warnings: lines(result.Warnings, shared.MaxTallied, 512),
	}
	if result.Passed {
		spec.Result = v1alpha1.ResultPassed
	}
	if earlier, ok := l.Evidence[result.ReusedFrom]; ok {
		spec.Coverage, spec.Trials, spec.Tests = earlier.Spec.Coverage, earlier.Spec.Trials, earlier.Spec.Tests
	}
	if len(spec.Moved) > 0 {
		spec.MovedSince = movedSince(l, spec.Moved)
	}
	for _, choice := range result.Choices {
		spec.Choices = append(spec.Choices, v1alpha1.Choice{Check: choice.Check, Applies: choice.Applies, Why: text.Line(choice.Why, 512)})
	}
	for _, review := range result.Reviews {
		spec.Reviews = append(spec.Reviews, v1alpha1.Review{Role: review.Role, Why: text.Line(review.Why, 512)})
	}
	return spec
}

// movedSince counts the decisions from before a finding was first known of this revision, so that a rerun voids no sign-off.
func movedSince(l *state.Lane, moved []v1alpha1.Moved) int32 {
	since := int32(len(l.Ledger.Entries))
	for _, e := range l.Evidence {
		if l.Judged(e.Spec.Revision) && slices.Equal(e.Spec.Moved, moved) {
			since = min(since, e.Spec.MovedSince)
		}
	}
	return since
}
