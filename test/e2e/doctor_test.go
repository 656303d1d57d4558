//go:build e2e

package e2e

import (
	"strings"
	"testing"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

// diagnosis waits for a doctor, which must leave no lane behind. It returns the checklist with single spaces.
func diagnosis(t *testing.T, w *fixture.Workspace, doctor *fixture.Plugin, wantCode int) string {
	t.Helper()
	out, stderr, code := doctor.Wait()
	t.Log("\n" + stderr + out)
	expect.Alike(t, "the exit status", code, wantCode)
	expect.Alike(t, "the lanes that are left", w.Kubectl("get", "agentlanes", "--output=name"), "")
	return strings.Join(strings.Fields(out), " ")
}

func agentWithModel(model *fixture.Model) v1alpha1.Agent {
	return v1alpha1.Agent{Name: "thinker", Harness: v1alpha1.HarnessCustom, Command: v1alpha1.Command{"false"}, Model: model.Spec(v1alpha1.ModelAPIMessages, "scripted")}
}

func TestDoctorHealthy(t *testing.T) {
	w := fixture.New(t)
	model := w.Model("model", modelserver.Script{})
	repo := w.Repository(readme)
	repo.Contract().Setup(`cp /bin/false installed`).With(func(s *v1alpha1.ContractSpec) {
		s.Agents = []v1alpha1.Agent{agentWithModel(model), {Name: "late", Harness: v1alpha1.HarnessCustom, Command: v1alpha1.Command{"./installed"}}}
	}).Apply()

	list := diagnosis(t, w, w.Requester.Start("doctor"), 0)
	expect.Contains(t, list, "ok API", "ok validating webhook", "ok mutating webhook", "ok repository "+repo.HTTPS, "ok store", "ok network",
		"ok agent thinker: "+fixture.Toolchain+" started", "the model scripted answered", "ok agent late", "/workspace/installed, after setup")
	expect.Lacks(t, list, "failed", "warning", "not tried")
	expect.Alike(t, "requests to the model", len(model.Requests()), 1)
	expect.Alike(t, "branches", repo.Branches(), []string{"main"})
}

func TestDoctorNamesEachFault(t *testing.T) {
	w := fixture.New(t)
	model := w.Model("model", modelserver.Script{Key: "another key"})
	w.Repository(readme).Contract().With(func(s *v1alpha1.ContractSpec) {
		s.Agents = []v1alpha1.Agent{agentWithModel(model), {Name: "absent", Harness: v1alpha1.HarnessCustom, Command: v1alpha1.Command{"no-such-program"}}}
	}).Apply()
	w.CopySecret(fixture.ReaderSecret, "wrong", map[string]string{"password": "not the password"})
	locked := w.Repository(readme)
	contract := locked.Contract().Remote(locked.HTTPS, "wrong", "").Apply()

	list := diagnosis(t, w, w.Requester.Start("doctor"), 1)
	expect.Contains(t, list, "ok network", "failed agent thinker: ModelAccessRefused", "failed agent absent: AgentNotStarted",
		"failed repository "+locked.HTTPS+": GitAccessRefused", "not tried agent script")
	expect.Lacks(t, list, model.Key, "not the password", v1alpha1.AnnotationRetry)

	// No node takes this contract's pods, so its probe waits until it is given up.
	contract.With(func(s *v1alpha1.ContractSpec) {
		s.Sandbox.NodeSelector = map[string]v1alpha1.LabelValue{"no": "such-node"}
	}).Apply()
	doctor := w.Requester.Start("doctor", contract.Name)
	fixture.Eventually(t, "a probe lane", func() bool { return w.Kubectl("get", "agentlanes", "--output=name") != "" })
	list = diagnosis(t, w, doctor.Interrupt(), 1)
	expect.Contains(t, list, "failed probe: no answer: the command was interrupted")
	expect.Lacks(t, list, "thinker")
	expect.Contains(t, diagnosis(t, w, w.Requester.Start("doctor", contract.Name, "--timeout=10s"), 1), "the --timeout of 10s ran out")

	expect.Contains(t, diagnosis(t, w, w.Person("viewer", fixture.Viewer).Start("doctor"), 1), "Ask for the ClusterRole lanekeeper-lane-author")
}

func TestDoctorFindsAnOpenNetwork(t *testing.T) {
	w := fixture.New(t)
	// Policies add up, so this one undoes the sandbox's.
	w.Create(&networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Name: "allow-all"}, Spec: networkingv1.NetworkPolicySpec{
		PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeEgress}, Egress: []networkingv1.NetworkPolicyEgressRule{{}},
	}})
	contract := w.Repository(readme).Contract().Apply()
	expect.Contains(t, diagnosis(t, w, w.Requester.Start("doctor"), 1), "ok store", "failed network: NetworkPolicyNotEnforced", "not tried agent script")

	contract.With(func(s *v1alpha1.ContractSpec) { s.Sandbox.NetworkIsolation = v1alpha1.NetworkIsolationBestEffort }).Apply()
	expect.Contains(t, diagnosis(t, w, w.Requester.Start("doctor"), 0), "warning network", "ok agent script")
}
