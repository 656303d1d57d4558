package workspace

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/artifacts"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	// gatewayProxy is how the service proxy, and so RBAC, names the gateway's port.
	gatewayProxy = "https:" + protocol.GatewayService + ":https"
	// GatewayPatience covers a restart of the gateway without leaving a person to wonder.
	GatewayPatience = 5 * time.Second
)

// Store is a lane's artifacts, behind the API server's service proxy.
type Store struct {
	Client artifacts.Client
	access v1alpha1.ArtifactAccess
}

// Store reaches a lane's artifacts. It puts up with a gateway that is down for as long as patience.
func (c *Client) Store(lane *v1alpha1.AgentLane, patience time.Duration) *Store {
	access := lane.Status.Artifacts
	proxy := c.API.Get().AbsPath("/api/v1/namespaces", access.Namespace, "services", gatewayProxy, "proxy").URL()
	proxy.RawQuery = "" // --request-timeout adds one, and the HTTP client enforces it anyway
	return &Store{access: access, Client: artifacts.Client{
		HTTP:    c.API.Client,
		BaseURL: proxy.String(),
		Lane:    protocol.Lane{Namespace: lane.Namespace, Name: lane.Name},
		Authorize: func(r *http.Request) error {
			if access.Key == "" {
				return fmt.Errorf("lane %s has no status.artifacts yet: see whether the operator is running", lane.Name)
			}
			return artifacts.WithKey(access.Key)(r)
		},
		Patience: patience,
	}}
}

// Read holds an artifact in memory, so that nothing is shown before the digest has been verified.
func (s *Store) Read(ctx context.Context, a v1alpha1.Artifact) ([]byte, error) {
	data, err := s.Client.Read(ctx, protocol.Artifact{Name: a.Name, Digest: string(a.Digest)}, protocol.MaxArtifactSize)
	return data, s.Advise(err)
}

// Advise adds to an error of s.Client what to do about it.
func (s *Store) Advise(err error) error {
	if status, ok := errors.AsType[*artifacts.StatusError](err); ok {
		switch status.Code {
		case http.StatusForbidden:
			return fmt.Errorf("%w\nAsk for the verb get on services/proxy named %s in namespace %s", err, gatewayProxy, s.access.Namespace)
		case http.StatusServiceUnavailable:
			return fmt.Errorf("%w\nSee whether the gateway is running: kubectl get pods -n %s", err, s.access.Namespace)
		}
	}
	return err
}
