package client

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = 2 * time.Second
)

// retry counts its patience from the first failure, so that a transfer which
// took longer than that before it broke is still repeated.
func (c *Client) retry(ctx context.Context, try func() error) error {
	err := try()
	deadline := time.Now().Add(c.Patience)
	for pause := firstPause; transient(err); pause = min(2*pause, longestPause) {
		left := time.Until(deadline)
		if left <= 0 {
			break
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w, after: %w", ctx.Err(), err)
		case <-time.After(min(left, pause/2+rand.N(pause/2))):
		}
		err = try()
	}
	return err
}
