package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	runtimeclient "sigs.k8s.io/controller-runtime/pkg/client"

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
func (c *Client) Wait(ctx context.Context, lane *v1alpha1.AgentLane, goal view.Goal, progress func(*v1alpha1.AgentLane)) (*v1alpha1.AgentLane, view.Outcome, error) {
	told := ""
	lane, err := c.Follow(ctx, lane, func(lane *v1alpha1.AgentLane) (bool, error) {
		if lane.ResourceVersion != told {
			told = lane.ResourceVersion
			progress(lane)
		}
		return goal.Outcome(lane) != view.Underway, nil
	})
	if errors.Is(err, context.DeadlineExceeded) && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return lane, view.TimedOut, nil
	}
	return lane, goal.Outcome(lane), err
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

// poll lets a moment go by and reads a lane anew.
func (c *Client) poll(ctx context.Context, lane *v1alpha1.AgentLane) (*v1alpha1.AgentLane, error) {
	current, err := patiently(ctx, pollInterval, func() (*v1alpha1.AgentLane, error) { return c.again(ctx, lane) })
	if err == nil && current == nil {
		err = fmt.Errorf("lane %s was deleted", lane.Name)
	}
	return current, err
}

// PollAll lets a moment go by and reads lanes anew, in one request for those that a selector matches. One that was deleted is nil.
func (c *Client) PollAll(ctx context.Context, selector string, lanes []*v1alpha1.AgentLane) ([]*v1alpha1.AgentLane, error) {
	const perLane = 20 * time.Millisecond // a longer list is read less often
	return patiently(ctx, pollInterval+time.Duration(len(lanes))*perLane, func() ([]*v1alpha1.AgentLane, error) {
		listed, err := c.Lanes(ctx, selector)
		current := make([]*v1alpha1.AgentLane, len(lanes))
		for i := 0; i < len(lanes) && err == nil; i++ {
			if at := slices.IndexFunc(listed, func(l v1alpha1.AgentLane) bool { return l.UID == lanes[i].UID }); at >= 0 {
				current[i] = &listed[at]
			} else {
				current[i], err = c.again(ctx, lanes[i])
			}
		}
		return current, err
	})
}

// again gives nil for a lane that was deleted, even if another has its name.
func (c *Client) again(ctx context.Context, lane *v1alpha1.AgentLane) (*v1alpha1.AgentLane, error) {
	current, err := c.In(lane.Namespace).Lane(ctx, lane.Name)
	if err != nil || current.UID != lane.UID {
		return nil, runtimeclient.IgnoreNotFound(err)
	}
	return current, nil
}

// patiently reads after an interval. It outlasts a restart of the API server.
func patiently[T any](ctx context.Context, interval time.Duration, read func() (T, error)) (none T, _ error) {
	for deadline := time.Now().Add(OutagePatience); ; {
		select {
		case <-time.After(interval):
		case <-ctx.Done():
			return none, ctx.Err()
		}
		if value, err := read(); err == nil || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || time.Now().After(deadline) {
			return value, err
		}
	}
}
