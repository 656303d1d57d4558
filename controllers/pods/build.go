// Package pods builds a lane's pods, and reads what became of them. Both are pure.
package pods

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// LabelManagedBy has the value Manager on every pod of ours.
const LabelManagedBy, Manager = "app.kubernetes.io/managed-by", "lanekeeper"

// Installation is what pods need to know of the operator.
type Installation struct {
	// RunnerImage holds the runner, git and ssh.
	RunnerImage string
	Gateway     protocol.Gateway
}

// Build returns the pod for a run.
func Build(lane *v1alpha1.AgentLane, launch gate.Launch, installation Installation) (*corev1.Pod, error) {
	task := launch.Task
	task.Gateway = installation.Gateway
	encoded, err := task.Encode()
	if err != nil {
		return nil, err
	}
	pod := bare(lane, launch)
	b := builder{spec: &pod.Spec, image: installation.RunnerImage, task: encoded, sandbox: launch.Terms.Contract.Spec.Sandbox}
	b.addToken()

	if steps.Of(launch.Run.Step).Sandboxed {
		b.addSandboxes(task)
		pod.Labels[v1alpha1.LabelSandbox] = "true"
	} else {
		b.addGitContainer(task)
	}
	return pod, nil
}

// slack is for pulling images, and for moving the repository in and out. The pod's deadline
// is only a backstop: the warden enforces each command's own timeout, and keeps the work.
const slack = 30 * time.Minute

// bare is a run's pod with no containers yet.
func bare(lane *v1alpha1.AgentLane, launch gate.Launch) *corev1.Pod {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:       lane.Namespace,
			Name:            launch.Run.Pod,
			OwnerReferences: []metav1.OwnerReference{lane.Owner()},
			Labels: map[string]string{
				v1alpha1.LabelLane: lane.Name,
				v1alpha1.LabelStep: string(launch.Run.Step),
				LabelManagedBy:     Manager,
			},
		},
		Spec: restricted(launch.Terms.Contract.Spec.Sandbox),
	}
	pod.Spec.ActiveDeadlineSeconds = new(int64((slack + launch.Task.Patience()) / time.Second))
	return pod
}

// restricted is at that Pod Security level, and placed as a contract says.
func restricted(sandbox v1alpha1.Sandbox) corev1.PodSpec {
	spec := corev1.PodSpec{
		RestartPolicy:                 corev1.RestartPolicyNever,
		TerminationGracePeriodSeconds: new(int64(2)),
		AutomountServiceAccountToken:  new(false),
		EnableServiceLinks:            new(false),
		Tolerations:                   sandbox.Tolerations,
		NodeSelector:                  map[string]string{corev1.LabelOSStable: "linux"},
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot:   new(true),
			RunAsUser:      new(sandboxUser),
			RunAsGroup:     new(sandboxUser),
			FSGroup:        new(sandboxUser),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}
	for key, value := range sandbox.NodeSelector {
		spec.NodeSelector[key] = string(value)
	}
	for _, secret := range sandbox.ImagePullSecrets {
		spec.ImagePullSecrets = append(spec.ImagePullSecrets, corev1.LocalObjectReference{Name: secret.Name})
	}
	return spec
}
