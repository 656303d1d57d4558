package laneview

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Revision is one state of a lane's work.
type Revision struct {
	ID string
	// Origin says what made it, as in "Attempt 2".
	Origin        string
	Current, Plan bool
}

// revisionsOf lists a lane's revisions, oldest first and the current one last. It takes Evidence newest first.
func revisionsOf(lane *v1alpha1.AgentLane, evidence []v1alpha1.Evidence) []Revision {
	status := lane.Status
	last, origins := map[string]int32{}, map[string]string{}
	for _, e := range evidence {
		last[e.Spec.Revision] = max(last[e.Spec.Revision], e.Spec.Sequence)
	}
	previous := ""
	for _, run := range status.History {
		// A run notes the lane's revision when it ends, whether it made it or not.
		if origin := originOf(run, lane); origin != "" && run.Revision != previous {
			origins[run.Revision] = origin
		}
		previous, last[run.Revision] = run.Revision, max(last[run.Revision], run.Sequence)
	}
	delete(last, "")
	delete(last, status.Revision)

	var revisions []Revision
	for id := range last {
		revisions = append(revisions, Revision{ID: id})
	}
	slices.SortFunc(revisions, func(a, b Revision) int { return cmp.Or(cmp.Compare(last[a.ID], last[b.ID]), cmp.Compare(a.ID, b.ID)) })
	if status.Revision != "" {
		revisions = append(revisions, Revision{ID: status.Revision, Current: true})
	}
	for i := range revisions {
		r := &revisions[i]
		r.Origin = cmp.Or(origins[r.ID], "Revision")
		_, r.Plan = newest(protocol.PlanCheck, r.ID, evidence)
	}
	return revisions
}

func originOf(run v1alpha1.Run, lane *v1alpha1.AgentLane) string {
	switch {
	case run.Step == v1alpha1.StepAgent:
		return fmt.Sprintf("Attempt %d", run.Attempt)
	case run.Step == v1alpha1.StepPlan:
		return "Plan"
	case run.Step != v1alpha1.StepPrepare:
		return ""
	case lane.Spec.Head != "" && run.Attempt == 0:
		return "Head"
	case lane.Status.Until == v1alpha1.UntilMerged: // the same step takes in a person's commit
		return "Rebase or push"
	}
	return "Rebase"
}

// newest takes Evidence newest first.
func newest(check, revision string, evidence []v1alpha1.Evidence) (v1alpha1.Evidence, bool) {
	return find(evidence, func(e v1alpha1.Evidence) bool { return e.Spec.Check == check && e.Spec.Revision == revision })
}

func find[T any](list []T, test func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(list, test); i >= 0 {
		return list[i], true
	}
	return item, false
}
