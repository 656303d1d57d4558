// Package certs issues, rotates and serves the TLS certificates of the webhook
// and the gateway. They live in Secrets that are read through the API, because
// the kubelet may take a minute to refresh a mounted one.
package certs

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	caLifetime   = 10 * 365 * 24 * time.Hour
	leafLifetime = 90 * 24 * time.Hour
	// skew backdates certificates, for clocks that run behind the issuer's.
	skew = time.Hour
	// settling is how long a new CA waits before it replaces a working leaf. A pod
	// keeps the bundle that it started with, and runs for a day at most.
	settling = 48 * time.Hour

	certificateBlock = "CERTIFICATE"
)

// material is what one Secret holds, all as PEM.
type material struct {
	// bundle starts with the CA that signs, followed by its predecessors.
	bundle, caKey []byte
	leaf, leafKey []byte
}

// renew replaces whatever is missing, damaged or due, and leaves the rest byte for byte.
func renew(m material, host string, now time.Time) (material, error) {
	m.bundle = unexpired(m.bundle, now)
	ca, err := tls.X509KeyPair(m.bundle, m.caKey)
	if err != nil || now.Before(ca.Leaf.NotBefore) || due(ca.Leaf, now) {
		var cert []byte
		if cert, m.caKey, err = issue(caTemplate(now), nil); err != nil {
			return material{}, fmt.Errorf("issuing a CA for %s: %w", host, err)
		}
		m.bundle = slices.Concat(cert, m.bundle)
		if ca, err = tls.X509KeyPair(m.bundle, m.caKey); err != nil {
			return material{}, err
		}
	}
	if m.needsLeaf(host, ca.Leaf, now) {
		if m.leaf, m.leafKey, err = issue(leafTemplate(host, now), &ca); err != nil {
			return material{}, fmt.Errorf("issuing a certificate for %s: %w", host, err)
		}
	}
	return m, nil
}

func (m material) needsLeaf(host string, ca *x509.Certificate, now time.Time) bool {
	pair, err := tls.X509KeyPair(m.leaf, m.leafKey)
	if err != nil {
		return true
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(m.bundle)
	if _, err := pair.Leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: roots, CurrentTime: now}); err != nil {
		return true
	}
	settled := now.After(ca.NotBefore.Add(skew + settling))
	return due(pair.Leaf, now) && (settled || pair.Leaf.NotAfter.Sub(now) < skew)
}

// due reports whether two thirds of a certificate's life are over.
func due(c *x509.Certificate, now time.Time) bool {
	return now.After(c.NotAfter.Add(-c.NotAfter.Sub(c.NotBefore) / 3))
}

// unexpired drops from a bundle all but the CAs that are still valid.
func unexpired(bundle []byte, now time.Time) []byte {
	var kept bytes.Buffer
	for block, rest := pem.Decode(bundle); block != nil; block, rest = pem.Decode(rest) {
		if c, err := x509.ParseCertificate(block.Bytes); err == nil && c.IsCA && now.Before(c.NotAfter) {
			kept.Write(encode(certificateBlock, c.Raw))
		}
	}
	return kept.Bytes()
}

func caTemplate(now time.Time) *x509.Certificate {
	return &x509.Certificate{
		Subject:               pkix.Name{CommonName: fmt.Sprintf("Lanekeeper CA %d", now.Unix())},
		NotBefore:             now.Add(-skew),
		NotAfter:              now.Add(caLifetime),
		KeyUsage:              x509.KeyUsageCertSign,
		IsCA:                  true,
		BasicConstraintsValid: true,
		MaxPathLenZero:        true,
	}
}

func leafTemplate(host string, now time.Time) *x509.Certificate {
	return &x509.Certificate{
		DNSNames:    []string{host},
		NotBefore:   now.Add(-skew),
		NotAfter:    now.Add(leafLifetime),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
}

// issue makes a key and its certificate, which signs itself if there is no ca.
func issue(template *x509.Certificate, ca *tls.Certificate) (certPEM, keyPEM []byte, err error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	if ca == nil {
		ca = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	certDER, err := x509.CreateCertificate(rand.Reader, template, ca.Leaf, key.Public(), ca.PrivateKey)
	if err != nil {
		return nil, nil, err
	}
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, nil, err
	}
	return encode(certificateBlock, certDER), encode("PRIVATE KEY", keyDER), nil
}

func encode(kind string, der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})
}

// The Secrets, in the operator's namespace. Each has a CA of its own, so the
// gateway, which talks to untrusted pods, cannot pose as the webhook.
const (
	WebhookSecret = "lanekeeper-webhook-tls"
	GatewaySecret = "lanekeeper-gateway-tls"
)

const (
	keyBundle = "ca.crt"
	keyCAKey  = "ca.key"
)

func materialOf(s *corev1.Secret) material {
	return material{
		bundle: s.Data[keyBundle], caKey: s.Data[keyCAKey],
		leaf: s.Data[corev1.TLSCertKey], leafKey: s.Data[corev1.TLSPrivateKeyKey],
	}
}

func (m material) data() map[string][]byte {
	return map[string][]byte{
		keyBundle: m.bundle, keyCAKey: m.caKey,
		corev1.TLSCertKey: m.leaf, corev1.TLSPrivateKeyKey: m.leafKey,
	}
}
