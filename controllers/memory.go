package controllers

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// memoryReconciler has the gateway remember each lane that has closed. It is apart
// from the lane's reconciler because memory only advises, and must hold up nothing.
type memoryReconciler struct {
	client  client.Client
	gateway *Gateway
}

func unremembered(o client.Object) bool {
	lane := o.(*v1alpha1.AgentLane)
	return lane.Status.Phase.Final() && lane.Status.Revision != "" && !lane.Status.Context.Remembered && lane.DeletionTimestamp == nil
}

func (r *memoryReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	lane := &v1alpha1.AgentLane{}
	if err := r.client.Get(ctx, req.NamespacedName, lane); err != nil || !unremembered(lane) {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.gateway.Remember(ctx, lane); err != nil {
		return ctrl.Result{}, err
	}
	lane.Status.Context.Remembered = true
	return written(r.client.Status().Update(ctx, lane))
}
