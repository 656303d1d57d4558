//go:build e2e

package lane

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers/pods"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
)

// timeline is when a watch first showed each thing. The API's own times are whole seconds.
type timeline struct {
	// By pod.
	created, started, answered moments
	// By lane.
	succeeded moments
	last      time.Time
	err       error
}

type moments map[string]time.Time

func (m moments) note(name string, happened bool) {
	if happened && m[name].IsZero() {
		m[name] = time.Now()
	}
}

// watchLanes answers once this many new lanes have succeeded.
func watchLanes(t *testing.T, w *fixture.Workspace, count int) <-chan *timeline {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	podChanges, errPods := w.Client.Watch(ctx, &corev1.PodList{}, client.InNamespace(w.Namespace), fromCache())
	laneChanges, errLanes := w.Client.Watch(ctx, &v1alpha1.AgentLaneList{}, client.InNamespace(w.Namespace), fromCache())
	done := make(chan *timeline, 1)
	go func() {
		defer cancel()
		seen := &timeline{created: moments{}, started: moments{}, answered: moments{}, succeeded: moments{}, err: errors.Join(errPods, errLanes)}
		underWay := map[string]bool{}
		for seen.err == nil && len(seen.succeeded) < count {
			var change watch.Event
			select {
			case change = <-podChanges.ResultChan():
			case change = <-laneChanges.ResultChan():
			}
			switch o := change.Object.(type) {
			case *corev1.Pod:
				seen.notePod(o)
			case *v1alpha1.AgentLane:
				switch phase := o.Status.Phase; {
				case phase == v1alpha1.PhaseSucceeded:
					seen.succeeded.note(o.Name, underWay[o.Name]) // not one of an earlier round
				case phase == v1alpha1.PhaseBlocked, phase.Final():
					seen.err = fmt.Errorf("lane %s is %s", o.Name, phase)
				default:
					underWay[o.Name] = true
				}
			default:
				seen.err = fmt.Errorf("a watch ended when %d of %d lanes had succeeded", len(seen.succeeded), count)
			}
		}
		seen.last = time.Now()
		done <- seen
	}()
	return done
}

func (l *timeline) notePod(pod *corev1.Pod) {
	_, answer := pods.Observe(pod, time.Now())
	l.created.note(pod.Name, true)
	l.started.note(pod.Name, slices.ContainsFunc(slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses),
		func(c corev1.ContainerStatus) bool { return c.State.Running != nil || c.State.Terminated != nil }))
	l.answered.note(pod.Name, answer != nil)
}

// stage is the time of one pod, in three parts that follow each other.
type stage struct {
	step v1alpha1.Step
	// handOver ends with the next pod's creation, or with the lane's success.
	start, work, handOver time.Duration
}

func (l *timeline) stages(lane *v1alpha1.AgentLane) []stage {
	var stages []stage
	next := l.succeeded[lane.Name]
	for _, run := range slices.Backward(lane.Status.History) {
		created, started, answered := l.created[run.Pod], l.started[run.Pod], l.answered[run.Pod]
		if !answered.IsZero() { // the two watches keep no order between them
			stages = append(stages, stage{run.Step, started.Sub(created), answered.Sub(started), next.Sub(answered)})
		}
		next = created
	}
	return stages
}
