package controllers

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/keymutex"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/metrics"
)

// Options configure the controllers.
type Options struct {
	// Namespace is the operator's own.
	Namespace   string
	RunnerImage string
	Gateway     *Gateway
	// SealDeadline is how long a deleted lane is held for its audit record. Zero means the default.
	SealDeadline time.Duration
	// LaneRetention is how long a lane is kept after it has ended. Zero is for ever.
	LaneRetention time.Duration
	// Metrics may be nil.
	Metrics *metrics.Recorder

	watches *watches
}

// Setup adds the controllers to a manager.
func Setup(ctx context.Context, mgr ctrl.Manager, opts Options) error {
	// The index has the name of the CRD's selectable field, so one query serves the cache and the API server.
	if err := mgr.GetFieldIndexer().IndexField(ctx, &v1alpha1.Evidence{}, v1alpha1.FieldEvidenceLaneUID, func(o client.Object) []string {
		return []string{string(o.(*v1alpha1.Evidence).Spec.Lane.UID)}
	}); err != nil {
		return err
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, &v1alpha1.AgentLane{}, fieldWaitsForPeers, waitsForPeers); err != nil {
		return err
	}
	opts.watches = &watches{call: opts.Gateway.Watch, states: map[string]*watchState{}}
	edited := builder.WithPredicates(predicate.GenerationChangedPredicate{})

	lanes := ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.AgentLane{}).
		Owns(&corev1.Pod{}).
		Owns(&v1alpha1.Evidence{}).
		Watches(&v1alpha1.AgentLane{}, wakeWaiting(mgr.GetClient())).
		Watches(&v1alpha1.BackpressureContract{}, inReach(mgr.GetClient(), opts.Namespace, &v1alpha1.AgentLaneList{}), edited).
		Watches(&corev1.ConfigMap{}, inReach(mgr.GetClient(), opts.Namespace, &v1alpha1.AgentLaneList{})).
		WatchesRawSource(source.Func(opts.watches.wakeLanes)).
		WithOptions(controller.Options{MaxConcurrentReconciles: 8}).
		Complete(&laneReconciler{
			Options: opts, client: mgr.GetClient(), live: view{mgr.GetAPIReader(), mgr.GetClient()},
			events: mgr.GetEventRecorder("lanekeeper"), workspaces: keymutex.NewHashed(64), started: sync.OnceValue(time.Now),
		})

	contracts := ctrl.NewControllerManagedBy(mgr).
		Named("backpressurecontract").
		Watches(&v1alpha1.BackpressureContract{}, inReach(mgr.GetClient(), opts.Namespace, &v1alpha1.BackpressureContractList{}), edited).
		Watches(&corev1.ConfigMap{}, inReach(mgr.GetClient(), opts.Namespace, &v1alpha1.BackpressureContractList{})).
		Watches(&v1alpha1.AgentLane{}, inReach(mgr.GetClient(), opts.Namespace, &v1alpha1.BackpressureContractList{}), builder.WithPredicates(spending)).
		Complete(&contractReconciler{client: mgr.GetClient(), namespace: opts.Namespace})

	memory := ctrl.NewControllerManagedBy(mgr).
		Named("memory").
		For(&v1alpha1.AgentLane{}, builder.WithPredicates(predicate.NewPredicateFuncs(unremembered))).
		Complete(&memoryReconciler{client: mgr.GetClient(), gateway: opts.Gateway})

	return errors.Join(lanes, contracts, memory, setupSealing(mgr, opts), setupExpiry(mgr, opts), setupWatching(ctx, mgr, opts))
}

// inReach wakes every object of one kind that a contract, a lane or the pins can bear on.
func inReach(reader client.Reader, operatorNamespace string, kind client.ObjectList) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) (requests []ctrl.Request) {
		namespace := changed.GetNamespace()
		if namespace == operatorNamespace {
			namespace = corev1.NamespaceAll
		}
		list := kind.DeepCopyObject().(client.ObjectList)
		err := reader.List(ctx, list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy)
		if err == nil {
			err = meta.EachListItem(list, func(o runtime.Object) error {
				requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(o.(client.Object))})
				return nil
			})
		}
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Could not list what a contract bears on")
		}
		return requests
	})
}
