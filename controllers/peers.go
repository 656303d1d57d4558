package controllers

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// decide asks the gate, and reads the workspace's other lanes if it wants them.
func decide(ctx context.Context, reader client.Reader, seen *observation) (gate.Decision, error) {
	decision := gate.Decide(seen.Input)
	if !decision.WantsPeers {
		return decision, nil
	}
	lanes, err := listLanes(ctx, reader, seen.Lane.Namespace)
	if err != nil {
		return gate.Decision{}, err
	}
	seen.Peers = append([]v1alpha1.AgentLane{}, lanes...) // never nil
	return gate.Decide(seen.Input), nil
}

// listLanes may return the cache's own copies, which must not be changed.
func listLanes(ctx context.Context, reader client.Reader, namespace string, opts ...client.ListOption) ([]v1alpha1.AgentLane, error) {
	var lanes v1alpha1.AgentLaneList
	if err := reader.List(ctx, &lanes, append(opts, client.InNamespace(namespace), client.UnsafeDisableDeepCopy)...); err != nil {
		return nil, fmt.Errorf("listing the lanes in %s: %w", namespace, err)
	}
	return lanes.Items, nil
}

// fieldWaitsForPeers indexes the lanes that another lane's progress may release.
const fieldWaitsForPeers = "waitsForPeers"

func waitsForPeers(o client.Object) []string {
	lane := o.(*v1alpha1.AgentLane)
	slot := lane.Status.Queue.Slot
	depends := len(lane.Spec.Upstream()) > 0 && lane.Status.BaseCommit == "" && !lane.Status.Phase.Final()
	if depends || slot == v1alpha1.SlotQueued || slot == v1alpha1.SlotAwaitingFunds {
		return []string{"true"}
	}
	return nil
}

func wakeWaiting(reader client.Reader) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) (requests []ctrl.Request) {
		lanes, err := listLanes(ctx, reader, changed.GetNamespace(), client.MatchingFields{fieldWaitsForPeers: "true"})
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Could not list the lanes that wait for others")
		}
		for i := range lanes {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&lanes[i])})
		}
		return requests
	})
}
