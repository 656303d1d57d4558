package steps

import (
	"maps"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// remarks outlive the revision that they were about, so that repairing a test
// does not make the agent forget what a reviewer asked for. A rejection that
// stands is among the failures instead. A pull request can bring many at once, and the agent gets all that are new.
func remarks(l *state.Lane) []string {
	const kept = 10
	var lines []string
	unanswered := 0
	for i, e := range l.Ledger.Entries {
		if e.Kind == decisions.Retry || e.Kind == decisions.Request || e.Kind == decisions.Reject && !stands(l, i) {
			if lines = append(lines, e.Sentence()); l.Following() && i >= int(l.Pull.Answered) {
				unanswered++
			}
		}
	}
	_, longer := reviewFiles(l)
	return append(state.Last(lines, max(kept, unanswered)), longer...)
}

// stands reports whether a rejection is what fails its role's requirement now.
func stands(l *state.Lane, index int) bool {
	role := l.Ledger.Entries[index].Subject
	newest, decided := l.Case().Newest(role, decisions.SignOff, decisions.Reject)
	return decided && newest == index && requirements.Failed(l.Requirements().Named(requirements.SignOffPrefix+role))
}

func failures(l *state.Lane) []string {
	var lines []string
	logs := failedLogs(l)
	for _, r := range l.Status.Requirements {
		if r.Type == v1alpha1.EvidenceReview && requirements.Failed(r) {
			lines = append(lines, requirements.Dissent(l.Case().Answers())...) // the committee's own summary has room only for a part
		} else if e, ok := l.Evidence[r.Evidence]; ok && e.Spec.Result == v1alpha1.ResultFailed {
			line := l.Summary(e)
			if _, ok := logs[r.Name]; ok {
				line += "\nYou can read the full log in the file " + protocol.LogFile(r.Name)
			}
			lines = append(lines, line)
		}
	}
	if setback := Setback(l); setback != nil {
		lines = append(lines, "In your last run, "+setback.Message)
	}
	_, builds := buildFiles(l)
	return append(lines, builds...)
}

// handedOver is every file that the prompt names.
func handedOver(l *state.Lane) map[string]protocol.Artifact {
	files := failedLogs(l)
	reviews, _ := reviewFiles(l)
	builds, _ := buildFiles(l)
	maps.Copy(files, reviews)
	maps.Copy(files, builds)
	return files
}

// failedLogs returns the logs of what failed in our own pods, by requirement. That of held-out tests is for people,
// and so is that of a stale result, which may have had some.
func failedLogs(l *state.Lane) map[string]protocol.Artifact {
	logs := map[string]protocol.Artifact{}
	for _, r := range l.Status.Requirements {
		if e, ok := l.Evidence[r.Evidence]; ok && byOurPods(r) && requirements.Failed(r) && !l.Terms.HeldOut(r.Name) && e.Spec.Log != nil {
			logs[r.Name] = *e.Spec.Log
		}
	}
	return logs
}

// earlierReports keeps the first report, which tells of the change itself, and the latest ones.
func earlierReports(history []v1alpha1.Run) (reports []protocol.EarlierReport) {
	const latest = 4
	for _, run := range history {
		if run.Step == v1alpha1.StepAgent && run.Report != nil {
			reports = append(reports, protocol.EarlierReport{Attempt: run.Attempt, Report: *run.Report})
		}
	}
	if len(reports) > 1 {
		return append(reports[:1:1], state.Last(reports[1:], latest)...)
	}
	return reports
}

// Setback is the agent's last run, unless that was completed.
func Setback(l *state.Lane) *v1alpha1.Run {
	for i, run := range slices.Backward(l.Status.History) {
		// A run that was given up, as on suspension, left no log and says nothing about the work.
		givenUp := run.Outcome == v1alpha1.OutcomeInterrupted && run.Log == nil
		// Nor does one that gave no answer, unless it left work.
		silent := run.Outcome == v1alpha1.OutcomeError && run.Diff == nil
		if run.Step.RunsAgent() && run.Step != v1alpha1.StepDiagnose && !silent && !givenUp {
			if run.Outcome != v1alpha1.OutcomeCompleted {
				return &l.Status.History[i]
			}
			break
		}
	}
	return nil
}
