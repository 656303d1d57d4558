package client

import (
	"context"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Copy has the gateway copy what the lane's record will need. Only the manager may.
func (c *Client) Copy(ctx context.Context) error {
	_, err := c.call(ctx, http.MethodPost, c.Lane.SealingPath, protocol.CallCopy, nil)
	return doing("copying the lane for its record", err)
}

// Seal has the gateway store the record of a lane that has closed or is gone. Only
// the manager may, and a repeat gives the same receipt.
func (c *Client) Seal(ctx context.Context) (protocol.Receipt, error) {
	receipt, err := decode[protocol.Receipt](c.call(ctx, http.MethodPost, c.Lane.SealingPath, protocol.CallSeal, nil))
	return receipt, doing("sealing the lane", err)
}
