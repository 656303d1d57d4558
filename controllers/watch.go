package controllers

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers/pods"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/contract/stored"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles,resourceNames=lanekeeper-manager,verbs=get

const (
	// watcherOwner is the ClusterRole that owns every watcher. It goes with an uninstall, and lanes and contracts do not.
	watcherOwner = "lanekeeper-manager"
	// watcherRecheck also bounds how late a change of the pins or of the gateway's address is noticed.
	watcherRecheck = 15 * time.Second
	fieldFollowing = "following"
)

// watchReconciler keeps one watcher in each workspace that has a lane which follows a pull request.
type watchReconciler struct {
	Options
	client client.Client
	live   client.Reader
	// publish hands the outcome to the workspace's exchange.
	publish func(workspace string, plan watchPlan, pod types.UID, podProblem string)
}

func setupWatching(ctx context.Context, mgr ctrl.Manager, opts Options) error {
	if err := mgr.GetFieldIndexer().IndexField(ctx, &v1alpha1.AgentLane{}, fieldFollowing, func(o client.Object) []string {
		if followed(o) == 0 {
			return nil
		}
		return []string{"true"}
	}); err != nil {
		return err
	}
	following := predicate.NewPredicateFuncs(func(o client.Object) bool { return followed(o) != 0 })
	following.UpdateFunc = func(e event.UpdateEvent) bool { return followed(e.ObjectOld) != followed(e.ObjectNew) }
	isWatcher := predicate.NewPredicateFuncs(func(o client.Object) bool { return o.GetName() == protocol.WatcherPod })
	workspace := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: o.GetNamespace(), Name: protocol.WatcherPod}}}
	})
	return ctrl.NewControllerManagedBy(mgr).
		Named("watcher").
		Watches(&v1alpha1.AgentLane{}, workspace, builder.WithPredicates(following)).
		Watches(&v1alpha1.BackpressureContract{}, workspace, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&corev1.Pod{}, workspace, builder.WithPredicates(isWatcher)).
		WithOptions(controller.Options{MaxConcurrentReconciles: 4}).
		Complete(&watchReconciler{Options: opts, client: mgr.GetClient(), live: mgr.GetAPIReader(),
			publish: func(workspace string, plan watchPlan, pod types.UID, podProblem string) {
				opts.watches.set(ctx, workspace, plan, pod, podProblem)
			}})
}

// followed is the number of the pull request that a lane follows, or 0.
func followed(o client.Object) int64 {
	if status := &o.(*v1alpha1.AgentLane).Status; status.Following() {
		return status.PullRequest.Number
	}
	return 0
}

// Reconcile may read from the cache: the pod has one name, so there are never two.
func (r *watchReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	plan, err := r.plan(ctx, req.Namespace)
	if err != nil {
		return ctrl.Result{}, err
	}
	pod := &corev1.Pod{}
	if err := r.client.Get(ctx, req.NamespacedName, pod); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	var uid types.UID
	var problem string
	if len(plan.list) == 0 {
		err = r.remove(ctx, pod)
	} else {
		uid, problem, err = r.keep(ctx, req.Namespace, plan, pod)
	}
	r.publish(req.Namespace, plan, uid, problem)
	if len(plan.lanes) == 0 {
		return ctrl.Result{}, err
	}
	if err != nil { // the queue's own back-off grows to a quarter of an hour
		ctrl.LoggerFrom(ctx).Info("Could not keep the watcher", "error", err.Error())
		return ctrl.Result{RequeueAfter: 5 * time.Second}, nil
	}
	return ctrl.Result{RequeueAfter: watcherRecheck}, nil
}

func (r *watchReconciler) plan(ctx context.Context, workspace string) (watchPlan, error) {
	var lanes v1alpha1.AgentLaneList
	err := r.client.List(ctx, &lanes, client.InNamespace(workspace), client.MatchingFields{fieldFollowing: "true"}, client.UnsafeDisableDeepCopy)
	if err != nil || len(lanes.Items) == 0 {
		return watchPlan{}, err
	}
	contracts, err := stored.List(ctx, r.client, workspace, workspace)
	if err != nil {
		return watchPlan{}, err
	}
	pins, err := signature.Read(ctx, r.client, workspace, r.Namespace)
	if err != nil {
		return watchPlan{}, err
	}
	return planWatch(lanes.Items, contracts, pins), nil
}

// keep returns the UID of the pod that is to do the watching, if there is one yet. The pod that it gets may be empty.
func (r *watchReconciler) keep(ctx context.Context, workspace string, plan watchPlan, pod *corev1.Pod) (uid types.UID, problem string, err error) {
	gateway, err := r.Gateway.Locate(ctx)
	if err != nil {
		return pod.UID, "", err
	}
	wanted, err := pods.Watcher(workspace, plan.repositories, plan.placement.Spec.Sandbox, pods.Installation{RunnerImage: r.RunnerImage, Gateway: gateway})
	if err != nil {
		return "", notCreated(err), r.remove(ctx, pod)
	}
	if pod.UID != "" {
		replace, problem := pods.ObserveWatcher(pod, wanted, r.watches.silent(workspace), time.Now())
		if replace {
			return "", "", r.remove(ctx, pod)
		}
		return pod.UID, problem, nil
	}

	var owner rbacv1.ClusterRole
	if err = r.live.Get(ctx, client.ObjectKey{Name: watcherOwner}, &owner); err == nil {
		wanted.OwnerReferences = []metav1.OwnerReference{{
			APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: "ClusterRole", Name: owner.Name, UID: owner.UID,
			Controller: new(true), // or kubectl drain would refuse to evict it
		}}
		err = r.client.Create(ctx, wanted)
	}
	switch {
	case err == nil:
		return wanted.UID, "", nil
	case strings.Contains(err.Error(), "exceeded quota"): // the rest of that message changes with what is used
		problem = "the workspace's ResourceQuota has no room for the pod " + wanted.Name
	case refuses(err), apierrors.IsNotFound(err):
		problem = notCreated(err)
	}
	return "", problem, err
}

func notCreated(err error) string {
	return text.Line(fmt.Sprintf("the pod %s cannot be created: %v", protocol.WatcherPod, err), maxHintProblem)
}

// remove does not wait for a node that may be lost. The pod has nothing to finish, and its token ends with it.
func (r *watchReconciler) remove(ctx context.Context, pod *corev1.Pod) error {
	if pod.UID == "" {
		return nil
	}
	return client.IgnoreNotFound(r.client.Delete(ctx, pod, client.Preconditions{UID: &pod.UID}, client.GracePeriodSeconds(0)))
}
