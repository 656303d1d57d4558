package controllers

import (
	"cmp"
	"errors"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// longestSealPause, with one call that hangs, is by how much the deadline can be overshot.
const longestSealPause = 15 * time.Second

func setupSealing(mgr ctrl.Manager, opts Options) error {
	r := &sealReconciler{
		client: mgr.GetClient(), gateway: opts.Gateway, events: mgr.GetEventRecorder("lanekeeper"), metrics: opts.Metrics,
		deadline: cmp.Or(opts.SealDeadline, DefaultSealDeadline),
		started:  sync.OnceValue(time.Now),
	}
	moved := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool { return milestoneOf(e.ObjectOld) != milestoneOf(e.ObjectNew) }}
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).
			Named("seal").
			For(&v1alpha1.AgentLane{}, builder.WithPredicates(moved)).
			WithOptions(sealOptions[ctrl.Request]()).
			Complete(r),
		builder.TypedControllerManagedBy[vanished](mgr).
			Named("seal-vanished").
			Watches(&v1alpha1.AgentLane{}, handler.TypedFuncs[client.Object, vanished]{DeleteFunc: r.noteVanished}).
			WithOptions(sealOptions[vanished]()).
			Complete(reconcile.TypedFunc[vanished](r.sealVanished)))
}

func sealOptions[T comparable]() controller.TypedOptions[T] {
	return controller.TypedOptions[T]{
		MaxConcurrentReconciles: 8,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[T](100*time.Millisecond, longestSealPause),
	}
}

// milestone is what of a lane bears on its record, without what changes all the time, such as usage.
type milestone struct {
	uid                   types.UID
	phase                 v1alpha1.Phase
	ledger                string
	sequence, evidence    int32
	contracts, runs       int
	closed, deleted, held bool
}

func milestoneOf(o client.Object) milestone {
	lane := o.(*v1alpha1.AgentLane)
	return milestone{
		uid: lane.UID, phase: lane.Status.Phase, ledger: lane.Annotations[v1alpha1.AnnotationLedger],
		sequence: lane.Status.Sequence, evidence: lane.Status.Inventory.Evidence,
		contracts: len(lane.Status.Inventory.Contracts), runs: len(lane.Status.UnderWay()),
		closed: gate.Closed(lane), deleted: lane.DeletionTimestamp != nil, held: controllerutil.ContainsFinalizer(lane, v1alpha1.FinalizerSeal),
	}
}
