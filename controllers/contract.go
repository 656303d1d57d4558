package controllers

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/contract/stored"
	"github.com/lanekeeper/lanekeeper/internal/lane/queue"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// contractReconciler records a contract's spend, and says whether it is usable. Admission
// cannot settle that alone: two contracts that are created at once do not see each other.
type contractReconciler struct {
	client    client.Client
	namespace string
}

func (r *contractReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	all, err := stored.List(ctx, r.client, req.Namespace, r.namespace)
	i := slices.IndexFunc(all, func(c v1alpha1.BackpressureContract) bool {
		return client.ObjectKeyFromObject(&c) == req.NamespacedName
	})
	if err != nil || i < 0 {
		return ctrl.Result{}, err
	}
	c := all[i]
	var lanes []v1alpha1.AgentLane
	if c.Spec.Pace.DailyCost != "" { // without a cap, no spend is recorded
		if lanes, err = listLanes(ctx, r.client, req.Namespace); err != nil {
			return ctrl.Result{}, err
		}
	}
	pins, err := signature.Read(ctx, r.client, req.Namespace, r.namespace)
	if err != nil {
		return ctrl.Result{}, err
	}
	before := c.Status.DeepCopy()
	c.Status.ObservedGeneration, c.Status.Spend = c.Generation, queue.Record(&c, lanes, time.Now())
	c.Status.Memory = v1alpha1.MemoryAccess{Namespace: r.namespace}
	meta.SetStatusCondition(&c.Status.Conditions, readiness(&c, slices.Delete(all, i, i+1), pins, r.namespace))
	if equality.Semantic.DeepEqual(before, &c.Status) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.client.Status().Update(ctx, &c))
}

// spending passes the changes of lanes that have spent more.
var spending = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	return e.ObjectOld.(*v1alpha1.AgentLane).Status.Usage.Cost != e.ObjectNew.(*v1alpha1.AgentLane).Status.Usage.Cost
}}

func readiness(c *v1alpha1.BackpressureContract, others []v1alpha1.BackpressureContract, pins signature.Pins, operatorNamespace string) metav1.Condition {
	ready := metav1.Condition{Type: v1alpha1.ConditionReady, Status: metav1.ConditionTrue, Reason: reason.InForce, ObservedGeneration: c.Generation}
	rules := len(c.Spec.Policy.Forbid) + len(c.Spec.Policy.Require)
	owner, unsigned := pins.Verify(c)
	switch faults := contract.Validate(c, others, selection.ValidateExpression); {
	case len(faults) > 0:
		ready.Status, ready.Reason, ready.Message = metav1.ConditionFalse, reason.Invalid, text.Line(faults.ToAggregate().Error(), 1024)
	case unsigned != nil:
		ready.Status, ready.Reason, ready.Message = metav1.ConditionFalse, reason.PolicyNotSigned, text.Line(unsigned.Error(), 1024)
	case len(c.Spec.Repositories) > 0:
		ready.Message = fmt.Sprintf("%s, %s", text.Count(rules, "rule"), text.Count(len(c.Spec.Checks), "check"))
	case c.Namespace == operatorNamespace:
		ready.Message = text.Count(rules, "rule") + " for every lane in the cluster"
	default:
		ready.Message = text.Count(rules, "rule") + " for every lane in the workspace"
	}
	if owner != nil {
		ready.Message += "; signed by " + text.Line(owner.String(), 256)
	}
	return ready
}
