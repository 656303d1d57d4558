package pods

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// How long each kind of wait may last.
const (
	pullGrace     = time.Minute
	scheduleGrace = 30 * time.Minute
	// captureGrace is for the warden to keep the work of a sandbox that died.
	captureGrace = 6 * time.Minute
	// silenceGrace is past the pod's own deadline, which a lost node cannot enforce.
	silenceGrace = time.Minute
)

// Observe tells where a pod stands. If it has an answer, report points to it in
// the store. The order is that of trust: what the trusted container said, then
// what the cluster did to the pod, then what the kubelet saw of each container.
func Observe(pod *corev1.Pod, now time.Time) (state gate.Pod, report *protocol.Artifact) {
	state = gate.Pod{UID: pod.UID, Images: map[string]string{}}
	statuses := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
	state.Resolved = resolved(pod, statuses)
	var started time.Time
	for _, c := range pod.Status.ContainerStatuses {
		for _, spec := range pod.Spec.Containers {
			if spec.Name == c.Name && (strings.HasPrefix(c.Name, sandboxContainer) || strings.HasPrefix(c.Name, servicePrefix)) {
				state.Images[spec.Image] = c.ImageID
			}
		}
		// The run starts with its last container, so that pulling an image is not counted.
		if s := c.State.Running; s != nil {
			started = later(started, s.StartedAt.Time)
		}
		if s := c.State.Terminated; s != nil {
			started = later(started, s.StartedAt.Time)
		}
	}
	ended := now
	if slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return trusted(c.Name) && c.State.Terminated != nil }) {
		ended = EndTime(pod)
	}
	if started.Unix() > 0 && ended.After(started) {
		state.Seconds = int64(ended.Sub(started) / time.Second)
	}

	for _, c := range statuses {
		if end := termination(c); end.Report != nil {
			return state, end.Report
		}
	}
	state.Problem = disruption(pod)
	for _, c := range statuses {
		state.Problem = cmp.Or(state.Problem, containerProblem(c))
	}
	if state.Problem != nil {
		return state, nil
	}

	waiting, deadline, obstacle := holdUp(pod, statuses)
	switch {
	case now.Before(deadline):
		state.Waiting, state.Recheck = waiting, deadline
	case waiting != "":
		state.Problem = &protocol.Problem{Obstacle: obstacle, Message: fmt.Sprintf("pod %s is stuck: %s", pod.Name, waiting)}
	default:
		state.Problem = &protocol.Problem{Message: fmt.Sprintf("pod %s is past its deadline, and neither the scheduler nor its node has said why", pod.Name)}
	}
	return state, nil
}

// EndTime is when the last of a pod's containers ended, of those that have.
func EndTime(pod *corev1.Pod) (end time.Time) {
	for _, c := range pod.Status.ContainerStatuses {
		if s := c.State.Terminated; s != nil {
			end = later(end, s.FinishedAt.Time)
		}
	}
	return end
}

func trusted(container string) bool {
	return container == stageContainer || container == wardenContainer || container == gitContainer
}

// termination reads a trusted container's last words. The sandbox's are just text.
func termination(c corev1.ContainerStatus) protocol.Termination {
	var end protocol.Termination
	if s := c.State.Terminated; !trusted(c.Name) || s == nil || json.Unmarshal([]byte(s.Message), &end) != nil || end.Version != protocol.Version {
		return protocol.Termination{}
	}
	return end
}

func disruption(pod *corev1.Pod) *protocol.Problem {
	if pod.Status.Phase == corev1.PodFailed && pod.Status.Reason != "" {
		return &protocol.Problem{Message: fmt.Sprintf("pod %s ended with %s: %s", pod.Name, pod.Status.Reason, pod.Status.Message)}
	}
	if pod.DeletionTimestamp == nil {
		return nil
	}
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.DisruptionTarget && c.Status == corev1.ConditionTrue {
			return &protocol.Problem{Message: fmt.Sprintf("pod %s was disrupted (%s): %s", pod.Name, c.Reason, c.Message)}
		}
	}
	return &protocol.Problem{Message: fmt.Sprintf("pod %s was deleted before it gave an answer", pod.Name)}
}

func containerProblem(c corev1.ContainerStatus) *protocol.Problem {
	s := c.State.Terminated
	switch {
	case s == nil, c.Name == stageContainer && s.ExitCode == 0:
		return nil
	case s.Reason == "StartError", s.Reason == "ContainerCannotRun":
		problem := &protocol.Problem{Message: fmt.Sprintf("container %s could not start: %s", c.Name, s.Message)}
		if strings.HasPrefix(c.Name, servicePrefix) {
			problem.Obstacle, problem.Message = reason.ServiceUnavailable, problem.Message+"; check its command and image"
		}
		return problem
	case !trusted(c.Name):
		return nil // the warden outlives it, and reports
	case termination(c).Problem != nil:
		return termination(c).Problem
	default:
		return &protocol.Problem{Message: fmt.Sprintf("container %s ended with %s (exit status %d) and gave no answer", c.Name, s.Reason, s.ExitCode)}
	}
}

// holdUp says what an unfinished pod waits for, if anything, and until when it may.
func holdUp(pod *corev1.Pod, statuses []corev1.ContainerStatus) (waiting string, deadline time.Time, obstacle string) {
	start := pod.Status.StartTime
	if start == nil {
		for _, c := range pod.Status.Conditions {
			if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
				waiting = c.Message
			}
		}
		return waiting, pod.CreationTimestamp.Add(scheduleGrace), reason.Unschedulable
	}
	pulling := start.Time
	for _, c := range statuses {
		if s := c.State.Terminated; s != nil && c.Name == stageContainer {
			pulling = later(pulling, s.FinishedAt.Time) // the other images are pulled only now
		} else if s != nil && s.ExitCode != 0 && (strings.HasPrefix(c.Name, sandboxContainer) || c.Name == captureContainer) {
			return fmt.Sprintf("container %s ended with %s (exit status %d), and the warden has not reported", c.Name, s.Reason, s.ExitCode), s.FinishedAt.Add(captureGrace), ""
		}
		if w := c.State.Waiting; w != nil {
			switch w.Reason {
			// One message for both, or the status would change with every back-off.
			case "ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull":
				return fmt.Sprintf("the image %s cannot be pulled; check its name and sandbox.imagePullSecrets", c.Image), pulling.Add(pullGrace), reason.ImagePullFailed
			case "CreateContainerConfigError", "CreateContainerError":
				return fmt.Sprintf("container %s cannot be created: %s", c.Name, w.Message), pulling.Add(pullGrace), ""
			}
		}
	}
	deadline = start.Add(silenceGrace)
	if seconds := pod.Spec.ActiveDeadlineSeconds; seconds != nil {
		deadline = deadline.Add(time.Duration(*seconds) * time.Second)
	}
	return "", deadline, ""
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
