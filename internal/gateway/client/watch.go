package client

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Watch says what the workspace's watcher is to look at, and returns what it has seen. Only the manager may.
func (c *Client) Watch(ctx context.Context, list protocol.WatchList) (protocol.WatchReport, error) {
	return decode[protocol.WatchReport](c.exchange(ctx, protocol.CallList, list))
}

// Glanced is the watcher's side of Watch.
func (c *Client) Glanced(ctx context.Context, glances protocol.Glances) (protocol.WatchOrders, error) {
	return decode[protocol.WatchOrders](c.exchange(ctx, protocol.CallGlances, glances))
}

func (c *Client) exchange(ctx context.Context, call string, message any) ([]byte, error) {
	body, err := json.Marshal(message)
	if err != nil {
		return nil, err
	}
	return c.call(ctx, http.MethodPost, c.Lane.WatchPath, call, body)
}
