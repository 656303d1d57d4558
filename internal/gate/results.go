package gate

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// concludeAttempt keeps whatever the agent left, however it ended.
func (d *decider) concludeAttempt(report protocol.AgentReport) {
	run := d.status.Run
	run.Log, run.Report = artifact(report.Log), artifact(report.Report)
	if c := report.Captured; c != nil {
		if revision := digest.Revision(d.status.BaseCommit, c.Tree); revision != d.status.Revision {
			d.status.Revision, d.status.Tree = revision, c.Tree
			d.status.Change, d.status.Diff = artifact(&c.Change), artifact(&c.Diff)
			d.books.DecisionsBeforeRevision = int32(len(d.ledger.Entries))
			d.reopen(func(v1alpha1.Requirement) bool { return true })
		}
	}
	switch {
	case report.Problem != nil:
		d.failRun(*report.Problem)
	case report.Interrupted:
		// The attempt stays open, so unfinished work goes back to the agent and not on to the checks.
		d.closeRun(v1alpha1.OutcomeInterrupted, report.Message)
	case report.Captured == nil:
		d.books.EndedAttempts++
		d.closeRun(v1alpha1.OutcomeFailed, report.Message)
		d.emit(true, "AttemptFailed", fmt.Sprintf("attempt %d: %s", run.Attempt, report.Message))
	default:
		d.books.EndedAttempts++
		d.closeRun(v1alpha1.OutcomeCompleted, report.Message)
		d.status.Phase = v1alpha1.PhaseVerifying
	}
}

// concludeVerification turns a verify pod's results into Evidence. The checks
// after a failure get none: they did not run.
func (d *decider) concludeVerification(report protocol.VerifyReport) {
	run := d.status.Run
	results := map[string]protocol.Result{}
	for _, result := range report.Results {
		results[result.Check] = result
	}

	var told []string
	problem := report.Problem
	for _, r := range d.status.Requirements {
		if r.Sequence != run.Sequence {
			continue
		}
		spec := v1alpha1.EvidenceSpec{
			Revision: d.status.Revision,
			Check:    r.Name,
			Type:     r.Type,
			Sequence: run.Sequence,
			Producer: v1alpha1.Producer{Pod: run.Pod},
		}
		if result, ok := results[r.Name]; ok {
			d.fill(&spec, result)
		} else if problem != nil {
			spec.Result, spec.Summary = v1alpha1.ResultError, problem.Message
		} else {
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
	spec.Summary, spec.Log, spec.ReusedFrom = result.Summary, artifact(result.Log), result.ReusedFrom
	if spec.Type == v1alpha1.EvidenceCheck && result.ReusedFrom == "" {
		spec.Producer.Image = d.Pod.Image
	}
	for _, review := range result.Reviews {
		spec.Reviews = append(spec.Reviews, v1alpha1.Review{Role: review.Role, Why: text.Line(review.Why, 512)})
	}
}
