//go:build e2e

package e2e

import (
	"bytes"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// These tests disrupt the operator, so they do not run beside others.

func TestLaneSurvivesARestartOfTheManager(t *testing.T) {
	w := fixture.Serial(t)
	lane := w.Repository(readme).Contract().Agent(fixture.Pause + `hostname >pod.txt`).Apply().Lane("restart").Create()
	agent := lane.AwaitPaused()

	// The agent goes on while the manager is away, so the new one must pick up its result.
	operator := "--namespace=" + fixture.OperatorNamespace
	deleted := w.Kubectl("delete", "pods", operator, "--selector=app.kubernetes.io/component=manager", "--wait=false", "--output=name")
	expect.Contains(t, deleted, "pod/lanekeeper-manager-")
	lane.Resume().AwaitPublished()
	w.Kubectl("rollout", "status", operator, "deployment/lanekeeper-manager")

	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify publish")
	expect.Alike(t, "the pod whose work was pushed", lane.File("pod.txt"), agent.Name)
	lane.ExpectResults("test", passed)
}

func TestWebhookCertificateIsReplacedOnceItsSecretIsEmptied(t *testing.T) {
	w := fixture.Serial(t)
	w.Repository(readme).Contract().Apply()
	key := client.ObjectKey{Namespace: fixture.OperatorNamespace, Name: "lanekeeper-webhook-tls"}
	var old corev1.Secret
	expect.NoError(t, w.Client.Get(t.Context(), key, &old))
	emptied := old.DeepCopy()
	emptied.Data = nil
	expect.NoError(t, w.Client.Update(t.Context(), emptied))

	var renewed corev1.Secret
	fixture.Eventually(t, "the API server to trust only the new authority", func() bool {
		var (
			mutating   admissionv1.MutatingWebhookConfiguration
			validating admissionv1.ValidatingWebhookConfiguration
		)
		expect.NoError(t, w.Client.Get(t.Context(), key, &renewed))
		expect.NoError(t, w.Client.Get(t.Context(), client.ObjectKey{Name: "lanekeeper"}, &mutating))
		expect.NoError(t, w.Client.Get(t.Context(), client.ObjectKey{Name: "lanekeeper"}, &validating))
		authority := renewed.Data["ca.crt"]
		return bytes.Equal(mutating.Webhooks[0].ClientConfig.CABundle, authority) && bytes.Equal(validating.Webhooks[0].ClientConfig.CABundle, authority)
	})
	if bytes.Equal(renewed.Data[corev1.TLSCertKey], old.Data[corev1.TLSCertKey]) || bytes.Contains(renewed.Data["ca.crt"], old.Data["ca.crt"]) {
		t.Fatal("the old certificate or its authority is still in the Secret")
	}

	// Admission fails closed, so a write goes through only once the webhook serves the new certificate.
	fixture.Eventually(t, "the webhook to answer", func() bool {
		_, err := w.Try("patch", "contract", "repo1", "--type=merge", `--patch={"spec": {"budget": {"attempts": 9}}}`)
		return err == nil
	})
}
