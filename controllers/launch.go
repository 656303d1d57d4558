package controllers

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers/pods"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// +kubebuilder:rbac:groups=networking.k8s.io,resources=networkpolicies,resourceNames=lanekeeper-sandbox,verbs=create;patch

// launchGrace is how long creating a pod may keep failing for a passing reason.
const launchGrace = 5 * time.Minute

// launch creates a run's pod, and tells the gate what came of it.
func (r *laneReconciler) launch(ctx context.Context, lane *v1alpha1.AgentLane, launch gate.Launch, now time.Time) gate.Pod {
	pod, err := r.createPod(ctx, lane, launch)
	if err == nil {
		state, _ := pods.Observe(pod, now)
		return state
	}
	ctrl.LoggerFrom(ctx).Info("Could not create a pod", "pod", launch.Run.Pod, "error", err.Error())

	message := fmt.Sprintf("pod %s cannot be created: %v", launch.Run.Pod, err)
	switch {
	// The API server gives none of these refusals a reason of its own.
	case strings.Contains(err.Error(), "exceeded quota"):
		return gate.Pod{Waiting: "the workspace's ResourceQuota has no room", Recheck: now.Add(5 * time.Second)} // a queue has no deadline
	case strings.Contains(err.Error(), `serviceaccount "default" not found`), strings.Contains(err.Error(), "status unknown for quota"):
	case refuses(err):
		return gate.Pod{Problem: &protocol.Problem{Obstacle: reason.PodRefused, Message: message}}
	}
	if now.After(launch.Run.StartTime.Add(launchGrace)) {
		return gate.Pod{Problem: &protocol.Problem{Message: message}}
	}
	return gate.Pod{Waiting: "it cannot be created yet; the manager's log says why", Recheck: now.Add(2 * time.Second)}
}

func (r *laneReconciler) createPod(ctx context.Context, lane *v1alpha1.AgentLane, launch gate.Launch) (*corev1.Pod, error) {
	gateway, err := r.Gateway.Locate(ctx)
	if err != nil {
		return nil, err
	}
	pod, err := pods.Build(lane, launch, pods.Installation{RunnerImage: r.RunnerImage, Gateway: gateway})
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	// Before every pod, not only the sandboxed: it gives the network plugin a head start.
	if err := r.client.Apply(ctx, pods.NetworkPolicy(lane.Namespace, r.Namespace), client.FieldOwner("lanekeeper"), client.ForceOwnership); err != nil {
		return nil, fmt.Errorf("applying the NetworkPolicy: %w", err)
	}
	return pod, r.client.Create(ctx, pod)
}
