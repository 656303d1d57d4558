package agentcontext

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"

	ssl "github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Open verifies a DSSE envelope and returns the bundle in it. The caller compares its Lane.
func Open(envelope []byte, keys ...ed25519.PublicKey) (*Bundle, error) {
	var signed ssl.Envelope
	if err := json.Unmarshal(envelope, &signed); err != nil {
		return nil, fmt.Errorf("the context bundle is not a DSSE envelope: %w", err)
	}
	if signed.PayloadType != protocol.BundlePayloadType {
		return nil, fmt.Errorf("the envelope holds %.80q, not a context bundle", signed.PayloadType)
	}
	payload, _, err := dsse.Verify(&signed, keys)
	if err != nil {
		return nil, fmt.Errorf("the context bundle's %w", err)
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
