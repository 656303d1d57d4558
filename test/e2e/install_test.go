//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// This runs the commands of the docs, and so replaces the operator. test/install has the cases that need no pods.
func TestInstallUpgradeUninstallAndReinstall(t *testing.T) {
	w := fixture.Serial(t)
	shop := w.Repository(readme)
	contract := shop.Contract().Agent(fixture.Pause + `hostname >pod.txt`).Apply()
	repository, tag, next := w.BorrowOperator()
	t.Setenv("IMAGE", repository)
	t.Setenv("TAG", tag)
	t.Setenv("WORKSPACE", w.Namespace)
	keys := w.Kubectl("lane", "audit", "keys")

	// One attempt lasts through the move to Helm, which uninstalls, and through an upgrade.
	lane := contract.Lane("upgraded").Create()
	agent := lane.AwaitPaused()
	fixture.RunDocumented(t, "switch-to-helm")

	before := w.OperatorPods()
	t.Setenv("TAG", next)
	fixture.RunDocumented(t, "install-with-helm")
	w.AwaitOperator()
	fixture.Eventually(t, "the old pods to go", func() bool {
		return !slices.ContainsFunc(w.OperatorPods(), func(pod string) bool { return slices.Contains(before, pod) })
	})
	lane.Resume().AwaitPublished()
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify publish")
	expect.Alike(t, "the pod whose work was pushed", lane.File("pod.txt"), agent.Name)
	fixture.Eventually(t, "the record", func() bool { return len(lane.Refresh().Finalizers) == 0 })
	expect.Contains(t, w.Kubectl("get", "deployments", "--namespace="+fixture.OperatorNamespace, "--output=wide"), next)
	record := w.Kubectl("lane", "audit", lane.Name, "--output=json")

	suspend := func(spec *v1alpha1.LaneSpec) { spec.Suspend = true }
	waiting, stranded := contract.Lane("waiting").With(suspend).Create(), contract.Lane("stranded").With(suspend).Create()
	fixture.RunDocumented(t, "uninstall-with-helm")
	fixture.Eventually(t, "the operator's pods to go", func() bool { return len(w.OperatorPods()) == 0 })
	expect.Error(t, waiting.Annotate(w.User, v1alpha1.AnnotationLedger, "forged"), "failed calling webhook")
	lanes := func() string { return w.Kubectl("get", "agentlanes", "--output=jsonpath={.items[*].metadata.name}") }
	w.Kubectl("delete", "agentlane", stranded.Name, "--wait=false")
	expect.Alike(t, "lanes with no operator", lanes(), "stranded upgraded waiting")
	fixture.RunDocumented(t, "list-what-stays")
	expect.Alike(t, "lanes with no finalizers", lanes(), "upgraded waiting")

	t.Setenv("TAG", tag)
	fixture.RunDocumented(t, "install-with-kubectl")
	w.AwaitOperator()
	waiting.Cancel("It only had to be picked up.").Await(v1alpha1.PhaseCancelled)
	expect.Alike(t, "the keys", w.Kubectl("lane", "audit", "keys"), keys)
	expect.Alike(t, "the record", w.Kubectl("lane", "audit", lane.Name, "--output=json"), record)
	file := filepath.Join(t.TempDir(), "keys.pem")
	expect.NoError(t, os.WriteFile(file, []byte(keys), 0o600))
	_, err := w.Pipe(record, "lane", "audit", "verify", "-", "--key="+file, "--dir="+shop.Clone())
	expect.NoError(t, err)
}
