package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	authenticationv1 "k8s.io/api/authentication/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/lanekeeper/lanekeeper/controllers"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/webhooks"
)

// +kubebuilder:rbac:groups=coordination.k8s.io,namespace=lanekeeper-system,resources=leases,verbs=create
// +kubebuilder:rbac:groups=coordination.k8s.io,namespace=lanekeeper-system,resources=leases,resourceNames=lanekeeper-manager,verbs=get;update
// +kubebuilder:rbac:groups="",namespace=lanekeeper-system,resources=events,verbs=create;patch

func newManagerCommand() *cobra.Command {
	var opts controllers.Options
	var host string
	cmd := &cobra.Command{
		Use:   "manager",
		Short: "Run the controllers and the admission webhooks",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return runManager(cmd.Context(), host, opts) },
	}
	cmd.Flags().StringVar(&host, "bind-address", "", "the IP address for webhooks, metrics and probes (default: all)")
	cmd.Flags().StringVar(&opts.Namespace, "namespace", os.Getenv("POD_NAMESPACE"), "the operator's own namespace")
	cmd.Flags().StringVar(&opts.RunnerImage, "runner-image", os.Getenv("RUNNER_IMAGE"), "the image of the trusted containers in a lane's pods")
	cmd.Flags().DurationVar(&opts.SealDeadline, "seal-deadline", controllers.DefaultSealDeadline, "how long a deleted lane is held for its audit record")
	cmd.Flags().Var((*period)(&opts.LaneRetention), "lane-retention", "how long a lane is kept after it has ended (default for ever)")
	return cmd
}

func runManager(ctx context.Context, host string, opts controllers.Options) error {
	if opts.Namespace == "" || opts.RunnerImage == "" {
		return errors.New("set --namespace and --runner-image")
	}
	if opts.SealDeadline <= 0 {
		return errors.New("--seal-deadline must be positive, as in 10m")
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40) // the heap is mostly caches, which the default would let garbage double
	}
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	cacheOptions, err := controllers.CacheOptions(opts.Namespace)
	if err != nil {
		return err
	}
	live, err := newClient(config)
	if err != nil {
		return err
	}

	rotator := &certs.Rotator{Client: live, Namespace: opts.Namespace}
	webhookCert := certs.NewSource(live, client.ObjectKey{Namespace: opts.Namespace, Name: certs.WebhookSecret})
	gatewayCert := certs.NewSource(live, client.ObjectKey{Namespace: opts.Namespace, Name: certs.GatewaySecret})
	if err := errors.Join(rotator.Ensure(ctx), webhookCert.Load(ctx), gatewayCert.Load(ctx)); err != nil {
		return fmt.Errorf("issuing certificates: %w", err)
	}
	opts.Gateway = &controllers.Gateway{Reader: live, Namespace: opts.Namespace, CA: gatewayCert.CA}

	var self authenticationv1.SelfSubjectReview
	if err := live.Create(ctx, &self); err != nil {
		return fmt.Errorf("asking who the manager is: %w", err)
	}

	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Scheme:                        live.Scheme(),
		Cache:                         cacheOptions,
		HealthProbeBindAddress:        net.JoinHostPort(host, "8081"),
		Metrics:                       metricsserver.Options{BindAddress: net.JoinHostPort(host, "8080")},
		LeaderElection:                true,
		LeaderElectionID:              "lanekeeper-manager",
		LeaderElectionNamespace:       opts.Namespace,
		LeaderElectionReleaseOnCancel: true,
		WebhookServer: webhook.NewServer(webhook.Options{
			Host:    host,
			TLSOpts: []func(*tls.Config){func(c *tls.Config) { c.GetCertificate = webhookCert.GetCertificate }},
		}),
	})
	if err != nil {
		return err
	}
	if opts.Metrics, err = controllers.ServeMetrics(mgr); err != nil {
		return err
	}
	if err := errors.Join(
		mgr.Add(rotator), mgr.Add(webhookCert), mgr.Add(gatewayCert),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		mgr.AddReadyzCheck("webhooks", mgr.GetWebhookServer().StartedChecker()),
		webhooks.Setup(mgr, webhooks.Options{OperatorNamespace: opts.Namespace, ControllerUser: self.Status.UserInfo.Username, Metrics: opts.Metrics}),
		controllers.Setup(ctx, mgr, opts),
	); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
