//go:build e2e

package chaos

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/chaos/invariants"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

func deletePods(tr *trial) {
	tr.strikePods(func(_ string, pod *corev1.Pod) {
		expect.NoError(tr.t, client.IgnoreNotFound(tr.Client.Delete(tr.t.Context(), pod, client.GracePeriodSeconds(0))))
	})
}

func killPods(tr *trial) {
	tr.strikePods(func(name string, _ *corev1.Pod) {
		// The warden comes last by name, and must not live to blame the sandbox's death on its code.
		for _, id := range slices.Backward(tr.running(tr.Namespace, v1alpha1.LabelLane, name)) {
			_, _ = tryOnNode("kill-container", id) // it may have ended by itself
		}
	})
}

// killCapture leaves the warden to report, which must blame neither the agent nor the check.
func killCapture(tr *trial) {
	tr.model.Play(answering(modelserver.Step{When: "lingers", Delay: 30 * time.Second, Text: "At last."}))
	tr.contract.With(func(s *v1alpha1.ContractSpec) { s.Checks[0].Command = fixture.Shell("sleep 30; grep right answer.txt") }).Apply()
	for i, step := range []v1alpha1.Step{v1alpha1.StepAgent, v1alpha1.StepVerify} {
		name, id := tr.names[i], ""
		tr.create(name, "lingers")
		tr.until("the capture container of "+name, func() bool {
			var pod corev1.Pod
			if run := tr.lane(name).Last().Run; run != nil && run.Step == step && tr.Client.Get(tr.t.Context(), client.ObjectKey{Namespace: tr.Namespace, Name: run.Pod}, &pod) == nil {
				for _, c := range pod.Status.ContainerStatuses {
					if c.Name == "capture" && c.State.Running != nil {
						id = strings.TrimPrefix(c.ContainerID, "containerd://")
					}
				}
			}
			return id != ""
		})
		time.Sleep(10 * time.Second) // by then it has filled the checkout, and waits to read it
		tr.onNode("kill-container", id)
	}
	tr.recover()
	for _, name := range tr.names {
		expect.Contains(tr.t, strings.Join(tr.lost(name), "\n"), "capture container")
		expect.Alike(tr.t, "the attempts of "+name, tr.lane(name).Last().Attempts, 1)
	}
}

func evictPods(tr *trial) {
	tr.strikePods(func(_ string, pod *corev1.Pod) {
		expect.NoError(tr.t, client.IgnoreNotFound(tr.Client.SubResource("eviction").Create(tr.t.Context(), pod, &policyv1.Eviction{})))
	})
}

// strikePods may come too late for a pod. So the first lane's waits for the model, and is sure to be hit.
func (tr *trial) strikePods(harm func(lane string, pod *corev1.Pod)) {
	strike := func(name string) {
		if run := tr.lane(name).Last().Run; run != nil {
			harm(name, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: tr.Namespace, Name: run.Pod}})
		}
	}
	first, others := tr.names[0], tr.names[1:]
	tr.model.Play(answering(modelserver.Step{When: "lingers", Delay: patience, Text: "Too late."}))
	tr.create(first, "lingers")
	tr.until("the agent to ask", func() bool {
		// Its containers, all of them, show in the pod's status only some time after they start.
		var pod corev1.Pod
		run := tr.lane(first).Last().Run
		return run != nil && run.Step == v1alpha1.StepAgent && tr.Client.Get(tr.t.Context(), client.ObjectKey{Namespace: tr.Namespace, Name: run.Pod}, &pod) == nil &&
			pod.Status.Phase == corev1.PodRunning && len(tr.calls()) > 0
	})
	strike(first)
	tr.start(others...)
	tr.at(steps, others, strike)
	tr.recover()
	expect.Alike(tr.t, "the runs that "+first+" lost", len(tr.lost(first)), 1)
	expect.Alike(tr.t, "its attempts", tr.lane(first).Last().Attempts, 1)
}

func exhaustMemory(tr *trial) {
	tr.contract.With(func(s *v1alpha1.ContractSpec) {
		s.Sandbox.Resources.Limits.Memory = new(resource.MustParse("128Mi"))
		s.Checks[0].Command = fixture.Shell("grep right answer.txt || head -c 512m /dev/zero | tail >/dev/null")
	}).Apply()
	for _, name := range tr.names {
		tr.create(name, "stumbles")
	}
	tr.recover()
	for _, name := range tr.names {
		if !slices.ContainsFunc(tr.witness.testify(tr.Namespace).Evidence, func(e invariants.Evidence) bool {
			return e.Lane.Name == name && e.Result == v1alpha1.ResultFailed && strings.Contains(e.Summary, "out of memory")
		}) {
			tr.t.Errorf("no check of %s failed for running out of memory", name)
		}
	}
}

func loseImage(tr *trial) {
	// Nothing listens on the node's own port 1.
	const missing = "localhost:1/missing:1"
	tr.contract.With(func(s *v1alpha1.ContractSpec) { s.Image = missing }).Apply()
	tr.start(tr.names...)
	tr.block(tr.names, "ImagePullFailed", missing)
	tr.contract.With(func(s *v1alpha1.ContractSpec) { s.Image = fixture.Toolchain }).Apply()
	tr.resume(tr.names...)
	tr.recover()
}

func exhaustQuota(tr *trial) {
	tr.reviewing = false // so that each lane has a pod still to come
	tr.start(tr.names...)
	quota := &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Name: "no-pods"},
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")}},
	}
	tr.at(steps[:3], tr.names[:1], func(string) { tr.Create(quota) })
	tr.until("the quota to hold", func() bool {
		err := tr.Client.Create(tr.t.Context(), &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: tr.Namespace, Name: "probe"},
			Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "probe", Image: fixture.Toolchain, SecurityContext: &corev1.SecurityContext{
				RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
				SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			}}}},
		}, client.DryRunAll)
		return err != nil && strings.Contains(err.Error(), "exceeded quota")
	})
	tr.reviewing = true
	tr.each(tr.names, "to wait for room", func(s invariants.State) bool { return strings.Contains(s.WaitingFor, "ResourceQuota") })
	expect.NoError(tr.t, tr.Client.Delete(tr.t.Context(), quota))
	tr.recover()
	expect.Alike(tr.t, "the runs that gave no answer", tr.lost(tr.names...), nil)
}
