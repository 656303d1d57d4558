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
	if status.Run != nil && string(status.Run.Check) == check {
		return logSource{}, fmt.Errorf("check %s is running on the base, and its log is stored when it ends", check)
	}
	var have []string
	// A regression test's run on the base is a requirement, and has Evidence.
	for _, e := range evidence {
		if name, ok := strings.CutSuffix(e.Spec.Check, protocol.OnBaseSuffix); ok && name == check {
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
