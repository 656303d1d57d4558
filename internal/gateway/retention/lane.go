// Package retention decides what has expired or is of no more use, and sweeps it from the store.
package retention

import (
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// memoryPatience is how long a lane is kept for the gateway to remember it, which can fail for good.
const memoryPatience = time.Hour

// keepers are the labels and annotations that exempt a lane. All but the first mark
// what a GitOps tool or Helm applied, and would create again, to run again.
var keepers = []string{
	"lanekeeper.dev/keep",
	"app.kubernetes.io/instance", // Argo CD's default before 3.0
	"argocd.argoproj.io/instance",
	"argocd.argoproj.io/tracking-id",
	"kustomize.toolkit.fluxcd.io/name",
	"meta.helm.sh/release-name",
}

// LaneExpiry returns when a lane is to be deleted, or false if time alone will not make it so.
func LaneExpiry(lane *v1alpha1.AgentLane, keep time.Duration) (time.Time, bool) {
	status := &lane.Status
	ended := status.Record.Time
	if lane.Spec.Probe && gate.Closed(lane) {
		ended = status.PhaseSince
	} else if !gate.Sealed(lane) {
		return time.Time{}, false
	}
	if keep <= 0 || ended == nil || lane.DeletionTimestamp != nil || exempt(lane) {
		return time.Time{}, false
	}
	if status.Revision != "" && !status.Context.Remembered {
		keep = max(keep, memoryPatience)
	}
	// A lane from a backup may bring an old status, until the gate has seen it.
	times := []time.Time{ended.Add(keep), lane.CreationTimestamp.Add(keep)}
	if day, err := time.Parse(time.DateOnly, status.Queue.Day); err == nil && status.Queue.CostOnDay.Micros() > 0 {
		times = append(times, day.Add(24*time.Hour)) // until then it counts against the daily cap
	}
	return slices.MaxFunc(times, time.Time.Compare), true
}

func exempt(lane *v1alpha1.AgentLane) bool {
	return slices.ContainsFunc(keepers, func(key string) bool {
		_, labelled := lane.Labels[key]
		_, annotated := lane.Annotations[key]
		return labelled || annotated
	})
}

// Needed reports whether a lane that has not ended depends on this one, or continues it.
func Needed(lane *v1alpha1.AgentLane, peers []v1alpha1.AgentLane) bool {
	return slices.ContainsFunc(peers, func(peer v1alpha1.AgentLane) bool {
		return !peer.Status.Phase.Final() && slices.Contains(peer.Spec.Upstream(), lane.Name)
	})
}
