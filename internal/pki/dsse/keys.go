package dsse

import (
	"bytes"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const pemType = "PUBLIC KEY"

// EncodeKeys writes public keys in PEM.
func EncodeKeys(keys []ed25519.PublicKey) ([]byte, error) {
	var out []byte
	for _, key := range keys {
		der, err := x509.MarshalPKIXPublicKey(key)
		if err != nil {
			return nil, err
		}
		out = append(out, pem.EncodeToMemory(&pem.Block{Type: pemType, Bytes: der})...)
	}
	return out, nil
}

// ParseKeys reads one or more public keys in PEM. Text between them is ignored.
func ParseKeys(data []byte) ([]ed25519.PublicKey, error) {
	data = []byte(text.DropBOMs(string(data)))
	var keys []ed25519.PublicKey
	for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		key, ok := parsed.(ed25519.PublicKey)
		if !ok {
			return nil, fmt.Errorf("PEM block %d is not an Ed25519 public key", len(keys)+1)
		}
		keys = append(keys, key)
	}
	switch {
	case len(keys) != bytes.Count(data, []byte("-----BEGIN ")): // pem.Decode skips what it cannot read
		return nil, errors.New("a PEM block is damaged or indented")
	case len(keys) == 0:
		return nil, errors.New("there is no " + pemType + " block in PEM, encoded as UTF-8")
	}
	return keys, nil
}
