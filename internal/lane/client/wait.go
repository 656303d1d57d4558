package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

const (
	pollInterval = 500 * time.Millisecond
	// OutagePatience is for how long one who waits anyway puts up with a server being down.
	OutagePatience = time.Minute
)

// Wait follows a lane until it has an outcome, and returns it as last seen. The
// deadline of ctx gives TimedOut, not an error. Unless it is nil, progress gets
// the lane as given, and then each new version that is seen.
func (c *Client) Wait(ctx context.Context, lane *v1alpha1.AgentLane, progress func(*v1alpha1.AgentLane)) (*v1alpha1.AgentLane, view.Outcome, error) {
	for told := ""; ; {
		if progress != nil && lane.ResourceVersion != told {
			told = lane.ResourceVersion
			progress(lane)
		}
		if outcome := view.OutcomeOf(lane); outcome != view.Underway {
			return lane, outcome, nil
		}
		switch next, err := c.Poll(ctx, lane); {
		case err == nil:
			lane = next
		case errors.Is(err, context.DeadlineExceeded) && errors.Is(ctx.Err(), context.DeadlineExceeded):
			return lane, view.TimedOut, nil
		default:
			return lane, view.Underway, err
		}
	}
}

// Poll lets a moment go by and reads a lane anew. It outlasts a restart of the API server.
func (c *Client) Poll(ctx context.Context, lane *v1alpha1.AgentLane) (*v1alpha1.AgentLane, error) {
	for deadline := time.Now().Add(OutagePatience); ; {
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		switch current, err := c.In(lane.Namespace).Lane(ctx, lane.Name); {
		case apierrors.IsNotFound(err), err == nil && current.UID != lane.UID:
			return nil, fmt.Errorf("lane %s was deleted", lane.Name)
		case err == nil:
			return current, nil
		case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err), time.Now().After(deadline):
			return nil, err
		}
	}
}
