package controllers

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/metrics"
)

// The finalizer is in the lane's metadata, so no subresource will do.
// +kubebuilder:rbac:groups=lanekeeper.dev,resources=agentlanes,verbs=patch

// sealReconciler has the gateway copy a lane as it goes and seal it when it ends,
// and holds the lane until then. The lane's own reconciler never waits for it.
type sealReconciler struct {
	client   client.Client
	gateway  *Gateway
	events   events.EventRecorder
	metrics  *metrics.Recorder
	deadline time.Duration
	// started is when this manager first faced a deadline. A standby may have run for days before.
	started func() time.Time
}

func (r *sealReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	lane := &v1alpha1.AgentLane{}
	if err := r.client.Get(ctx, req.NamespacedName, lane); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if lane.Spec.Probe || gate.Sealed(lane) {
		return written(r.hold(ctx, lane, false))
	}
	if err := r.hold(ctx, lane, true); err != nil {
		return written(err)
	}

	record, failure := r.ask(ctx, lane)
	if record != lane.Status.Record {
		lane.Status.Record = record
		err := r.client.Status().Update(ctx, lane)
		if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
			return written(err)
		}
		failure = errors.Join(failure, err)
	}
	switch {
	case failure == nil && gate.Sealed(lane):
		return written(r.hold(ctx, lane, false))
	case lane.DeletionTimestamp != nil && r.overdue(lane.DeletionTimestamp.Time):
		return written(r.abandon(ctx, lane, failure))
	case lane.DeletionTimestamp != nil && failure == nil:
		return ctrl.Result{RequeueAfter: longestSealPause}, nil // the deadline holds even if the lane never closes
	}
	return ctrl.Result{}, failure
}

// ask has a lane sealed if it has closed, and copied if not. It returns what the status should then say.
func (r *sealReconciler) ask(ctx context.Context, lane *v1alpha1.AgentLane) (v1alpha1.RecordStatus, error) {
	record := lane.Status.Record
	if lane.Status.Artifacts.Namespace == "" {
		return record, nil // the gate has yet to see it
	}
	if !gate.Closed(lane) {
		return record, r.gateway.Copy(ctx, lane)
	}
	receipt, err := r.gateway.Seal(ctx, lane)
	if err != nil {
		record.Problem = sealingProblem(err)
		return record, err
	}
	return v1alpha1.RecordStatus{Digest: receipt.Digest, Time: new(metav1.NewTime(receipt.Time)), Decisions: receipt.Decisions}, nil
}

// sealingProblem leaves out what differs from one try to the next, such as a port.
func sealingProblem(err error) string {
	if refusal, ok := errors.AsType[*gatewayclient.StatusError](err); ok {
		return "the gateway did not seal the lane: " + refusal.Message
	}
	return "the gateway does not answer: the manager's log says why"
}

// hold adds or removes the finalizer.
func (r *sealReconciler) hold(ctx context.Context, lane *v1alpha1.AgentLane, held bool) error {
	// A merge patch replaces the whole list, so it must not rest on a stale one.
	patch := client.MergeFromWithOptions(lane.DeepCopy(), client.MergeFromWithOptimisticLock{})
	if held && lane.DeletionTimestamp == nil && controllerutil.AddFinalizer(lane, v1alpha1.FinalizerSeal) ||
		!held && controllerutil.RemoveFinalizer(lane, v1alpha1.FinalizerSeal) {
		return r.client.Patch(ctx, lane, patch)
	}
	return nil
}

// written tries again soon if someone else wrote the lane first.
func written(err error) (ctrl.Result, error) {
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: 100 * time.Millisecond}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
