package certs

import (
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"fmt"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Shared follows a secret that only the manager and the gateway know. It is derived from the
// key of the gateway's CA and not from the master key, which is in every backup and can never
// be replaced. The zero value is ready for use.
type Shared struct {
	last atomic.Pointer[sharedSecret]
}

type sharedSecret struct {
	value []byte
	read  time.Time
}

// Get asks the API server only as often as a Source does. The reader must not be cached.
func (s *Shared) Get(ctx context.Context, reader client.Reader, namespace string) ([]byte, error) {
	if last := s.last.Load(); last != nil && time.Since(last.read) < reloadInterval {
		return last.value, nil
	}
	var secret corev1.Secret
	name := client.ObjectKey{Namespace: namespace, Name: GatewaySecret}
	if err := reader.Get(ctx, name, &secret); err != nil {
		return nil, fmt.Errorf("reading Secret %s: %w", name, err)
	}
	if len(secret.Data[keyCAKey]) == 0 {
		return nil, fmt.Errorf("the Secret %s has no %s: check that the manager, which issues it, is running", name, keyCAKey)
	}
	value, err := hkdf.Key(sha256.New, secret.Data[keyCAKey], nil, "lanekeeper.dev/shared/v1", sha256.Size)
	if err != nil {
		return nil, err
	}
	s.last.Store(&sharedSecret{value, time.Now()})
	return value, nil
}
