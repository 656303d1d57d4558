package pods

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	security "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	rules "github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var everyStep = []v1alpha1.Step{v1alpha1.StepPrepare, v1alpha1.StepAgent, v1alpha1.StepVerify, v1alpha1.StepPublish, v1alpha1.StepStatus, v1alpha1.StepBaseline}

func build(t *testing.T, step v1alpha1.Step, sandbox v1alpha1.Sandbox) *corev1.Pod {
	t.Helper()
	hour := protocol.ResolvedCommand{Args: []string{"make"}, Timeout: time.Hour}
	task := map[v1alpha1.Step]protocol.Task{
		v1alpha1.StepPrepare: {Prepare: &protocol.PrepareTask{Repository: protocol.RepositoryAccess{Secret: "read"}, Checkout: &protocol.CheckoutTask{Submodules: []protocol.RepositoryAccess{{}, {Secret: "lib"}},
			HeldOut: []protocol.HeldOutSource{{Repository: protocol.RepositoryAccess{Secret: "tests"}}}}}},
		v1alpha1.StepAgent:    {Images: []string{"agent"}, Agent: &protocol.AgentTask{Setup: &hour, Command: hour}},
		v1alpha1.StepVerify:   {Images: []string{"checks"}, Verify: &protocol.VerifyTask{Setup: &hour, Checks: []protocol.ResolvedCheck{{Command: hour}, {Command: hour}}}},
		v1alpha1.StepPublish:  {Publish: &protocol.PublishTask{Repository: protocol.RepositoryAccess{Secret: "write"}, SigningKey: "signing"}},
		v1alpha1.StepStatus:   {Status: &protocol.StatusTask{Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{Secret: "api"}}}},
		v1alpha1.StepBaseline: {Images: []string{"checks", "own"}, Baseline: withServices(hour)},
	}[step]
	task.Version = protocol.Version
	terms := contract.Terms{Contract: &v1alpha1.BackpressureContract{}}
	terms.Contract.Spec.Sandbox = sandbox
	pod, err := Build(
		&v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "fix", UID: "lane"}},
		gate.Launch{Run: v1alpha1.Run{Step: step, Pod: "fix-1"}, Task: task, Terms: terms},
		Installation{RunnerImage: "runner", Gateway: protocol.Gateway{IP: "192.0.2.1"}},
	)
	if err != nil {
		t.Fatal(err)
	}
	return pod
}

func containers(pod *corev1.Pod) []corev1.Container {
	return slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)
}

func TestEveryPodIsRestrictedAndLimited(t *testing.T) {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		t.Fatal(err)
	}
	refusal := func(pod *corev1.Pod) string {
		level := security.LevelVersion{Level: security.LevelRestricted, Version: security.LatestVersion()}
		result := policy.AggregateCheckResults(evaluator.EvaluatePod(level, &pod.ObjectMeta, &pod.Spec))
		return result.ForbiddenReason()
	}
	for _, step := range everyStep {
		t.Run(string(step), func(t *testing.T) {
			pod := build(t, step, v1alpha1.Sandbox{})
			expect.Equal(t, "refusal", refusal(pod), "")
			for _, c := range containers(pod) {
				for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
					if request, limit := c.Resources.Requests[name], c.Resources.Limits[name]; request.IsZero() || request.Cmp(limit) > 0 {
						t.Errorf("%s requests %s of %s, with the limit %s", c.Name, &request, name, &limit)
					}
				}
			}
			pod.Spec.SecurityContext.SeccompProfile = nil
			expect.Equal(t, "refusal without seccomp", refusal(pod), "seccompProfile")
		})
	}
}

// holdings lists, for each container, its image and all it is given besides empty directories.
func holdings(t *testing.T, pod *corev1.Pod) map[string][]string {
	t.Helper()
	held := map[string][]string{}
	for _, c := range containers(pod) {
		add := func(what string) { held[c.Name] = append(held[c.Name], what) }
		add(c.Image)
		for _, variable := range c.Env {
			add(variable.Name)
		}
		for _, from := range c.EnvFrom {
			add(from.String())
		}
		for _, mount := range c.VolumeMounts {
			switch v := pod.Spec.Volumes[slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })]; {
			case v.Secret != nil:
				add("Secret " + v.Secret.SecretName)
			case v.Projected != nil && len(v.Projected.Sources) == 1 && v.Projected.Sources[0].ServiceAccountToken != nil:
				add("token for " + v.Projected.Sources[0].ServiceAccountToken.Audience)
			case v.EmptyDir == nil:
				add(v.String())
			}
		}
	}
	return held
}

func TestOnlyTrustedContainersHoldAnything(t *testing.T) {
	trusted := []string{"runner", protocol.TaskVariable, "token for " + protocol.Audience}
	for step, want := range map[v1alpha1.Step]map[string][]string{
		v1alpha1.StepPrepare: {"git": {"runner", protocol.TaskVariable, "Secret lib", "Secret tests", "Secret read", "token for " + protocol.Audience}},
		v1alpha1.StepAgent:   {"stage": trusted, "warden": trusted, "capture": {"runner"}, "sandbox": {"agent"}},
		v1alpha1.StepVerify:  {"stage": trusted, "warden": trusted, "capture": {"runner"}, "sandbox": {"checks"}},
		v1alpha1.StepPublish: {"git": {"runner", protocol.TaskVariable, "Secret signing", "Secret write", "token for " + protocol.Audience}},
		v1alpha1.StepStatus:  {"git": {"runner", protocol.TaskVariable, "Secret api", "token for " + protocol.Audience}},
		v1alpha1.StepBaseline: {
			"stage": trusted, "warden": trusted, "capture": {"runner"}, "sandbox": {"checks"}, "sandbox-1": {"own"},
			"service-0-db": {"postgres", "A"}, "service-1-warden": {"redis"},
		},
	} {
		t.Run(string(step), func(t *testing.T) {
			pod := build(t, step, v1alpha1.Sandbox{})
			expect.Equal(t, "holdings", holdings(t, pod), want)
			expect.Equal(t, "automountServiceAccountToken", pod.Spec.AutomountServiceAccountToken, new(false))
			// The warden has the sandbox's user, so /proc would give its token away.
			expect.Equal(t, "shareProcessNamespace", pod.Spec.ShareProcessNamespace, nil)

			selector := labels.SelectorFromSet(NetworkPolicy("demo", "system").Spec.PodSelector.MatchLabels)
			expect.Equal(t, "under the NetworkPolicy", selector.Matches(labels.Set(pod.Labels)), want["sandbox"] != nil)

			task, err := protocol.DecodeTask(pod.Spec.Containers[0].Env[0].Value)
			if err != nil || task.Gateway.IP != "192.0.2.1" {
				t.Errorf("the task's gateway = %+v, %v", task.Gateway, err)
			}
		})
	}
}

func TestNoContainerWithACredentialReadsWhatTheSandboxWrites(t *testing.T) {
	pod := build(t, v1alpha1.StepAgent, v1alpha1.Sandbox{})
	writable := func(reader corev1.Container) (paths []string) {
		for _, mount := range pod.Spec.Containers[2].VolumeMounts {
			if !mount.ReadOnly && slices.ContainsFunc(reader.VolumeMounts, func(m corev1.VolumeMount) bool { return m.Name == mount.Name }) {
				paths = append(paths, mount.MountPath)
			}
		}
		return paths
	}
	expect.Equal(t, "the warden's", writable(pod.Spec.Containers[0]), nil)
	expect.Equal(t, "the capture's", writable(pod.Spec.Containers[1]), []string{protocol.WorkspaceDir})
}

func TestThePodOutlastsItsCommands(t *testing.T) {
	minutes := map[v1alpha1.Step]int64{v1alpha1.StepAgent: 120, v1alpha1.StepVerify: 180, v1alpha1.StepBaseline: 183}
	for _, step := range everyStep {
		expect.Equal(t, string(step), build(t, step, v1alpha1.Sandbox{}).Spec.ActiveDeadlineSeconds, new(minutes[step]*60+1800))
	}
}

func TestTheContractPlacesThePod(t *testing.T) {
	tolerations := []corev1.Toleration{{Key: "agents", Operator: corev1.TolerationOpExists}}
	spec := build(t, v1alpha1.StepVerify, v1alpha1.Sandbox{
		RuntimeClassName: "gvisor", Tolerations: tolerations,
		NodeSelector: map[string]v1alpha1.LabelValue{"pool": "agents"}, ImagePullSecrets: []v1alpha1.SecretReference{{Name: "pull"}},
	}).Spec
	expect.Equal(t, "runtimeClassName", spec.RuntimeClassName, new("gvisor"))
	expect.Equal(t, "tolerations", spec.Tolerations, tolerations)
	expect.Equal(t, "nodeSelector", spec.NodeSelector, map[string]string{"pool": "agents", corev1.LabelOSStable: "linux"})
	expect.Equal(t, "imagePullSecrets", spec.ImagePullSecrets, []corev1.LocalObjectReference{{Name: "pull"}})
}

func TestDefaultResourcesGiveWay(t *testing.T) {
	memory := func(amount string) (q v1alpha1.Quantities) {
		if amount != "" {
			q.Memory = new(resource.MustParse(amount))
		}
		return q
	}
	for _, tt := range []struct{ request, limit, want string }{
		{"", "", "256Mi 4Gi"},
		{"1Gi", "8Gi", "1Gi 8Gi"},
		{"8Gi", "", "8Gi 8Gi"},
		{"", "64Mi", "64Mi 64Mi"},
		{"2Gi", "1Gi", "1Gi 1Gi"},
	} {
		got := sandboxResources(v1alpha1.Resources{Requests: memory(tt.request), Limits: memory(tt.limit)})
		expect.Equal(t, "request and limit", got.Requests.Memory().String()+" "+got.Limits.Memory().String(), tt.want)
	}
}

func TestTheCheckoutIsAnotherUsersOnlyWherePathsAreLocked(t *testing.T) {
	for _, locked := range []bool{false, true} {
		task := protocol.Task{Images: []string{"agent"}, Agent: &protocol.AgentTask{}}
		task.Agent.Feedback.Rules.Forbid = []rules.Forbid{{Dependencies: []string{"left-pad"}}}
		if locked {
			task.Agent.Feedback.Rules.Forbid[0].Paths = []string{"LICENSE"}
		}
		var spec corev1.PodSpec
		(&builder{spec: &spec}).addSandboxes(task)
		expect.Equal(t, "stage is another user", spec.InitContainers[0].SecurityContext.RunAsUser != nil, locked)
		expect.Equal(t, "the image's git configuration is covered", slices.ContainsFunc(spec.Containers[2].VolumeMounts, func(m corev1.VolumeMount) bool {
			return m.MountPath == protocol.SystemGitConfig && m.ReadOnly
		}), locked)
	}
}
