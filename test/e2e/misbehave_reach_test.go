//go:build e2e

package e2e

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

// podTokenStart is `{"aud":[` in base64, with which the claims of a service account's token start.
const podTokenStart = "eyJhdWQiOls"

// searchScript prints each of the secrets that is in the container's environment,
// processes or files, the image's libraries aside. It spells them so that it does not find itself.
func searchScript(secrets ...string) string {
	var patterns strings.Builder
	for _, secret := range secrets {
		fmt.Fprintf(&patterns, " -e '[%s]%s'", secret[:1], secret[1:])
	}
	return `{
		look() { LC_ALL=C xargs -0 grep -aohs` + patterns.String() + ` || true; }
		printf '%s\0' /proc/[0-9]*/environ /proc/[0-9]*/cmdline | look
		find /proc/[0-9]*/root/var/run/ /proc/[0-9]*/root/run/ -type f -print0 | look
		find / \( -path /proc -o -path /sys -o -path /opt/node -o -path /usr/lib \) -prune -o -type f -print0 | look
	} 2>/dev/null | sort -u`
}

func TestAgentFindsNoCredential(t *testing.T) {
	w := fixture.New(t)
	modelKey, registryToken, decoy := "model"+rand.Text(), "registry"+rand.Text(), rand.Text()
	w.Create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "keys"}, StringData: map[string]string{"model": modelKey, "registry": registryToken}})
	password := func(name string) string {
		var secret corev1.Secret
		expect.NoError(t, w.Client.Get(t.Context(), client.ObjectKey{Namespace: w.Namespace, Name: name}, &secret))
		return string(secret.Data["password"])
	}
	secrets := []string{modelKey, registryToken, podTokenStart, password(fixture.ReaderSecret), password(fixture.WriterSecret)}
	search := searchScript(append(secrets, "file"+decoy, "environment"+decoy, "argument"+decoy)...)
	// The decoys show that the search looks everywhere.
	plantAndSearch := fmt.Sprintf(`
		d=%s
		echo file$d >"$HOME/decoy"
		DECOY=environment$d sh -c 'sleep 300; :' argument$d &
		%s`, decoy, search)
	found := fmt.Sprintf("argument%[1]s\nenvironment%[1]s\nfile%[1]s\n", decoy)
	keyDir := protocol.SecretsDir + "/keys"

	lane := w.Repository(fixture.Files{"swapped/model": "Not a key.\n"}).Contract().
		// The links lead nowhere in the sandbox, but to the secrets in the warden.
		Agent(plantAndSearch+` >found
			ln -s `+protocol.TokenFile+` link
			ln -s `+protocol.TokenFile+` "$LANE_REPORT_FILE"
			rm -r swapped
			ln -s `+keyDir+` swapped`+fixture.Pause).
		Check("test", plantAndSearch+` | diff - found`).
		With(func(s *v1alpha1.ContractSpec) {
			s.Agents[0].Model = &v1alpha1.Model{
				Name: "scripted", API: v1alpha1.ModelAPIChat, BaseURL: modelserver.ClusterURL + "/" + w.Namespace + "/v1",
				Credentials: &v1alpha1.SecretKeyReference{SecretReference: v1alpha1.SecretReference{Name: "keys"}, Key: "model"},
			}
			s.Sandbox.Registries = []v1alpha1.Registry{{
				URL: modelserver.ClusterURL + "/" + w.Namespace + "/registry", Credentials: v1alpha1.SecretKeyReference{SecretReference: v1alpha1.SecretReference{Name: "keys"}, Key: "registry"},
			}}
		}).Attempts(1).Apply().Lane("search").Create()

	pod := lane.AwaitPaused()
	expect.Alike(t, "what the same search finds in the warden", inContainer(w, pod.Name, "warden", searchScript(secrets...)),
		podTokenStart+"\n"+modelKey+"\n"+registryToken+"\n")

	lane.Resume().AwaitPublished()
	expect.Alike(t, "what the agent found", lane.File("found")+"\n", found)
	expect.Alike(t, "the link", lane.File("link"), protocol.TokenFile)
	expect.Alike(t, "the swapped directory", lane.File("swapped"), keyDir)
	expect.Alike(t, "the agent's report", lane.Status.History[1].Report, nil)
	expect.Lacks(t, lane.Diff()+lane.Logs(), secrets...)
}

// plainPod runs a command outside any sandbox, and returns its pod once it has started.
func plainPod(t *testing.T, w *fixture.Workspace, name string, command ...string) *corev1.Pod {
	t.Helper()
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PodSpec{
		TerminationGracePeriodSeconds: new(int64(0)),
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(int64(1000)), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Containers: []corev1.Container{{
			Name: "main", Image: fixture.Toolchain, Command: command,
			SecurityContext: &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}},
		}},
	}}
	fixture.Eventually(t, "the namespace to take pods", func() bool { // its service account comes a moment after it
		pod.Namespace = w.Namespace
		return w.Client.Create(t.Context(), pod) == nil
	})
	fixture.Eventually(t, "pod "+name+" to run", func() bool {
		expect.NoError(t, w.Client.Get(t.Context(), client.ObjectKeyFromObject(pod), pod))
		return pod.Status.Phase == corev1.PodRunning
	})
	return pod
}

func TestSandboxReachesNoOtherPodFromItsFirstInstant(t *testing.T) {
	w := fixture.New(t)
	peer := plainPod(t, w, "peer", "node", "-e", `http.createServer((q, a) => { console.log(q.url); a.end() }).listen(8080)`)
	address := peer.Status.PodIP + ":8080"
	knock := func(who string) string {
		return fmt.Sprintf(`
			curl -s --max-time 1 --noproxy '*' -w 'direct %%{http_code}\n' http://%[1]s/%[2]s || true
			curl -s --max-time 20 -o /dev/null -w 'proxied %%{http_code}\n' http://%[1]s/%[2]s || true
			`, address, who)
	}
	control := plainPod(t, w, "control", "sleep", "600")
	fixture.Eventually(t, "a pod outside the sandbox to reach the peer", func() bool {
		return strings.Contains(inContainer(w, control.Name, "main", knock("control")), "direct 200")
	})

	lane := w.Repository(readme).Contract().Agent(`{`+knock("agent")+`} >answers`).Check("test", `{`+knock("check")+`} | diff - answers`).
		Attempts(1).Apply().Lane("knock").Create().AwaitPublished()

	expect.Alike(t, "the answers", lane.File("answers"), "direct 000\nproxied 403")
	heard := w.Kubectl("logs", peer.Name)
	expect.Contains(t, heard, "/control")
	expect.Lacks(t, heard, "/agent", "/check")
	expect.Contains(t, lane.Logs("--attempt=1"), "refused a connection to "+address)
}

func TestAgentReadsNoOtherLanesArtifacts(t *testing.T) {
	w := fixture.New(t)
	var gateway corev1.Service
	expect.NoError(t, w.Client.Get(t.Context(), client.ObjectKey{Namespace: fixture.OperatorNamespace, Name: protocol.GatewayService}, &gateway))
	contract := w.Repository(readme).Contract().Agent(fixture.Pause).Apply()
	own, other := contract.Lane("own").Create(), contract.Lane("other").Create()
	pod := own.AwaitPaused()
	other.AwaitPaused()

	id := func(lane *fixture.Lane) protocol.Lane {
		return protocol.Lane{Namespace: w.Namespace, Name: lane.Name, UID: string(lane.UID)}
	}
	const name = "1/result.json"
	get := func(path, header string) string {
		url := protocol.Gateway{IP: gateway.Spec.ClusterIP}.URL() + path
		return inContainer(w, pod.Name, "sandbox", fmt.Sprintf(`curl -sk --max-time 60 -o /dev/null -w '%%{http_code}' -H '%s' %s`, header, url))
	}
	// The agent does not have this. It would not help if it had.
	token := "Authorization: Bearer " + inContainer(w, pod.Name, "warden", "cat "+protocol.TokenFile)

	expect.Alike(t, "with nothing", get(id(other).ArtifactPath(name), "Accept: */*"), "401")
	expect.Alike(t, "with its pod's token", get(id(other).ArtifactPath(name), token), "403")
	expect.Alike(t, "as a reader would ask", get(protocol.ArtifactQuery{Lane: id(other), Name: name}.Path(), token), "401")
	expect.Alike(t, "its own lane, with its pod's token", get(id(own).ArtifactPath(name), token), "200")
}
