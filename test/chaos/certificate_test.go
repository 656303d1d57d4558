//go:build e2e

package chaos

import (
	"bytes"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// expireCertificate needs no undoing: that is the manager's job, which it tests.
func expireCertificate(tr *trial) {
	key := client.ObjectKey{Namespace: fixture.OperatorNamespace, Name: certs.WebhookSecret}
	var secret corev1.Secret
	var expired []byte
	tr.start(tr.names...)
	tr.at(steps[:3], tr.names[:1], func(string) {
		expect.NoError(tr.t, tr.Client.Get(tr.t.Context(), key, &secret))
		expired = tr.backdate(secret.Data)
		secret.Data[corev1.TLSCertKey] = expired
		expect.NoError(tr.t, tr.Client.Update(tr.t.Context(), &secret))
	})
	tr.until("a new certificate", func() bool {
		expect.NoError(tr.t, tr.Client.Get(tr.t.Context(), key, &secret))
		return !bytes.Equal(secret.Data[corev1.TLSCertKey], expired)
	})
	// Open connections outlive a certificate. A new manager makes the API server check this one.
	tr.killComponent("manager")
	tr.recover()
}

// backdate issues the same certificate again, as one that ended an hour ago.
func (tr *trial) backdate(data map[string][]byte) []byte {
	ca, err := tls.X509KeyPair(data["ca.crt"], data["ca.key"])
	expect.NoError(tr.t, err)
	pair, err := tls.X509KeyPair(data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey])
	expect.NoError(tr.t, err)
	leaf := pair.Leaf
	leaf.NotBefore, leaf.NotAfter = time.Now().Add(-48*time.Hour), time.Now().Add(-time.Hour)
	der, err := x509.CreateCertificate(rand.Reader, leaf, ca.Leaf, leaf.PublicKey, ca.PrivateKey)
	expect.NoError(tr.t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}
