package certs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// +kubebuilder:rbac:groups="",namespace=lanekeeper-system,resources=secrets,resourceNames=lanekeeper-webhook-tls;lanekeeper-gateway-tls;lanekeeper-keys,verbs=get;update
// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=mutatingwebhookconfigurations;validatingwebhookconfigurations,resourceNames=lanekeeper,verbs=get;patch

const (
	webhookService       = "lanekeeper-webhook"
	webhookConfiguration = "lanekeeper"
	renewInterval        = 30 * time.Second
)

// Rotator keeps both Secrets valid, and the API server trusting the webhook.
type Rotator struct {
	// Client must not be cached: the manager may get these objects, but not watch them.
	Client    client.Client
	Namespace string
}

// Ensure renews what is due and writes only what changed. Replicas may run it
// together: every write is conditional, and the loser adopts the winner's.
func (r Rotator) Ensure(ctx context.Context) error {
	return errors.Join(
		persist(func() error {
			_, err := r.renewSecret(ctx, GatewaySecret, protocol.GatewayService)
			return err
		}),
		persist(func() error { return FillKeys(ctx, r.Client, r.Namespace) }),
		persist(func() error { return r.inject(ctx, &admissionv1.MutatingWebhookConfiguration{}) }),
		persist(func() error { return r.inject(ctx, &admissionv1.ValidatingWebhookConfiguration{}) }),
	)
}

// Start repeats Ensure until ctx ends.
func (r Rotator) Start(ctx context.Context) error {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := r.Ensure(ctx); err != nil && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Could not renew the certificates")
		}
	}, renewInterval)
	return nil
}

// NeedLeaderElection is false because every replica serves the webhook.
func (Rotator) NeedLeaderElection() bool { return false }

// persist outlasts a lost race, and an installation that has started the manager
// but not yet created the webhook configurations.
func persist(step func() error) error {
	backoff := wait.Backoff{Steps: 8, Duration: 25 * time.Millisecond, Factor: 2, Jitter: 0.2}
	return retry.OnError(backoff, func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsNotFound(err) }, step)
}

func (r Rotator) renewSecret(ctx context.Context, name, service string) (material, error) {
	var secret corev1.Secret
	if err := r.Client.Get(ctx, client.ObjectKey{Namespace: r.Namespace, Name: name}, &secret); err != nil {
		return material{}, fmt.Errorf("reading Secret %s, which the installation creates: %w", name, err)
	}
	m, err := renew(materialOf(&secret), service+"."+r.Namespace+".svc", time.Now())
	if err != nil || maps.EqualFunc(secret.Data, m.data(), bytes.Equal) {
		return m, err
	}
	secret.Data = m.data()
	if err := r.Client.Update(ctx, &secret); err != nil {
		return material{}, fmt.Errorf("writing Secret %s: %w", name, err)
	}
	log.FromContext(ctx).Info("Renewed certificates", "secret", name)
	return m, nil
}

// inject reads the configuration before the Secret, so that a replica with an
// outdated bundle cannot overwrite a newer one.
func (r Rotator) inject(ctx context.Context, configuration client.Object) error {
	if err := r.Client.Get(ctx, client.ObjectKey{Name: webhookConfiguration}, configuration); err != nil {
		return fmt.Errorf("reading a webhook configuration, which the installation creates: %w", err)
	}
	m, err := r.renewSecret(ctx, WebhookSecret, webhookService)
	if err != nil {
		return err
	}
	patch := client.StrategicMergeFrom(configuration.DeepCopyObject().(client.Object), client.MergeFromWithOptimisticLock{})
	changed := false
	for _, c := range clientConfigs(configuration) {
		changed = changed || !bytes.Equal(c.CABundle, m.bundle)
		c.CABundle = m.bundle
	}
	if !changed {
		return nil
	}
	if err := r.Client.Patch(ctx, configuration, patch); err != nil {
		return fmt.Errorf("writing the webhook's caBundle: %w", err)
	}
	return nil
}

func clientConfigs(configuration client.Object) []*admissionv1.WebhookClientConfig {
	var configs []*admissionv1.WebhookClientConfig
	switch c := configuration.(type) {
	case *admissionv1.MutatingWebhookConfiguration:
		for i := range c.Webhooks {
			configs = append(configs, &c.Webhooks[i].ClientConfig)
		}
	case *admissionv1.ValidatingWebhookConfiguration:
		for i := range c.Webhooks {
			configs = append(configs, &c.Webhooks[i].ClientConfig)
		}
	}
	return configs
}
