package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lanekeeper/lanekeeper/internal/gateway"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

type gatewayOptions struct {
	namespace, store      string
	https, canary, health string
	sweep                 sweepOptions
}

func newGatewayCommand() *cobra.Command {
	var o gatewayOptions
	cmd := &cobra.Command{
		Use:   "gateway",
		Short: "Serve the artifact store, and be the sandboxes' way out",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context()) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.namespace, "namespace", os.Getenv("POD_NAMESPACE"), "namespace that Lanekeeper is installed in (default $POD_NAMESPACE)")
	flags.StringVar(&o.store, "store", store.DefaultURL, "URL of the directory or the S3 bucket that holds the artifacts")
	flags.StringVar(&o.https, "https-address", fmt.Sprintf(":%d", protocol.GatewayPort), "address of the artifact API and of tunnels")
	flags.StringVar(&o.canary, "canary-address", fmt.Sprintf(":%d", protocol.CanaryPort), "address that sandboxed pods must fail to reach")
	flags.StringVar(&o.health, "health-address", ":8081", "address of /healthz and /readyz")
	o.sweep.addFlags(cmd)
	return cmd
}

func (o gatewayOptions) run(ctx context.Context) error {
	if o.namespace == "" {
		return errors.New("set --namespace or POD_NAMESPACE to the namespace that Lanekeeper is installed in")
	}
	cfg, err := config.GetConfig()
	if err != nil {
		return err
	}
	// A pod's every request costs two calls. The API server's priority and fairness sets the pace.
	cfg.QPS = -1
	cluster, err := newClient(cfg)
	if err != nil {
		return err
	}
	apiServer, err := addressesOf(ctx, cfg)
	if err != nil {
		return err
	}
	blobs, err := store.Open(ctx, o.store)
	if err != nil {
		return err
	}
	defer blobs.Close()

	logger := log.Log.WithName("gateway")
	api := gateway.Gateway{
		Cluster: cluster, Blobs: blobs, Namespace: o.namespace, Retention: o.sweep.keep.Memory, Log: logger,
		Limits: gateway.DefaultLimits, Tunnels: gateway.DefaultTunnelLimits, APIServer: apiServer, Resolver: net.DefaultResolver,
	}
	go o.sweep.run(ctx, api)
	server := &gateway.Server{
		Handler:      api.Handler(),
		Certificates: certs.NewSource(cluster, client.ObjectKey{Namespace: o.namespace, Name: certs.GatewaySecret}),
		Log:          logger,
	}
	var ports net.ListenConfig
	// The canary opens first, so that HTTPS is never reachable without it.
	if server.Canary, err = ports.Listen(ctx, "tcp", o.canary); err != nil {
		return err
	}
	if server.HTTPS, err = ports.Listen(ctx, "tcp", o.https); err != nil {
		return err
	}
	if server.Health, err = ports.Listen(ctx, "tcp", o.health); err != nil {
		return err
	}
	return server.Run(log.IntoContext(ctx, logger))
}

func addressesOf(ctx context.Context, cfg *rest.Config) ([]netip.Addr, error) {
	server, _, err := rest.DefaultServerUrlFor(cfg)
	if err != nil {
		return nil, err
	}
	return net.DefaultResolver.LookupNetIP(ctx, "ip", server.Hostname())
}
