// Package proxy is a pod's way out, through the gateway: for the model, for the
// sandbox, for private registries and for git.
package proxy

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Network opens connections for one run.
type Network struct {
	gateway    gateway
	settings   protocol.Network
	registries []protocol.RegistryAccess
	refused    func(destination, why string)
	// secretPath and sharedDir are where the pod has its files.
	secretPath func(protocol.SecretKey) string
	sharedDir  string
}

// Connect asks the gateway for the installation's settings. Each connection that is
// refused afterwards goes to refused, from any goroutine, as two short printable lines.
func Connect(ctx context.Context, task protocol.Task, store *gatewayclient.Client, refused func(destination, why string)) (*Network, error) {
	settings, err := store.Network(ctx)
	if answer, ok := errors.AsType[*gatewayclient.StatusError](err); ok && answer.Code == http.StatusFailedDependency {
		return nil, &protocol.Problem{Obstacle: reason.NetworkSettingsInvalid, Message: answer.Message}
	} else if err != nil {
		return nil, fmt.Errorf("asking the gateway for the network settings: %w", err)
	}
	return New(task, settings, refused), nil
}

// New is Connect for a pod that has the settings.
func New(task protocol.Task, settings protocol.Network, refused func(destination, why string)) *Network {
	return &Network{
		gateway: gateway{
			address: task.Gateway.Address(protocol.GatewayPort), tls: task.Gateway.TLS(),
			lane: task.Lane, tokenFile: protocol.TokenFile, breaks: new(atomic.Int64),
			patience: 2 * time.Minute, // outlasts a restart of the gateway
		},
		settings: settings, registries: task.Registries, refused: refused,
		secretPath: protocol.SecretKey.Path, sharedDir: protocol.SharedDir,
	}
}

// ForgeTransport reaches the API of the repository's forge, and also trusts ca, which is PEM.
// Like git, it needs the gateway only to get through the upstream proxy.
func (n *Network) ForgeTransport(ca string) http.RoundTripper {
	transport := n.Transport(protocol.PurposeForge)
	transport.TLSClientConfig.RootCAs.AppendCertsFromPEM([]byte(ca))
	if !n.settings.TunnelForge {
		transport.DialContext = (&net.Dialer{Timeout: 30 * time.Second}).DialContext
	}
	return transport
}

// Transport reaches the hosts that the contract names for a purpose, and no others.
func (n *Network) Transport(purpose protocol.Purpose) *http.Transport {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	roots.AppendCertsFromPEM([]byte(n.settings.CA))
	return &http.Transport{
		DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
			return n.dial(ctx, purpose, address)
		},
		TLSClientConfig:     &tls.Config{RootCAs: roots},
		TLSHandshakeTimeout: 30 * time.Second,
		DisableCompression:  true, // the answer passes through as it was sent
		MaxIdleConns:        32,
		MaxIdleConnsPerHost: 32,
		IdleConnTimeout:     30 * time.Second,
	}
}

// obstacles has no reason for what the sandbox asks for: it gets a 403, and the run goes on.
var obstacles = map[protocol.Purpose]string{
	protocol.PurposeModel: reason.ModelUnreachable,
	protocol.PurposeGit:   reason.GitUnreachable,
	protocol.PurposeForge: reason.ForgeUnreachable,
}

// dial returns a *protocol.Problem if, and only if, the destination is refused.
func (n *Network) dial(ctx context.Context, purpose protocol.Purpose, address string) (net.Conn, error) {
	destination, err := egress.ParseDestination(address)
	if err != nil {
		return nil, n.refuse(purpose, address, fmt.Sprintf("%s cannot be in sandbox.egress: %v", text.Line(address, 260), err))
	}
	conn, err := n.gateway.open(ctx, purpose, destination)
	if answer, ok := errors.AsType[*tunnel.Answer](err); ok && answer.Header.Get(protocol.HeaderRefused) != "" {
		return nil, n.refuse(purpose, destination.String(), answer.Message)
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to %s through the gateway: %w", destination, err)
	}
	return conn, nil
}

func (n *Network) refuse(purpose protocol.Purpose, destination, why string) error {
	if n.refused != nil {
		n.refused(text.Line(destination, 260), why)
	}
	return &protocol.Problem{Obstacle: obstacles[purpose], Message: why}
}
