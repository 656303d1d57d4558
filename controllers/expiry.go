package controllers

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/gateway/retention"
)

// +kubebuilder:rbac:groups=lanekeeper.dev,resources=agentlanes,verbs=delete

// expiryReconciler deletes the lanes whose time is up. Their Evidence goes with
// them, and the gateway's sweep takes their blobs.
type expiryReconciler struct {
	client client.Client
	keep   time.Duration
}

func setupExpiry(mgr ctrl.Manager, opts Options) error {
	if opts.LaneRetention == 0 {
		return nil
	}
	return ctrl.NewControllerManagedBy(mgr).
		Named("expiry").
		For(&v1alpha1.AgentLane{}).
		Watches(&v1alpha1.AgentLane{}, handler.EnqueueRequestsFromMapFunc(dependenciesOf)).
		Complete(&expiryReconciler{client: mgr.GetClient(), keep: opts.LaneRetention})
}

func dependenciesOf(_ context.Context, o client.Object) (requests []ctrl.Request) {
	for _, name := range o.(*v1alpha1.AgentLane).Spec.Upstream() {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKey{Namespace: o.GetNamespace(), Name: name}})
	}
	return requests
}

func (r *expiryReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	lane := &v1alpha1.AgentLane{}
	if err := r.client.Get(ctx, req.NamespacedName, lane); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	expiry, expires := retention.LaneExpiry(lane, r.keep)
	if !expires {
		return ctrl.Result{}, nil
	}
	if left := time.Until(expiry); left > 0 {
		return ctrl.Result{RequeueAfter: left}, nil
	}
	peers, err := listLanes(ctx, r.client, lane.Namespace)
	if err != nil || retention.Needed(lane, peers) {
		return ctrl.Result{}, err
	}
	// A decision or a label that the cache has yet to see must win.
	err = r.client.Delete(ctx, lane, client.Preconditions{UID: &lane.UID, ResourceVersion: &lane.ResourceVersion})
	if err == nil {
		ctrl.LoggerFrom(ctx).Info("Deleted a lane that had expired", "uid", lane.UID, "record", lane.Status.Record.Digest)
	}
	return written(err)
}
