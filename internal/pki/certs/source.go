package certs

import (
	"context"
	"crypto/tls"
	"fmt"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

const (
	reloadInterval = 10 * time.Second
	loadInterval   = 250 * time.Millisecond
	loadTimeout    = time.Minute
)

// Source follows the certificate in one of the Rotator's Secrets.
type Source struct {
	reader  client.Reader
	key     client.ObjectKey
	current atomic.Pointer[loaded]
}

type loaded struct {
	certificate tls.Certificate
	bundle      []byte
}

// NewSource returns a Source that is empty until Load. The reader must not be cached.
func NewSource(reader client.Reader, key client.ObjectKey) *Source {
	return &Source{reader: reader, key: key}
}

// Load reads the Secret. It waits up to a minute for a usable one, since on a new
// installation the gateway may start before the manager has filled it.
func (s *Source) Load(ctx context.Context) (err error) {
	_ = wait.PollUntilContextTimeout(ctx, loadInterval, loadTimeout, true, func(ctx context.Context) (bool, error) {
		// A read that the deadline cut short says less than the one before it.
		if next := s.reload(ctx); err == nil || next == nil || ctx.Err() == nil {
			err = next
		}
		return err == nil, nil
	})
	return err
}

// Start reloads the Secret until ctx ends. After a failure the last good
// certificate stays in use.
func (s *Source) Start(ctx context.Context) error {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := s.reload(ctx); err != nil && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Could not reload the certificate")
		}
	}, reloadInterval)
	return nil
}

// NeedLeaderElection is false because every replica serves TLS.
func (*Source) NeedLeaderElection() bool { return false }

// GetCertificate is for the field of that name in tls.Config.
func (s *Source) GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if l := s.current.Load(); l != nil {
		return &l.certificate, nil
	}
	return nil, fmt.Errorf("no certificate has been loaded from Secret %s yet", s.key)
}

// CA returns, as PEM, the authorities that clients must trust. It is nil before Load.
func (s *Source) CA() []byte {
	if l := s.current.Load(); l != nil {
		return l.bundle
	}
	return nil
}

func (s *Source) reload(ctx context.Context) error {
	var secret corev1.Secret
	if err := s.reader.Get(ctx, s.key, &secret); err != nil {
		return fmt.Errorf("reading Secret %s: %w", s.key, err)
	}
	m := materialOf(&secret)
	certificate, err := tls.X509KeyPair(m.leaf, m.leafKey)
	if err != nil {
		return fmt.Errorf("no usable certificate in Secret %s; check that the manager, which issues it, is running: %w", s.key, err)
	}
	s.current.Store(&loaded{certificate: certificate, bundle: m.bundle})
	return nil
}
