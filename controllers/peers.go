package controllers

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation"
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
	lanes, err := peersOf(ctx, reader, seen.Lane)
	if err != nil {
		return gate.Decision{}, err
	}
	seen.Peers = append([]v1alpha1.AgentLane{}, lanes...) // never nil
	return gate.Decide(seen.Input), nil
}

// unfinished selects the lanes that have not ended.
var unfinished = client.MatchingFieldsSelector{Selector: fields.ParseSelectorOrDie("status.phase!=Succeeded,status.phase!=Failed,status.phase!=Cancelled")}

// peersOf asks the API server only for the lanes that are open, have just ended, or are named by this one.
// The cache serves for the rest, since a lane that has ended stays so, and there may be thousands.
func peersOf(ctx context.Context, reader client.Reader, lane *v1alpha1.AgentLane) ([]v1alpha1.AgentLane, error) {
	live, ok := reader.(view)
	if !ok || live.cache == nil {
		return listLanes(ctx, reader, lane.Namespace)
	}
	peers, err := listLanes(ctx, live, lane.Namespace, unfinished)
	if err != nil {
		return nil, err
	}
	// No lane ends without the controller, so the cache knows each that the list has left out.
	cached, err := listLanes(ctx, live.cache, lane.Namespace)
	if err != nil {
		return nil, err
	}
	open, stale := map[string]bool{}, slices.Clone(lane.Spec.Upstream())
	for i := range peers {
		open[peers[i].Name] = true
	}
	for i := range cached {
		switch peer := &cached[i]; {
		case open[peer.Name], slices.Contains(lane.Spec.Upstream(), peer.Name):
		case peer.Status.Phase.Final():
			peers = append(peers, *peer)
		default:
			stale = append(stale, peer.Name)
		}
	}
	for _, name := range stale {
		if open[name] || len(validation.IsDNS1123Subdomain(name)) > 0 { // no lane has such a name
			continue
		}
		var peer v1alpha1.AgentLane
		if err := live.Get(ctx, client.ObjectKey{Namespace: lane.Namespace, Name: name}, &peer); err == nil {
			peers = append(peers, peer)
		} else if !apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("reading lane %s: %w", name, err)
		}
	}
	return peers, nil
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
