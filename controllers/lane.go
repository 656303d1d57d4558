// Package controllers observes the cluster, asks the gate, and acts on its decision.
package controllers

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/keymutex"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/metrics"
)

// +kubebuilder:rbac:groups=lanekeeper.dev,resources=agentlanes;backpressurecontracts,verbs=get;list;watch
// +kubebuilder:rbac:groups=lanekeeper.dev,resources=agentlanes/status;backpressurecontracts/status,verbs=update
// +kubebuilder:rbac:groups=lanekeeper.dev,resources=evidence,verbs=list;watch;create
// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch;create;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// laneReconciler moves lanes.
type laneReconciler struct {
	Options
	// client reads from the cache, and live does not.
	client     client.Client
	live       view
	events     events.EventRecorder
	workspaces keymutex.KeyMutex
	// started is when this manager first missed a report. Before that, nobody may have asked for it.
	started func() time.Time
}

// Reconcile lets the cache say whether there is anything to do, and the API
// server say what. So a lane at rest costs no request, and no pod, Evidence or
// push ever follows from a stale read.
func (r *laneReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	fetched := reports{}
	seen, err := r.observe(ctx, view{Reader: r.client}, req.NamespacedName, fetched)
	if err != nil || seen == nil {
		return ctrl.Result{}, err
	}
	decision, err := decide(ctx, r.client, seen)
	if err != nil || seen.settledBy(decision) {
		return recheck(decision), err
	}

	if seen, err = r.observe(ctx, r.live, req.NamespacedName, fetched); err != nil || seen == nil {
		return ctrl.Result{}, err
	}
	decision, err = r.act(ctx, seen)
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil // someone wrote in between: decide again
	}
	if refused, ok := errors.AsType[evidenceRefused](err); ok {
		if err = r.store(ctx, seen, gate.Refused(seen.Lane, decision, refused.Error())); err == nil {
			return ctrl.Result{RequeueAfter: 5 * time.Second}, nil
		}
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return recheck(decision), nil
}

// act carries out a decision, in an order that is safe to die in at any point.
func (r *laneReconciler) act(ctx context.Context, seen *observation) (gate.Decision, error) {
	if gate.Decide(seen.Input).WantsPeers {
		// Until its status is written, no other lane of the workspace may count what this one takes.
		r.workspaces.LockKey(seen.Lane.Namespace)
		defer func() { _ = r.workspaces.UnlockKey(seen.Lane.Namespace) }() // it never fails
	}
	decision, err := decide(ctx, r.live, seen)
	if err == nil && len(decision.Launches) > 0 {
		for _, launch := range decision.Launches {
			seen.Pods[launch.Run.Pod] = r.launch(ctx, seen.Lane, launch, seen.Now)
		}
		decision, err = decide(ctx, r.live, seen)
	}
	if err != nil {
		return decision, err
	}
	return decision, r.store(ctx, seen, decision)
}

func (r *laneReconciler) store(ctx context.Context, seen *observation, decision gate.Decision) error {
	if decision.Ledger != "" {
		unchanged := client.MergeFromWithOptions(seen.Lane.DeepCopy(), client.MergeFromWithOptimisticLock{})
		seen.Lane.Annotations[v1alpha1.AnnotationLedger] = decision.Ledger
		if err := r.client.Patch(ctx, seen.Lane, unchanged); err != nil {
			return fmt.Errorf("recording what was decided on the pull request: %w", err)
		}
	}
	for _, evidence := range decision.Evidence {
		// An internal error is what another party's webhook gives while it is down.
		if err := r.client.Create(ctx, &evidence); refuses(err) || apierrors.IsInternalError(err) {
			return evidenceRefused{err}
		} else if err != nil {
			return fmt.Errorf("creating Evidence %s: %w", evidence.Name, err)
		}
		r.Metrics.Record(evidence.Namespace, metrics.OfEvidence(&evidence, seen.Evidence)...)
	}
	if !equality.Semantic.DeepEqual(seen.Lane.Status, decision.Status) {
		samples := metrics.OfTransition(seen.Lane, &decision.Status, seen.Evidence, seen.Now)
		seen.Lane.Status = decision.Status
		if err := r.client.Status().Update(ctx, seen.Lane); err != nil {
			return client.IgnoreNotFound(fmt.Errorf("writing the status: %w", err))
		}
		// Of two writes of one transition the second conflicts, so each is counted once.
		r.Metrics.Record(seen.Lane.Namespace, samples...)
	}
	for _, event := range decision.Events {
		kind := corev1.EventTypeNormal
		if event.Warning {
			kind = corev1.EventTypeWarning
		}
		// The recorder folds Events that differ only in their note, so the action tells them apart.
		r.events.Eventf(seen.Lane, nil, kind, event.Reason, "Decide-"+digest.Hex(8, event.Message), "%s", event.Message)
	}
	// Only now that its result is recorded may a pod go.
	for _, pod := range seen.spent(decision) {
		if err := r.client.Delete(ctx, pod, client.Preconditions{UID: &pod.UID}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting pod %s: %w", pod.Name, err)
		}
	}
	return nil
}

// evidenceRefused lasts until somebody changes a quota or an admission policy.
type evidenceRefused struct{ error }

func refuses(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err)
}

func recheck(decision gate.Decision) ctrl.Result {
	if decision.Recheck.IsZero() {
		return ctrl.Result{}
	}
	return ctrl.Result{RequeueAfter: max(time.Until(decision.Recheck), 100*time.Millisecond)}
}
