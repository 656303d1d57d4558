package client

import (
	"context"
	"encoding/json"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Network returns what the lane's pods may know of the installation's network settings.
func (c *Client) Network(ctx context.Context) (settings protocol.Network, err error) {
	answer, err := c.fetch(ctx, c.Lane.NetworkPath())
	if err == nil {
		err = json.Unmarshal(answer, &settings)
	}
	return settings, err
}
