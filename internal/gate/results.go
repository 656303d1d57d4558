package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// concludeVerification turns a verify pod's results into Evidence. The checks
// after a failure get none: they did not run.
func (d *decider) concludeVerification(report protocol.VerifyReport) {
	run := d.status.Run
	results := map[string]protocol.Result{}
	for _, result := range report.Results {
		results[result.Check] = result
	}

	skipped := func(name string) bool {
		return slices.ContainsFunc(results[protocol.PolicyCheck].Choices, func(c protocol.Choice) bool { return c.Check == name && !c.Applies })
	}

	var told []string
	problem := report.Problem
	for _, r := range d.status.Requirements {
		if r.Sequence != run.Sequence || skipped(r.Name) {
			continue
		}
		spec := v1alpha1.EvidenceSpec{
			Revision: d.status.Revision,
			Check:    r.Name,
			Type:     r.Type,
			Sequence: run.Sequence,
			Producer: v1alpha1.Producer{Pod: run.Pod},
		}
		switch result, ok := results[r.Name]; {
		case ok && d.imagesMoved(result):
			d.books.ReuseAfter = run.Sequence - 1
			told = append(told, r.Name+" must run again, because an image has changed")
			continue
		case ok:
			d.fill(&spec, result)
		case problem != nil:
			spec.Result, spec.Summary = v1alpha1.ResultError, problem.Message
		default:
			continue
		}
		verdict := d.record(d.runEvidenceName(run.Sequence, r.Name), spec).Spec.Result
		told = append(told, fmt.Sprintf("%s %s", r.Name, strings.ToLower(string(verdict))))
		if verdict != v1alpha1.ResultPassed {
			break
		}
	}

	if problem == nil && len(told) == 0 {
		problem = &protocol.Problem{Message: fmt.Sprintf("pod %s reported no result", run.Pod)}
	}
	if problem != nil {
		d.failRun(*problem)
		return
	}
	d.closeRun(v1alpha1.OutcomeCompleted, strings.Join(told, ", "))
}

func (d *decider) fill(spec *v1alpha1.EvidenceSpec, result protocol.Result) {
	spec.Result = v1alpha1.ResultFailed
	if result.Passed {
		spec.Result = v1alpha1.ResultPassed
	}
	spec.Inputs = v1alpha1.Inputs{Version: inputsVersion, Definition: v1alpha1.Digest(result.Definition), Digest: v1alpha1.Digest(result.Inputs)}
	spec.Inputs.Images = d.resolvedImages(result.Check)
	spec.Summary, spec.Log, spec.ReusedFrom = result.Summary, artifact(result.Log), result.ReusedFrom
	spec.Fingerprint, spec.Coverage = result.Fingerprint, (*v1alpha1.Coverage)(result.Coverage)
	spec.Producer.Image = d.pod.Images[result.Image]
	if earlier, ok := d.evidence[result.ReusedFrom]; ok {
		spec.Coverage = earlier.Spec.Coverage
	}
	for _, rule := range result.BrokenRules[:min(len(result.BrokenRules), protocol.MaxTallied)] {
		spec.BrokenRules = append(spec.BrokenRules, text.Line(rule, 320))
	}
	for _, warning := range result.Warnings[:min(len(result.Warnings), protocol.MaxTallied)] {
		spec.Warnings = append(spec.Warnings, text.Line(warning, 512))
	}
	for _, choice := range result.Choices {
		spec.Choices = append(spec.Choices, v1alpha1.Choice{Check: choice.Check, Applies: choice.Applies, Why: text.Line(choice.Why, 512)})
	}
	for _, review := range result.Reviews {
		spec.Reviews = append(spec.Reviews, v1alpha1.Review{Role: review.Role, Why: text.Line(review.Why, 512)})
	}
}
