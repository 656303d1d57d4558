package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// gatewayProxy is how the service proxy, and so RBAC, names the gateway's port.
	gatewayProxy = "https:" + protocol.GatewayService + ":https"
	// GatewayPatience covers a restart of the gateway without leaving a person to wonder.
	GatewayPatience = 5 * time.Second
)

// Store is the gateway, behind the API server's service proxy, where a webhook authorises each request.
type Store struct {
	Client gatewayclient.Client
	// namespace is the operator's.
	namespace string
}

// Store reaches a lane's artifacts. It puts up with a gateway that is down for as long as patience.
func (c *Client) Store(lane *v1alpha1.AgentLane, patience time.Duration) *Store {
	s := c.gateway(lane.Status.Artifacts.Namespace, patience)
	s.Client.Lane = protocol.Lane{Namespace: lane.Namespace, Name: lane.Name, UID: string(lane.UID)}
	if s.namespace == "" {
		s.Client.Authorize = func(*http.Request) error {
			return fmt.Errorf("lane %s has no status.artifacts yet: see whether the operator is running", lane.Name)
		}
	}
	return s
}

// Memories lists what the workspace remembers, newest first. With a contract's
// name it takes the right to get that one, and without it the right to list them.
func (c *Client) Memories(ctx context.Context, access v1alpha1.MemoryAccess, contract string) ([]protocol.Recollection, error) {
	s := c.gateway(access.Namespace, GatewayPatience)
	all, err := s.Client.Memories(ctx, protocol.MemoryListing{Namespace: c.Namespace, Contract: contract})
	return all, s.Advise(err)
}

func (c *Client) gateway(operatorNamespace string, patience time.Duration) *Store {
	proxy := c.API.Get().AbsPath("/api/v1/namespaces", operatorNamespace, "services", gatewayProxy, "proxy").URL()
	proxy.RawQuery = "" // --request-timeout adds one, and the HTTP client enforces it anyway
	return &Store{namespace: operatorNamespace, Client: gatewayclient.Client{HTTP: c.API.Client, BaseURL: proxy.String(), Ticketed: true, Patience: patience}}
}

// Read holds an artifact in memory, so that nothing is shown before the digest has been verified.
func (s *Store) Read(ctx context.Context, a v1alpha1.Artifact) ([]byte, error) {
	data, err := s.Client.Read(ctx, a, protocol.MaxArtifactSize)
	return data, s.Advise(err)
}

// AdvisedError is an error and what to do about it.
type AdvisedError struct {
	Err    error
	Advice string
}

func (e AdvisedError) Error() string { return e.Err.Error() + "\n" + e.Advice }
func (e AdvisedError) Unwrap() error { return e.Err }

// Advise adds to an error of s.Client what to do about it.
func (s *Store) Advise(err error) error {
	if status, ok := errors.AsType[*gatewayclient.StatusError](err); ok {
		var answer apierrors.StatusError
		if json.Unmarshal([]byte(status.Body), &answer.ErrStatus) == nil && refusal.Of(&answer) != nil {
			return errors.New(text.Line(refusal.Of(&answer).Error(), 512))
		}
		switch status.Code {
		case http.StatusForbidden:
			return AdvisedError{err, "Ask for the verb get on services/proxy named " + gatewayProxy + " in namespace " + s.namespace}
		case http.StatusInternalServerError, http.StatusServiceUnavailable: // the first is also a webhook that does not answer
			return AdvisedError{err, "See whether the gateway and the manager are running: kubectl get pods -n " + s.namespace}
		}
	}
	return err
}

// Bundle reads a lane's context bundle, and verifies that it was signed for this lane.
func (s *Store) Bundle(ctx context.Context, lane *v1alpha1.AgentLane) (*agentcontext.Bundle, error) {
	if lane.Status.Context.Bundle == nil {
		return nil, fmt.Errorf("lane %s has no context bundle, because it runs no agent or is not prepared yet: `kubectl lane status %[1]s` shows where it stands", lane.Name)
	}
	envelope, err := s.Read(ctx, *lane.Status.Context.Bundle)
	if err != nil {
		return nil, err
	}
	keys, err := s.Keys(ctx)
	if err != nil {
		return nil, err
	}
	b, err := agentcontext.Open(envelope, keys...)
	if err != nil {
		return nil, err
	}
	if b.Lane != (agentcontext.Lane{Namespace: lane.Namespace, Name: lane.Name, UID: string(lane.UID)}) {
		return nil, fmt.Errorf("the bundle in the status of lane %s was signed for another lane: %s/%s with UID %s", lane.Name, b.Lane.Namespace, b.Lane.Name, b.Lane.UID)
	}
	return b, nil
}
