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
