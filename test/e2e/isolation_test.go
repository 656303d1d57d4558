//go:build e2e

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// callGitServer prints whether the cluster's git server answers. One test expects
// each outcome, so a probe that could never succeed would not pass for isolation.
const callGitServer = `
if curl --silent --insecure --noproxy '*' --connect-timeout 2 https://` + fixture.GitHost + `/healthz
then echo "git server: answered"; else echo "git server: silent"; fi
`

func TestSandboxHasNoCredentialsAndNoWayToTheGitServer(t *testing.T) {
	const lookAround = callGitServer + `
		echo "user: $(id -u)"
		echo "credentials: $(ls -d /var/run/secrets /var/run/lanekeeper 2>/dev/null | wc -l)"`
	w := fixture.New(t)
	lane := w.Repository(readme).Contract().Agent(fixture.Pause+`touch work.txt`+lookAround).Check("test", lookAround).Apply().
		Lane("sandbox").Create()

	pod := lane.AwaitPaused()
	expect.Alike(t, "what each container is given", credentials(pod), map[string][]string{
		"warden":  {"volume gateway-token", "variable LANEKEEPER_TASK"},
		"capture": nil,
		"sandbox": nil,
	})
	lane.Resume().AwaitPublished()
	for _, log := range []string{lane.Logs(), lane.Logs("--check=test")} {
		expect.Contains(t, log, "\nuser: 1000\n", "\ncredentials: 0\n", "git server: silent\n")
	}
}

// credentials lists, for each container, every way in which the kubelet could hand it a secret.
func credentials(pod *corev1.Pod) map[string][]string {
	scratch := map[string]bool{}
	for _, volume := range pod.Spec.Volumes {
		scratch[volume.Name] = volume.EmptyDir != nil
	}
	given := map[string][]string{}
	for _, c := range pod.Spec.Containers {
		var ways []string
		for _, mount := range c.VolumeMounts {
			if !scratch[mount.Name] {
				ways = append(ways, "volume "+mount.Name)
			}
		}
		for _, variable := range c.Env {
			ways = append(ways, "variable "+variable.Name)
		}
		for _, source := range c.EnvFrom {
			ways = append(ways, "variables from "+source.String())
		}
		given[c.Name] = ways
	}
	return given
}

func TestOpenNetworkBlocksUnlessTheContractAcceptsIt(t *testing.T) {
	w := fixture.New(t)
	w.Create(&networkingv1.NetworkPolicy{
		ObjectMeta: metav1.ObjectMeta{Name: "allow-all"},
		Spec: networkingv1.NetworkPolicySpec{
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeEgress},
			Egress:      []networkingv1.NetworkPolicyEgressRule{{}},
		},
	})
	// An agent that had started would wait at Pause, and its lane would never block.
	contract := w.Repository(readme).Contract().Agent(fixture.Pause + `touch work.txt` + callGitServer).Apply()
	lane := contract.Lane("open").Create().AwaitBlocked("NetworkPolicyNotEnforced", "BestEffort")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Error")
	expect.Alike(t, "the revision", lane.Status.Revision, "")

	contract.With(func(s *v1alpha1.ContractSpec) { s.Sandbox.NetworkIsolation = v1alpha1.NetworkIsolationBestEffort }).Apply()
	lane.AwaitResumed().AwaitPaused()
	lane.Resume().AwaitPublished()
	expect.Contains(t, lane.Logs(), "git server: answered\n")
}
