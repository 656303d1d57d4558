package pods

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	security "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func watcherOf(image string) *corev1.Pod {
	return expect.Must(Watcher("demo", []protocol.RepositoryAccess{
		{URL: "https://forge.test/a/one", Secret: "git", Forge: &protocol.ForgeAccess{}},
		{URL: "https://forge.test/a/two", Secret: "git", Forge: &protocol.ForgeAccess{}},
		{URL: "ssh://forge.test/a/three", Secret: "ssh", Forge: &protocol.ForgeAccess{Secret: "app"}},
		{URL: "https://forge.test/a/public", Forge: &protocol.ForgeAccess{Secret: "app"}},
	}, v1alpha1.Sandbox{Tolerations: []corev1.Toleration{{Key: "lanes"}}}, Installation{RunnerImage: image}))
}

func TestWatcherHoldsOnlyWhatSigningInTakes(t *testing.T) {
	pod := watcherOf("runner")
	var files []string
	for _, volume := range pod.Spec.Volumes {
		if volume.Name == "forge-credentials" {
			for _, source := range volume.Projected.Sources {
				for _, item := range source.Secret.Items {
					files = append(files, item.Path)
				}
			}
		}
	}
	expect.Equal(t, "the files", files, []string{"app/app-id", "app/ca.crt", "app/installation-id", "app/private-key", "app/token", "git/ca.crt", "git/password", "ssh/ca.crt"})
	expect.Equal(t, "the tolerations", pod.Spec.Tolerations, []corev1.Toleration{{Key: "lanes"}})
	expect.Equal(t, "the lane", pod.Labels[v1alpha1.LabelLane], "")

	level := security.LevelVersion{Level: security.LevelRestricted, Version: security.LatestVersion()}
	checks := expect.Must(policy.NewEvaluator(policy.DefaultChecks(), nil))
	if result := policy.AggregateCheckResults(checks.EvaluatePod(level, &pod.ObjectMeta, &pod.Spec)); !result.Allowed {
		t.Errorf("the pod is not restricted: %s", result.ForbiddenDetail())
	}
}

func TestObserveWatcher(t *testing.T) {
	now := metav1.Now()
	running := corev1.PodStatus{Phase: corev1.PodRunning, StartTime: &now}
	homeless := corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Message: "0/3 nodes"}}}
	pulling := corev1.PodStatus{StartTime: &now, ContainerStatuses: []corev1.ContainerStatus{
		{Image: "runner", State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff"}}},
	}}
	for name, c := range map[string]struct {
		status                         corev1.PodStatus
		age                            time.Duration
		silent, deleted, outdated, out bool
		problem                        string
	}{
		"at work":            {status: running, age: 99 * time.Hour},
		"of another image":   {status: running, outdated: true, out: true},
		"on a lost node":     {status: running, deleted: true, out: true},
		"silent":             {status: running, age: time.Hour, silent: true, out: true},
		"after a silent one": {status: running, age: time.Minute, silent: true},
		"ended":              {status: corev1.PodStatus{Phase: corev1.PodFailed}, age: time.Minute, out: true},
		"ended at once":      {status: corev1.PodStatus{Phase: corev1.PodFailed}, age: time.Second},
		"looking for a node": {status: homeless, age: 10 * time.Second},
		"without a node":     {status: homeless, age: time.Hour, silent: true, problem: "no node takes"},
		"without its image":  {status: pulling, age: time.Hour, silent: true, problem: "cannot be pulled"},
	} {
		t.Run(name, func(t *testing.T) {
			pod, wanted := watcherOf("runner"), watcherOf("runner")
			pod.Status, pod.CreationTimestamp = c.status, metav1.NewTime(now.Add(-c.age))
			if c.deleted {
				pod.DeletionTimestamp = &now
			}
			if c.outdated {
				wanted = watcherOf("newer")
			}
			replace, problem := ObserveWatcher(pod, wanted, c.silent, now.Time)
			expect.Equal(t, "replaced", replace, c.out)
			expect.Equal(t, "has a problem", problem != "", c.problem != "")
			expect.Contains(t, problem, c.problem)
		})
	}
}
