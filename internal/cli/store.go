package cli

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
	// gatewayPatience covers a restart of the gateway without leaving a person to wonder.
	gatewayPatience = 5 * time.Second
)

// laneStore is a lane's artifacts, behind the API server's service proxy.
type laneStore struct {
	client artifacts.Client
	access v1alpha1.ArtifactAccess
}

func (ws *workspace) store(lane *v1alpha1.AgentLane, patience time.Duration) *laneStore {
	access := lane.Status.Artifacts
	proxy := ws.api.Get().AbsPath("/api/v1/namespaces", access.Namespace, "services", gatewayProxy, "proxy").URL()
	proxy.RawQuery = "" // --request-timeout adds one, and the HTTP client enforces it anyway
	return &laneStore{access: access, client: artifacts.Client{
		HTTP:    ws.api.Client,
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

// read holds an artifact in memory, so that nothing is printed before the digest has been verified.
func (s *laneStore) read(ctx context.Context, a v1alpha1.Artifact) ([]byte, error) {
	data, err := s.client.Read(ctx, protocol.Artifact{Name: a.Name, Digest: string(a.Digest)}, protocol.MaxArtifactSize)
	return data, s.advise(err)
}

func (s *laneStore) page(ctx context.Context, sequence int32, number int) (protocol.JournalPage, error) {
	page, err := s.client.JournalPage(ctx, sequence, number)
	return page, s.advise(err)
}

func (s *laneStore) advise(err error) error {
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
