package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Copy has the gateway copy what the lane's record will need. Only the manager may.
func (c *Client) Copy(ctx context.Context) error {
	if _, err := c.call(ctx, http.MethodPost, c.Lane.SealingPath, protocol.CallCopy, nil); err != nil {
		return fmt.Errorf("copying the lane for its record: %w", err)
	}
	return nil
}

// Seal has the gateway store the record of a lane that has closed or is gone. Only
// the manager may, and a repeat gives the same receipt.
func (c *Client) Seal(ctx context.Context) (receipt protocol.Receipt, err error) {
	answer, err := c.call(ctx, http.MethodPost, c.Lane.SealingPath, protocol.CallSeal, nil)
	if err == nil {
		err = json.Unmarshal(answer, &receipt)
	}
	if err != nil {
		return receipt, fmt.Errorf("sealing the lane: %w", err)
	}
	return receipt, nil
}
