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
// deadline of ctx gives TimedOut, not an error. progress gets
// the lane as given, and then each new version that is seen.
func (c *Client) Wait(ctx context.Context, lane *v1alpha1.AgentLane, progress func(*v1alpha1.AgentLane)) (*v1alpha1.AgentLane, view.Outcome, error) {
	told := ""
	lane, err := c.Follow(ctx, lane, func(lane *v1alpha1.AgentLane) (bool, error) {
		if lane.ResourceVersion != told {
			told = lane.ResourceVersion
			progress(lane)
		}
		return view.OutcomeOf(lane) != view.Underway, nil
	})
	if errors.Is(err, context.DeadlineExceeded) && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return lane, view.TimedOut, nil
	}
	return lane, view.OutcomeOf(lane), err
}

// Follow shows see the lane as given and then each later reading, until see is done or
// there is an error. Either way it returns the lane as last seen.
func (c *Client) Follow(ctx context.Context, lane *v1alpha1.AgentLane, see func(*v1alpha1.AgentLane) (done bool, err error)) (*v1alpha1.AgentLane, error) {
	for {
		if done, err := see(lane); done || err != nil {
			return lane, err
		}
		next, err := c.poll(ctx, lane)
		if err != nil {
			return lane, err
		}
		lane = next
	}
}

// poll lets a moment go by and reads a lane anew. It outlasts a restart of the API server.
func (c *Client) poll(ctx context.Context, lane *v1alpha1.AgentLane) (*v1alpha1.AgentLane, error) {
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
