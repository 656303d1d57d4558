package integration

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestSamplesAreAdmitted(t *testing.T) {
	w := newWorkspace(t)
	expect.NoError(t, w.owner.Delete(t.Context(), w.shop()))
	output, err := w.kubectl("", "apply", "--server-side", "--warnings-as-errors", "-n", w.name, "-f", filepath.Join(configDir, "samples"))
	expect.NoError(t, err)

	listed, err := w.kubectl("", "get", "lanekeeper", "-n", w.name)
	expect.NoError(t, err)
	for _, want := range []string{"fix-redirect", "shop", "baseline", "WAITING FOR"} {
		if !strings.Contains(listed, want) {
			t.Errorf("want %q in:\n%s\nafter:\n%s", want, listed, output)
		}
	}
}

func TestDeployments(t *testing.T) {
	c := sharedCluster(t)
	var deployments appsv1.DeploymentList
	expect.NoError(t, c.admin.List(t.Context(), &deployments, ours))
	images := map[string]string{}
	for _, d := range deployments.Items {
		container := &d.Spec.Template.Spec.Containers[0]
		images[d.Name] = container.Image
		if i := slices.IndexFunc(container.Env, func(e corev1.EnvVar) bool { return e.Name == "RUNNER_IMAGE" }); i >= 0 {
			images["RUNNER_IMAGE"] = container.Env[i].Value
		}
		if !*container.SecurityContext.ReadOnlyRootFilesystem || container.Resources.Limits.Memory().IsZero() {
			t.Errorf("%s needs a read-only root and a memory limit", d.Name)
		}
		pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: d.Name}, Spec: d.Spec.Template.Spec}
		expect.NoError(t, c.admin.Create(t.Context(), pod.DeepCopy(), client.DryRunAll))
		container.SecurityContext = nil
		expect.Error(t, c.admin.Create(t.Context(), &pod, client.DryRunAll), "restricted")
	}
	const image = "registry.example.com/lanekeeper:test"
	if diff := cmp.Diff(map[string]string{"lanekeeper-manager": image, "lanekeeper-gateway": image, "RUNNER_IMAGE": image}, images); diff != "" {
		t.Errorf("images (-want +got):\n%s", diff)
	}
}

// certificateState shows whether anything wrote to an object that the Rotator looks after.
func (c *cluster) certificateState(t *testing.T) string {
	t.Helper()
	state, err := c.kubectl("", "get", "-n", operatorNamespace, "secrets,mutatingwebhookconfigurations,validatingwebhookconfigurations",
		"-o", `jsonpath={range .items[*]}{.kind} {.metadata.name} {.metadata.resourceVersion}{"\n"}{end}`)
	expect.NoError(t, err)
	return state
}

func TestInstallingAgainKeepsTheCertificates(t *testing.T) {
	c := sharedCluster(t)
	before := c.certificateState(t)
	_, err := c.install()
	expect.NoError(t, err)
	manager, err := c.clientFor(managerUser)
	expect.NoError(t, err)
	expect.NoError(t, certs.Rotator{Client: manager, Namespace: operatorNamespace}.Ensure(t.Context()))
	if diff := cmp.Diff(before, c.certificateState(t)); diff != "" {
		t.Errorf("versions (-before +after):\n%s", diff)
	}
}

func TestReplicasAgreeOnNewCertificates(t *testing.T) {
	c := sharedCluster(t)
	manager, err := c.clientFor(managerUser)
	expect.NoError(t, err)
	authority := func(name string) string {
		source := certs.NewSource(manager, client.ObjectKey{Namespace: operatorNamespace, Name: name})
		expect.NoError(t, source.Load(t.Context()))
		return string(source.CA())
	}
	before := authority(certs.WebhookSecret)
	for _, name := range []string{certs.WebhookSecret, certs.GatewaySecret} {
		_, err := c.kubectl("", "patch", "secret", name, "-n", operatorNamespace, "--type=merge", "-p", `{"data": null}`)
		expect.NoError(t, err)
	}

	var replicas sync.WaitGroup
	errs := make([]error, 4)
	for i := range errs {
		replicas.Go(func() { errs[i] = certs.Rotator{Client: manager, Namespace: operatorNamespace}.Ensure(t.Context()) })
	}
	replicas.Wait()
	expect.NoError(t, errors.Join(errs...))

	after := authority(certs.WebhookSecret)
	if after == before || after == authority(certs.GatewaySecret) || strings.Count(after, "BEGIN") != 1 {
		t.Errorf("want one new CA that the gateway does not share, got:\n%s", after)
	}
	// startWebhooks returns once the API server trusts the new certificate. With a
	// further write, the replicas would have left something undone.
	state := c.certificateState(t)
	expect.NoError(t, c.stopWebhooks())
	expect.NoError(t, c.startWebhooks())
	if diff := cmp.Diff(state, c.certificateState(t)); diff != "" {
		t.Errorf("versions (-before +after):\n%s", diff)
	}
}
