package cli

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
)

// agentRuns returns the runs of every step that runs the agent, newest first, with one that is under way.
func agentRuns(lane *v1alpha1.AgentLane) []v1alpha1.Run {
	runs := slices.Clone(lane.Status.History)
	if run := lane.Status.Run; run != nil {
		runs = append(runs, *run)
	}
	slices.Reverse(runs)
	return slices.DeleteFunc(runs, func(run v1alpha1.Run) bool { return !run.Step.RunsAgent() })
}

func runsOf(lane *v1alpha1.AgentLane, step v1alpha1.Step) []v1alpha1.Run {
	return slices.DeleteFunc(agentRuns(lane), func(run v1alpha1.Run) bool { return run.Step != step })
}

func runName(run v1alpha1.Run) string {
	attempt := fmt.Sprintf("attempt %d", run.Attempt)
	switch run.Step {
	case v1alpha1.StepPlan:
		return "the plan"
	case v1alpha1.StepDiagnose:
		return "the diagnosis of " + attempt
	case v1alpha1.StepReview:
		return "the review by " + string(run.Member)
	default:
		return attempt
	}
}

func ended(run v1alpha1.Run) bool { return run.Outcome != "" }

func revisionOf(lane *v1alpha1.AgentLane, attempt int32) (string, error) {
	run, have := findAttempt(runsOf(lane, v1alpha1.StepAgent), attempt, func(r v1alpha1.Run) bool { return r.Revision != "" && ended(r) })
	if run == nil {
		return "", fmt.Errorf("lane %s has no revision from attempt %d; attempts with a revision: %s", lane.Name, attempt, have)
	}
	return run.Revision, nil
}

func findAttempt(runs []v1alpha1.Run, attempt int32, counts func(v1alpha1.Run) bool) (found *v1alpha1.Run, have string) {
	return lookUp(runs, fmt.Sprint(attempt), func(r v1alpha1.Run) (string, bool) { return fmt.Sprint(r.Attempt), counts(r) })
}

// lookUp finds the first item that counts and has a name. If there is none, it lists the names to choose from.
func lookUp[T any](items []T, name string, nameOf func(T) (name string, counts bool)) (found *T, have string) {
	var others []string
	for _, item := range items {
		if its, counts := nameOf(item); counts && its == name {
			return &item, ""
		} else if counts {
			others = append(others, its)
		}
	}
	return nil, command.Choices(others)
}
