package invariants

import "github.com/lanekeeper/lanekeeper/api/v1alpha1"

// attempts holds the lanes' books against the model's. An agent asks once, so a
// second answer for a pod is a second payment. An attempt may start again only
// after a run that is on record as lost or interrupted.
func attempts(r Record, breach report) {
	calls := map[string][]string{}
	for _, c := range r.Calls {
		calls[c.Pod] = append(calls[c.Pod], c.Process)
	}
	for _, lane := range r.Lanes {
		last := lane.Last()
		ended := map[int32]string{}
		var answered int64
		for _, run := range runsOf(lane) {
			if run.Step != v1alpha1.StepAgent {
				continue
			}
			if earlier, ok := ended[run.Attempt]; ok {
				breach("attempt %d of lane %s ended in pod %s, and ran again in %s", run.Attempt, lane.Name, earlier, run.Pod)
			}
			if run.Outcome == v1alpha1.OutcomeCompleted || run.Outcome == v1alpha1.OutcomeFailed {
				ended[run.Attempt] = run.Pod
			}
			switch processes := calls[run.Pod]; {
			case len(processes) > 1:
				breach("the model answered pod %s more than once, for the processes %v", run.Pod, processes)
			case len(processes) == 0 && run.Outcome == v1alpha1.OutcomeCompleted:
				breach("the model never heard from pod %s, whose attempt counted", run.Pod)
			}
			answered += int64(len(calls[run.Pod]))
			delete(calls, run.Pod)
		}
		if last.Usage.Requests > answered {
			breach("lane %s is charged for %d requests, and the model answered %d", lane.Name, last.Usage.Requests, answered)
		}
		if last.Phase == v1alpha1.PhaseSucceeded && int(last.Attempts) != len(ended) {
			breach("lane %s is charged for %d attempts, and %d ended", lane.Name, last.Attempts, len(ended))
		}
	}
	for pod := range calls {
		breach("the model answered pod %s, which is no lane's run", pod)
	}
}

func runsOf(lane Lane) []v1alpha1.Run {
	last := lane.Last()
	runs := append([]v1alpha1.Run(nil), last.History...)
	if last.Run != nil {
		runs = append(runs, *last.Run)
	}
	return runs
}
