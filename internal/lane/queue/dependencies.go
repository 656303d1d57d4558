package queue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Dependencies returns the verified commits that a lane is to start from. A
// dependency in another repository, or one that publishes nothing or was merged, only sets the order.
func Dependencies(lane *v1alpha1.AgentLane, peers []v1alpha1.AgentLane) (commits []string, hold *Hold) {
	if cycle := Cycle(lane, peers); cycle != nil {
		return nil, &Hold{Blocks: true, Reason: reason.DependencyCycle, Short: "an end to a cycle of dependencies",
			Message: "the lanes depend on each other in a cycle, " + strings.Join(cycle, " -> ") + ": change spec.dependsOn"}
	}
	lanes := byName(peers)
	for _, name := range lane.Spec.DependsOn {
		switch dependency := lanes[name]; {
		case dependency == nil, dependency.DeletionTimestamp != nil:
			hold = cmp.Or(hold, &Hold{Reason: reason.DependencyMissing, Short: "lane " + name + " to be created",
				Message: fmt.Sprintf("the lane depends on lane %s, which does not exist: create it, or change spec.dependsOn", name)})
		case dependency.Status.Phase == v1alpha1.PhaseSucceeded:
			if commit := verifiedCommit(dependency); commit != "" && !Merged(dependency) && sameRepository(repository(lane), repository(dependency)) {
				commits = append(commits, commit)
			}
		case dependency.Status.Phase.Final():
			return nil, &Hold{Blocks: true, Reason: reason.DependencyFailed, Short: "lane " + name + ", which did not succeed",
				Message: fmt.Sprintf("the lane depends on lane %s, which is %s: create that lane again, or change spec.dependsOn", name, dependency.Status.Phase)}
		default:
			hold = cmp.Or(hold, &Hold{Reason: reason.AwaitingDependency, Short: "lane " + name, Message: fmt.Sprintf("the lane starts once lane %s has succeeded", name)})
		}
	}
	if hold != nil {
		return nil, hold
	}
	return slices.Compact(slices.Sorted(slices.Values(commits))), nil
}

func verifiedCommit(lane *v1alpha1.AgentLane) string {
	if lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly {
		return lane.Status.HeadCommit
	}
	return lane.Status.Commit
}

// Cycle returns a path of dependencies from a lane back to itself, or nil.
func Cycle(lane *v1alpha1.AgentLane, peers []v1alpha1.AgentLane) []string {
	lanes, seen := byName(peers), map[string]bool{}
	var from func(*v1alpha1.AgentLane) []string
	from = func(current *v1alpha1.AgentLane) []string {
		for _, name := range current.Spec.DependsOn {
			if name == lane.Name {
				return []string{current.Name, name}
			}
			// A lane that has succeeded waits for nothing.
			if next := lanes[name]; next != nil && !seen[name] && next.Status.Phase != v1alpha1.PhaseSucceeded {
				seen[name] = true
				if path := from(next); path != nil {
					return append([]string{current.Name}, path...)
				}
			}
		}
		return nil
	}
	return from(lane)
}

func byName(peers []v1alpha1.AgentLane) map[string]*v1alpha1.AgentLane {
	lanes := make(map[string]*v1alpha1.AgentLane, len(peers))
	for i := range peers {
		lanes[peers[i].Name] = &peers[i]
	}
	return lanes
}
