// Package dsse puts payloads into DSSE envelopes with the installation's
// Ed25519 key. The payload's type is signed too, so a signature for one purpose
// is worth nothing for another.
package dsse

import (
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"fmt"

	ssl "github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// ErrSignature means that no key verifies an envelope.
var ErrSignature = errors.New("signature does not verify, so it was altered or signed with another key")

// Sign returns an envelope around a payload.
func Sign(payloadType string, payload []byte, key ed25519.PrivateKey) (*ssl.Envelope, error) {
	id, err := ssl.SHA256KeyID(key.Public())
	if err != nil {
		return nil, err
	}
	signature := ed25519.Sign(key, ssl.PAE(payloadType, payload))
	return &ssl.Envelope{
		PayloadType: payloadType,
		Payload:     base64.StdEncoding.EncodeToString(payload),
		Signatures:  []ssl.Signature{{KeyID: id, Sig: base64.StdEncoding.EncodeToString(signature)}},
	}, nil
}

// Verify returns the payload, and the ID of the key that signed it. The caller compares the payload's type.
func Verify(envelope *ssl.Envelope, keys []ed25519.PublicKey) (payload []byte, keyID string, err error) {
	if payload, err = decode(envelope.Payload); err != nil {
		return nil, "", ErrSignature
	}
	signed := ssl.PAE(envelope.PayloadType, payload)
	for _, key := range keys {
		id, err := ssl.SHA256KeyID(key)
		if err != nil {
			return nil, "", fmt.Errorf("key is not an Ed25519 public key: %w", err)
		}
		for _, s := range envelope.Signatures {
			signature, err := decode(s.Sig)
			if err == nil && (s.KeyID == "" || s.KeyID == id) && ed25519.Verify(key, signed, signature) {
				return payload, id, nil
			}
		}
	}
	return nil, "", ErrSignature
}

// decode takes either alphabet, as DSSE demands. Unlike the library it is strict
// about the last digit's spare bits, which could otherwise be changed unnoticed.
func decode(s string) ([]byte, error) {
	if data, err := base64.StdEncoding.Strict().DecodeString(s); err == nil {
		return data, nil
	}
	return base64.URLEncoding.Strict().DecodeString(s)
}
