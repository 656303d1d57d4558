package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// baseLog finds a check's newest run on the base commit. It takes the lane's Evidence, newest first.
func baseLog(lane *v1alpha1.AgentLane, check string, evidence []v1alpha1.Evidence) (logSource, error) {
	status := lane.Status
	if run := status.Run; run != nil && string(run.Check) == check && !runsOnTheChange(status, *run) {
		return logSource{}, fmt.Errorf("check %s is running on the base, and its log is stored when it ends", check)
	}
	var have []string
	// Some runs on the base are requirements, and have Evidence.
	for _, e := range evidence {
		if name, ok := onBase(e.Spec.Check); ok && name == check {
			return evidenceLog(lane, e, evidence)
		} else if ok {
			have = append(have, name)
		}
	}
	when := ""
	for _, run := range slices.Backward(status.History) {
		switch name := string(run.Check); { // any other has only its run
		case run.Step == v1alpha1.StepPrepare:
			when = ", from before a rebase"
		case run.Step != v1alpha1.StepBaseline, run.Log == nil:
		case name == check:
			return logSource{title: run.Message + when, artifact: run.Log}, nil
		default:
			have = append(have, name)
		}
	}
	if slices.ContainsFunc(status.Baselines, func(b v1alpha1.Baseline) bool { return b.Check == check }) {
		return logSource{}, fmt.Errorf("lane %s has no log of %s on the base: it took the result from another lane, or the run has left its history", lane.Name, check)
	}
	return logSource{}, fmt.Errorf("lane %s has not run %q on the base; checks that it has: %s", lane.Name, check, command.Choices(have))
}

// onBase gives the check that a requirement runs on the base's program, if it does.
func onBase(requirement string) (check string, ok bool) {
	if check, ok = strings.CutSuffix(requirement, protocol.OnBaseSuffix); ok {
		return check, true
	}
	return strings.CutSuffix(requirement, protocol.SameTestsSuffix)
}

// runsOnTheChange reports whether a trial is of the change's program, as those with the base's or with held-out tests are.
func runsOnTheChange(status v1alpha1.LaneStatus, run v1alpha1.Run) bool {
	return slices.ContainsFunc(status.Requirements, func(r v1alpha1.Requirement) bool {
		_, base := onBase(r.Name)
		return r.Sequence == run.Sequence && r.State == v1alpha1.StateRunning && !base
	})
}
