package controllers

import (
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// vanished is a lane that went unsealed because someone removed its finalizer.
// Only the queue knows of it, so it is lost if the manager stops.
type vanished struct {
	client.ObjectKey
	uid types.UID
	at  time.Time
}

func (r *sealReconciler) noteVanished(_ context.Context, e event.DeleteEvent, queue workqueue.TypedRateLimitingInterface[vanished]) {
	lane := e.Object.(*v1alpha1.AgentLane)
	abandoned := lane.DeletionTimestamp != nil && r.overdue(lane.DeletionTimestamp.Time)
	if !lane.Spec.Probe && !gate.Sealed(lane) && !abandoned {
		queue.Add(vanished{client.ObjectKeyFromObject(lane), lane.UID, time.Now()})
	}
}

// sealVanished has the gateway make a record from its copies.
func (r *sealReconciler) sealVanished(ctx context.Context, v vanished) (ctrl.Result, error) {
	lane := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: v.Namespace, Name: v.Name, UID: v.uid}}
	_, err := r.gateway.Seal(ctx, lane)
	switch {
	case errors.Is(err, gatewayclient.ErrNotFound):
		r.reportUnsealed(ctx, lane, errors.New("its finalizer was removed before the gateway had copied it"))
	case err != nil && r.overdue(v.at):
		r.reportUnsealed(ctx, lane, err)
	default:
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
