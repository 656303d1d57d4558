package client

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"fmt"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Sign returns a DSSE envelope around a context bundle. Only a prepare run may ask, and
// the payload must be a JSON object whose "lane" has the lane's namespace, name and uid.
func (c *Client) Sign(ctx context.Context, payload []byte) ([]byte, error) {
	envelope, err := c.call(ctx, http.MethodPost, c.Lane.CallPath, protocol.CallSign, payload)
	return envelope, doing("signing the context bundle", err)
}

// PublicKeys returns the keys that verify what the installation has signed, newest first.
func (c *Client) PublicKeys(ctx context.Context) ([]ed25519.PublicKey, error) {
	answer, err := c.fetch(ctx, protocol.KeysPath)
	if err != nil {
		return nil, fmt.Errorf("fetching the public keys: %w", err)
	}
	keys, err := dsse.ParseKeys(answer)
	return keys, doing("reading the gateway's public keys", err)
}

// Audit answers a query. It works only through the API server, where a webhook authorises the caller.
func (c *Client) Audit(ctx context.Context, q protocol.AuditQuery) ([]byte, error) {
	if parsed, err := protocol.ParseQuery(q.Path()); err != nil || parsed != q {
		return nil, fmt.Errorf("%.200q is neither a lane's name nor a full commit ID", cmp.Or(q.Commit, q.Lane))
	}
	return c.fetch(ctx, q.Path())
}

func (c *Client) fetch(ctx context.Context, path string) ([]byte, error) {
	return c.call(ctx, http.MethodGet, func(name string) string { return "/" + name }, path[1:], nil)
}
