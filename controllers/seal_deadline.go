package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// DefaultSealDeadline outlasts a gateway's restart on another node.
const DefaultSealDeadline = 10 * time.Minute

// overdue does not count the time before this manager led, in which nobody may have tried.
func (r *sealReconciler) overdue(deleted time.Time) bool {
	return min(time.Since(deleted), time.Since(r.started())) > r.deadline
}

// abandon lets a lane go without its record, so that its namespace can.
func (r *sealReconciler) abandon(ctx context.Context, lane *v1alpha1.AgentLane, cause error) error {
	if !controllerutil.ContainsFinalizer(lane, v1alpha1.FinalizerSeal) {
		return nil
	}
	if err := r.hold(ctx, lane, false); err != nil {
		return err
	}
	r.reportUnsealed(ctx, lane, cmp.Or(cause, errors.New("the lane did not come to an end")))
	return nil
}

func (r *sealReconciler) reportUnsealed(ctx context.Context, lane *v1alpha1.AgentLane, cause error) {
	r.metrics.RecordUnsealed()
	ctrl.LoggerFrom(ctx).Error(cause, "A lane was deleted without its audit record", "workspace", lane.Namespace, "lane", lane.Name, "uid", lane.UID)
	note := text.Line(fmt.Sprintf("lane %s/%s was deleted without its audit record: %v", lane.Namespace, lane.Name, cause), 1000)
	r.events.Eventf(lane, nil, corev1.EventTypeWarning, "NotSealed", "Seal", "%s", note)
	// A terminating namespace takes no Event.
	gateway := &corev1.ObjectReference{APIVersion: "v1", Kind: "Service", Namespace: r.gateway.Namespace, Name: protocol.GatewayService}
	r.events.Eventf(gateway, lane, corev1.EventTypeWarning, "NotSealed", "Seal", "%s", note)
}
