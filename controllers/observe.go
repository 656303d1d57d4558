package controllers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers/pods"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/contract/stored"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// observation is the gate's input, and every pod that the lane owns.
type observation struct {
	gate.Input
	pods []*corev1.Pod
}

// observe gathers a lane's surroundings. It returns nil for a lane that is gone.
func (r *laneReconciler) observe(ctx context.Context, reader view, key client.ObjectKey, fetched reports) (*observation, error) {
	lane := &v1alpha1.AgentLane{}
	if err := reader.Get(ctx, key, lane); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	seen := &observation{Input: gate.Input{
		Lane:      lane,
		Pods:      map[string]gate.Pod{},
		Hint:      r.watches.hint(lane),
		Artifacts: v1alpha1.ArtifactAccess{Namespace: r.Namespace},
		Now:       time.Now().Truncate(time.Second), // as the API server stores times
	}}

	var podList corev1.PodList
	if err := reader.List(ctx, &podList, client.InNamespace(key.Namespace), client.MatchingLabels{v1alpha1.LabelLane: lane.Name}); err != nil {
		return nil, fmt.Errorf("listing pods: %w", err)
	}
	for i := range podList.Items {
		if pod := &podList.Items[i]; belongsTo(lane, pod) {
			seen.pods = append(seen.pods, pod)
			if lane.Status.RunIn(pod.Name) != nil {
				seen.Pods[pod.Name] = r.observePod(ctx, lane, pod, seen.Now, fetched)
			}
		}
	}
	if gate.Closed(lane) {
		return seen, nil
	}

	for _, run := range lane.Status.UnderWay() {
		seen.Pods[run.Pod] = r.observeJournal(ctx, lane, run, seen.Pods[run.Pod], seen.Now)
	}

	evidence, errEvidence := reader.evidenceOf(ctx, lane)
	contracts, errContracts := stored.List(ctx, reader, key.Namespace, r.Namespace)
	pins, errPins := signature.Read(ctx, reader, key.Namespace, r.Namespace)
	seen.Evidence, seen.Contracts, seen.Pins = evidence, contracts, pins
	return seen, errors.Join(errEvidence, errContracts, errPins)
}

// belongsTo also knows the pods of a lane that was deleted with --cascade=orphan, which must stop as well.
func belongsTo(lane *v1alpha1.AgentLane, pod *corev1.Pod) bool {
	if lane.DeletionTimestamp == nil || metav1.GetControllerOf(pod) != nil {
		return metav1.IsControlledBy(pod, lane)
	}
	return lane.Status.RunIn(pod.Name) != nil || slices.ContainsFunc(lane.Status.History, func(run v1alpha1.Run) bool { return run.Pod == pod.Name })
}

// storeGrace is how long a finished pod's report may stay out of reach.
const storeGrace = 10 * time.Minute

// reports are those that one reconciliation has fetched. Each goes by its digest, so none can be stale.
type reports map[protocol.Artifact]*protocol.Report

func (r *laneReconciler) observePod(ctx context.Context, lane *v1alpha1.AgentLane, pod *corev1.Pod, now time.Time, fetched reports) gate.Pod {
	state, stored := pods.Observe(pod, now)
	if stored == nil {
		return state
	}
	if state.Report = fetched[*stored]; state.Report != nil {
		return state
	}
	report, err := r.Gateway.Report(ctx, lane, *stored)
	switch {
	case err == nil:
		state.Report, fetched[*stored] = &report, &report
	case errors.Is(err, gatewayclient.ErrNotFound), min(now.Sub(pods.EndTime(pod)), now.Sub(r.started())) > storeGrace:
		state.Problem = &protocol.Problem{Message: fmt.Sprintf("the report of pod %s cannot be read: %v", pod.Name, err)}
	default:
		state.Waiting, state.Recheck = "the gateway does not hand over its report", now.Add(3*time.Second)
	}
	return state
}

// journalInterval is how far behind a running agent the lane's usage may be.
const journalInterval = 3 * time.Second

// observeJournal reads an agent's activity so far. It does so for a lost pod
// too, or what that pod spent would not count against the budget.
func (r *laneReconciler) observeJournal(ctx context.Context, lane *v1alpha1.AgentLane, run *v1alpha1.Run, pod gate.Pod, now time.Time) gate.Pod {
	if !run.Step.RunsAnyAgent() || run.PodUID == "" || pod.Report != nil {
		return pod
	}
	if activity, err := r.Gateway.Activity(ctx, lane, run.Sequence); err == nil {
		pod.Activity = &activity
	}
	if next := now.Add(journalInterval); pod.Recheck.After(next) {
		pod.Recheck = next
	}
	return pod
}

// spent returns the pods that the decision has no more use for.
func (o *observation) spent(decision gate.Decision) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(o.pods), func(pod *corev1.Pod) bool {
		return pod.DeletionTimestamp != nil || decision.Status.RunIn(pod.Name) != nil
	})
}

// settledBy reports whether the decision asks for nothing that is not already so.
func (o *observation) settledBy(decision gate.Decision) bool {
	return decision.Ledger == "" && len(decision.Launches) == 0 && len(decision.Evidence) == 0 && len(o.spent(decision)) == 0 &&
		equality.Semantic.DeepEqual(o.Lane.Status, decision.Status)
}
