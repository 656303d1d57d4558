package artifacts

import (
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Sign returns a DSSE envelope around a context bundle. Only a prepare run may ask, and
// the payload must be a JSON object whose "lane" has the lane's namespace, name and uid.
func (c *Client) Sign(ctx context.Context, payload []byte) (envelope []byte, err error) {
	if envelope, err = c.call(ctx, http.MethodPost, c.Lane.CallPath, protocol.CallSign, payload); err != nil {
		return nil, fmt.Errorf("signing the context bundle: %w", err)
	}
	return envelope, nil
}

// PublicKey returns the key that verifies the installation's context bundles.
func (c *Client) PublicKey(ctx context.Context) (ed25519.PublicKey, error) {
	answer, err := c.call(ctx, http.MethodGet, c.Lane.CallPath, protocol.CallPublicKey, nil)
	if err != nil {
		return nil, fmt.Errorf("fetching the public key: %w", err)
	}
	if block, _ := pem.Decode(answer); block != nil {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		if key, ok := parsed.(ed25519.PublicKey); ok {
			return key, nil
		}
	}
	return nil, errors.New("the gateway's answer is not an Ed25519 public key in PEM")
}
