package client

import (
	"context"
	"fmt"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
)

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
