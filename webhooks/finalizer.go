package webhooks

import (
	"slices"

	"gomodules.xyz/jsonpatch/v2"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// holdForSealing gives the finalizer to a new lane and to one that a decision
// reopens, and keeps it through a replace. A write that only removes it never gets here.
func holdForSealing(change decisions.Change) []jsonpatch.Operation {
	lane, old := change.New, change.Old
	held := func(l *v1alpha1.AgentLane) bool { return slices.Contains(l.Finalizers, v1alpha1.FinalizerSeal) }
	// The API server refuses a new finalizer on a lane that is being deleted.
	due := old == nil || held(old) || len(change.Added) > 0 && old.DeletionTimestamp == nil
	if !due || held(lane) || lane.Spec.Probe {
		return nil
	}
	return []jsonpatch.Operation{jsonpatch.NewOperation("add", "/metadata/finalizers", slices.Concat(lane.Finalizers, []string{v1alpha1.FinalizerSeal}))}
}
