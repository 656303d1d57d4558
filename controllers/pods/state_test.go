package pods

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var (
	created = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	answer  = fmt.Sprintf(`{"version":%d,"report":{"name":"1/result.json","digest":"d"}}`, protocol.Version)
	excuse  = fmt.Sprintf(`{"version":%d,"problem":{"obstacle":"RefNotFound","message":"no such ref"}}`, protocol.Version)
)

type event func(*corev1.Pod)

func at(d time.Duration) metav1.Time { return metav1.NewTime(created.Add(d)) }

// after returns a pod that a node took ten seconds after its creation, and that may run for an hour.
func after(events ...event) *corev1.Pod {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "fix-1", UID: "uid", CreationTimestamp: at(0)},
		Spec:       corev1.PodSpec{NodeName: "node", ActiveDeadlineSeconds: new(int64(3600))},
		Status:     corev1.PodStatus{StartTime: new(at(10 * time.Second))},
	}
	for _, happen := range events {
		happen(pod)
	}
	return pod
}

func container(name string, state corev1.ContainerState) event {
	return func(pod *corev1.Pod) {
		list := &pod.Status.ContainerStatuses
		if name == stageContainer {
			list = &pod.Status.InitContainerStatuses
		}
		*list = append(*list, corev1.ContainerStatus{Name: name, Image: name + ":1", ImageID: name + "@digest", State: state})
	}
}

func ended(name string, code int32, reason, message string) event {
	return container(name, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Reason: reason, Message: message, FinishedAt: metav1.NewTime(created)}})
}

func stuck(name, reason string) event {
	return container(name, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: "detail"}})
}

func running(name string) event {
	return container(name, corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: at(20 * time.Second)}})
}

func evicted(pod *corev1.Pod) { pod.Status.Phase, pod.Status.Reason = corev1.PodFailed, "Evicted" }

func deleted(pod *corev1.Pod) { pod.DeletionTimestamp = new(at(time.Minute)) }

func preempted(pod *corev1.Pod) {
	deleted(pod)
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: "PreemptionByScheduler"}}
}

func unschedulable(pod *corev1.Pod) {
	pod.Spec.NodeName, pod.Status.StartTime = "", nil
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Message: "0/3 nodes are available"}}
}

func TestObserveOrdersCauses(t *testing.T) {
	oom := ended(wardenContainer, 137, "OOMKilled", "")
	for _, tt := range []struct {
		name              string
		pod               *corev1.Pod
		report            bool
		obstacle, problem string
	}{
		{name: "the git container answers", pod: after(ended(gitContainer, 0, "Completed", answer)), report: true},
		{name: "an answer before the sandbox has ended", pod: after(running(sandboxContainer), ended(wardenContainer, 0, "Completed", answer)), report: true},
		{name: "an answer outranks eviction", pod: after(ended(wardenContainer, 0, "Completed", answer), evicted, deleted), report: true},
		{name: "eviction outranks the kill that it causes", pod: after(oom, evicted), problem: "Evicted"},
		{name: "deletion outranks a problem", pod: after(ended(wardenContainer, 1, "Error", excuse), deleted), problem: "was deleted"},
		{name: "preemption is named", pod: after(oom, preempted), problem: "PreemptionByScheduler"},
		{name: "staging outranks the rest", pod: after(oom, ended(stageContainer, 1, "Error", excuse)), obstacle: "RefNotFound", problem: "no such ref"},
		{name: "staged", pod: after(ended(stageContainer, 0, "Completed", ""), running(wardenContainer))},
		{name: "out of memory", pod: after(oom), problem: "warden ended with OOMKilled (exit status 137)"},
		{name: "success with no answer", pod: after(ended(wardenContainer, 0, "Completed", "")), problem: "gave no answer"},
		{name: "a cut answer", pod: after(ended(wardenContainer, 0, "Completed", answer[:40])), problem: "gave no answer"},
		{name: "an unknown version", pod: after(ended(wardenContainer, 0, "Completed", `{"version":999,"report":{}}`)), problem: "gave no answer"},
		{name: "the sandbox cannot start", pod: after(ended(sandboxContainer, 128, "StartError", "no runner"), running(wardenContainer)), problem: "no runner"},

		{name: "the sandbox forges an answer", pod: after(ended(sandboxContainer, 0, "Completed", answer), running(wardenContainer))},
		{name: "the sandbox forges a problem", pod: after(ended(sandboxContainer, 1, "Error", excuse), running(wardenContainer))},
		{name: "the sandbox answers for a dead warden", pod: after(ended(sandboxContainer, 0, "Completed", answer), oom), problem: "OOMKilled"},
		{name: "an injected container answers", pod: after(ended("sidecar", 0, "Completed", answer), evicted), problem: "Evicted"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			state, report := Observe(tt.pod, created.Add(time.Minute))
			var want *protocol.Artifact
			if tt.report {
				want = &protocol.Artifact{Name: "1/result.json", Digest: "d"}
			}
			expect.Equal(t, "report", report, want)
			wantProblem(t, state.Problem, tt.obstacle, tt.problem)
			expect.Equal(t, "is looked at again", !state.Recheck.IsZero(), !tt.report && tt.problem == "")
		})
	}
}

func wantProblem(t *testing.T, got *protocol.Problem, obstacle, part string) {
	t.Helper()
	if (got == nil) != (part == "") || got != nil && (got.Obstacle != obstacle || !strings.Contains(got.Message, part)) {
		t.Errorf("problem = %#v, want the obstacle %q and a message with %q", got, obstacle, part)
	}
}

func TestEveryWaitHasADeadline(t *testing.T) {
	const start, noImage = 10 * time.Second, "the image sandbox:1 cannot be pulled"
	for _, tt := range []struct {
		name                       string
		pod                        *corev1.Pod
		deadline                   time.Duration
		waiting, obstacle, problem string
	}{
		{"no room", after(unschedulable), scheduleGrace, "0/3 nodes", "Unschedulable", "0/3 nodes"},
		{"a failed pull", after(stuck(sandboxContainer, "ErrImagePull")), start + pullGrace, noImage, "ImagePullFailed", noImage},
		{"a pull that backs off", after(stuck(sandboxContainer, "ImagePullBackOff")), start + pullGrace, noImage, "ImagePullFailed", noImage},
		{"no runner image", after(stuck(stageContainer, "ErrImagePull")), start + pullGrace, "stage:1", "ImagePullFailed", "stage:1"},
		{"not created", after(stuck(wardenContainer, "CreateContainerError")), start + pullGrace, "detail", "", "warden cannot be created"},
		{"a slow pull", after(stuck(sandboxContainer, "PodInitializing")), start + time.Hour + silenceGrace, "", "", "past its deadline"},
		{"a dead sandbox", after(ended(sandboxContainer, 1, "Error", ""), running(wardenContainer)), captureGrace, "has not reported", "", "has not reported"},
		{"a lost node", after(running(wardenContainer)), start + time.Hour + silenceGrace, "", "", "is past its deadline"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			deadline := created.Add(tt.deadline)
			state, _ := Observe(tt.pod, deadline.Add(-time.Second))
			wantProblem(t, state.Problem, "", "")
			expect.Equal(t, "recheck", state.Recheck, deadline)
			if (state.Waiting == "") != (tt.waiting == "") || !strings.Contains(state.Waiting, tt.waiting) {
				t.Errorf("waiting = %q, want %q", state.Waiting, tt.waiting)
			}
			state, _ = Observe(tt.pod, deadline)
			wantProblem(t, state.Problem, tt.obstacle, tt.problem)
		})
	}
}

func TestObserveDoesNotCountThePull(t *testing.T) {
	ran := func(name string, from, to time.Duration) event {
		return container(name, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{StartedAt: at(from), FinishedAt: at(to)}})
	}
	pod := after(ran(sandboxContainer, 5*time.Minute, 6*time.Minute), ran(wardenContainer, time.Minute, 7*time.Minute), running("service-0-sandbox"))
	pod.Spec.Containers = []corev1.Container{{Name: wardenContainer, Image: "runner"}, {Name: "service-0-sandbox", Image: "redis"}, {Name: sandboxContainer, Image: "node"}}
	state, _ := Observe(pod, created.Add(time.Hour))
	expect.Equal(t, "seconds", state.Seconds, 120)
	expect.Equal(t, "images", state.Images, map[string]string{"node": "sandbox@digest", "redis": "service-0-sandbox@digest"})
	expect.Equal(t, "all images", state.Resolved, []v1alpha1.ResolvedImage{{Name: "runner", Digest: "digest"}, {Name: "redis", Digest: "digest"}, {Name: "node", Digest: "digest"}})
}
