package certs

import corev1 "k8s.io/api/core/v1"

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
