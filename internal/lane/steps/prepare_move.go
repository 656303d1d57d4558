package steps

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// moveBase takes in the lane's first base or a new one, and says what happened.
func moveBase(l *state.Lane, run *v1alpha1.Run, report protocol.PrepareReport) string {
	old := l.Status.BaseCommit
	if report.Base == old {
		return "the base is still " + old
	}
	conflicts := moveWork(l, run, report)
	if old == "" {
		l.Status.HeadCommit, l.Dependencies, l.PassedDependencies = report.Head, report.After, passed(l, report.After)
		return "pinned the base at " + report.Base
	}
	l.Pull.Rebased = l.Following()
	message := fmt.Sprintf("moved the base from %s to %s%s", old, report.Base, conflicts)
	l.Emit(conflicts != "", "Rebased", message)
	return message
}

// adopt makes what someone has pushed to the lane's branch a part of the change.
func adopt(l *state.Lane, run *v1alpha1.Run, report protocol.PrepareReport) string {
	message := "took up commit " + report.Head + " of the branch" + moveWork(l, run, report)
	if report.Ahead {
		notePushed(l, report.Head, "")
	} else {
		notePushed(l, report.Head, l.Status.Revision)
	}
	l.Emit(len(report.Conflicts) > 0, "Adopted", message)
	return message
}

// moveWork takes in a base and the work on it. If that has conflicts, it returns the end of a sentence about them.
func moveWork(l *state.Lane, run *v1alpha1.Run, report protocol.PrepareReport) (conflicts string) {
	revision, samePatch, earlier := l.Status.Revision, l.SamePatch, l.EarlierDecisions
	if report.Base != l.Status.BaseCommit {
		l.Status.BaseCommit, l.Status.BaseParents, l.Status.Baselines = report.Base, report.BaseParents, nil
	}
	if report.Captured != nil {
		l.Keep(run, *report.Captured)
	}
	if report.SamePatch && l.Status.Until == v1alpha1.UntilMerged && l.Status.Revision != revision {
		const kept = 64
		// The first is the likeliest to have been reviewed.
		samePatch = append(samePatch, revision)
		l.SamePatch, l.EarlierDecisions = slices.Concat(samePatch[:1], state.Last(samePatch[1:], kept)), earlier
	}
	// Failures of the old work say nothing of the new.
	l.Failure, l.Status.Diagnosis, l.Unchanged, l.NothingToChange = state.Failure{}, "", false, false
	if len(report.Conflicts) == 0 {
		return ""
	}
	l.Conflicts, l.AttemptOwed = lines(report.Conflicts, state.MaxChecks, 512), true
	return ", with conflicts in " + text.Count(len(report.Conflicts), "file")
}
