package client

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/retry"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// Override edits the overrides of a held lane whose spec is as it was seen. Doing it twice does nothing more.
func (c *Client) Override(ctx context.Context, seen Seen, edit func(*v1alpha1.Overrides)) error {
	return c.adjust(ctx, seen, func(lane *v1alpha1.AgentLane) error {
		edit(&lane.Spec.Context.Overrides)
		return nil
	})
}

// Release lets a held lane go, if it is as it was seen and has that bundle. Doing it twice does nothing more.
func (c *Client) Release(ctx context.Context, seen Seen, bundle v1alpha1.Digest) error {
	return c.adjust(ctx, seen, func(lane *v1alpha1.AgentLane) error {
		if view.Held(lane) && (!view.ContextReady(lane) || lane.Status.Context.Bundle.Digest != bundle) {
			return fmt.Errorf("%w: its context is no longer the one that you read", ErrMovedOn)
		}
		lane.Spec.Suspend = false
		return nil
	})
}

func (c *Client) adjust(ctx context.Context, seen Seen, edit func(*v1alpha1.AgentLane) error) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		lane, err := c.Lane(ctx, seen.Name)
		if err != nil {
			return err
		}
		edited := lane.DeepCopy()
		switch err := edit(edited); {
		case lane.UID != seen.UID:
			return fmt.Errorf("%w: %s was deleted, and another has its name", ErrMovedOn, seen.Name)
		case err != nil, equality.Semantic.DeepEqual(lane.Spec, edited.Spec):
			return err
		case !view.Held(lane):
			return fmt.Errorf("%w: it is no longer held before its first attempt", ErrMovedOn)
		case lane.Generation != seen.Generation:
			return fmt.Errorf("%w: its spec has changed", ErrMovedOn)
		}
		_, _, err = c.patch(ctx, lane, edited, false)
		return err
	})
}
