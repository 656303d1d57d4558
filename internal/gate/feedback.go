package gate

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// remarks outlive the revision that they were about, so that repairing a test
// does not make the agent forget what a reviewer asked for. A rejection that
// stands is among the failures instead.
func (d *decider) remarks() []string {
	const kept = 10
	var lines []string
	for i, e := range d.ledger.Entries {
		if e.Kind == ledger.Retry || e.Kind == ledger.Reject && !d.stands(i) {
			lines = append(lines, told(e))
		}
	}
	return last(lines, kept)
}

// stands reports whether a rejection is what fails its role's requirement now.
func (d *decider) stands(index int) bool {
	role := d.ledger.Entries[index].Subject
	newest, decided := d.newest(role, ledger.SignOff, ledger.Reject)
	return decided && newest == index && d.requirement(signOffPrefix+role) != nil
}

func (d *decider) failures() []string {
	var lines []string
	logs := d.failedLogs()
	for _, r := range d.status.Requirements {
		if byCommittee(r) && failed(r) {
			lines = append(lines, dissent(d.answers())...) // the committee's own summary has room only for a part
		} else if e, ok := d.evidence[r.Evidence]; ok && e.Spec.Result == v1alpha1.ResultFailed {
			line := d.summaryOf(e)
			if _, ok := logs[r.Name]; ok {
				line += "\nYou can read the full log in the file " + protocol.LogFile(r.Name)
			}
			lines = append(lines, line)
		}
	}
	if setback := d.setback(); setback != nil {
		lines = append(lines, "In your last run, "+setback.Message)
	}
	return lines
}

// failedLogs returns the logs of what failed in our own pods, by requirement.
func (d *decider) failedLogs() map[string]protocol.Artifact {
	logs := map[string]protocol.Artifact{}
	for _, r := range d.status.Requirements {
		if e, ok := d.evidence[r.Evidence]; ok && (byVerifyPod(r) || byBaselinePod(r)) && e.Spec.Result == v1alpha1.ResultFailed && e.Spec.Log != nil {
			logs[r.Name] = *stored(e.Spec.Log)
		}
	}
	return logs
}

// earlierReports keeps the first report, which tells of the change itself, and the latest ones.
func (d *decider) earlierReports() (reports []protocol.EarlierReport) {
	const latest = 4
	for _, run := range d.status.History {
		if run.Step == v1alpha1.StepAgent && run.Report != nil {
			reports = append(reports, protocol.EarlierReport{Attempt: run.Attempt, Report: *stored(run.Report)})
		}
	}
	if len(reports) > 1 {
		return append(reports[:1:1], last(reports[1:], latest)...)
	}
	return reports
}

// setback is the agent's last run, unless that was completed.
func (d *decider) setback() *v1alpha1.Run {
	for i, run := range slices.Backward(d.status.History) {
		// A run that was given up, as on suspension, left no log and says nothing about the work.
		givenUp := run.Outcome == v1alpha1.OutcomeInterrupted && run.Log == nil
		// Nor does one that gave no answer, unless it left work.
		silent := run.Outcome == v1alpha1.OutcomeError && run.Diff == nil
		if run.Step.RunsAgent() && run.Step != v1alpha1.StepDiagnose && !silent && !givenUp {
			if run.Outcome != v1alpha1.OutcomeCompleted {
				return &d.status.History[i]
			}
			break
		}
	}
	return nil
}
