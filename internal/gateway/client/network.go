package client

import (
	"context"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Network returns what the lane's pods may know of the installation's network settings.
func (c *Client) Network(ctx context.Context) (protocol.Network, error) {
	return decode[protocol.Network](c.fetch(ctx, c.Lane.NetworkPath()))
}
