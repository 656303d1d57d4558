package bundle

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Open verifies a DSSE envelope and returns the bundle in it. The caller compares its Lane.
func Open(envelope []byte, key ed25519.PublicKey) (*Bundle, error) {
	if len(key) != ed25519.PublicKeySize {
		return nil, errors.New("the key to verify the context bundle with is not an Ed25519 public key")
	}
	var signed dsse.Envelope
	if err := json.Unmarshal(envelope, &signed); err != nil {
		return nil, fmt.Errorf("the context bundle is not a DSSE envelope: %w", err)
	}
	if signed.PayloadType != protocol.BundlePayloadType {
		return nil, fmt.Errorf("the envelope holds %.80q, not a context bundle", signed.PayloadType)
	}
	envelopes, err := dsse.NewEnvelopeVerifier(verifier{key})
	if err != nil {
		return nil, err
	}
	_, payload, err := envelopes.VerifyAndDecode(context.Background(), &signed)
	if err != nil {
		return nil, fmt.Errorf("the context bundle's signature does not verify, so it was altered or signed with another key: %w", err)
	}
	var b Bundle
	// A field of another version may have another type, and the version is then the better thing to report.
	err = json.Unmarshal(payload, &b)
	switch {
	case b.Version != Version && (err == nil || b.Version != 0):
		return nil, fmt.Errorf("the context bundle has version %d and this program reads version %d: use the release that built it", b.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("reading the context bundle: %w", err)
	}
	return &b, nil
}

type verifier struct{ key ed25519.PublicKey }

func (v verifier) Verify(_ context.Context, data, signature []byte) error {
	if !ed25519.Verify(v.key, data, signature) {
		return errors.New("wrong signature")
	}
	return nil
}

func (v verifier) KeyID() (string, error) { return dsse.SHA256KeyID(v.key) }

func (v verifier) Public() crypto.PublicKey { return v.key }
