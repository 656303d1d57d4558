package vault

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// version is the first byte of every blob, and stands for its cipher and its content's format.
const version = 1

var errUnreadable = errors.New("it is damaged, or from a later release")

// sealed is a directory of the store whose blobs are encrypted with one workspace's key.
type sealed struct {
	blobs *store.Store
	dir   store.Key
	aead  cipher.AEAD
}

// newSealed derives the directory along with the key, so another key finds an empty one.
func newSealed(blobs *store.Store, o Owner) (sealed, error) {
	const keySize, generationSize = 32, 16
	derived, err := hkdf.Key(sha256.New, o.Master, nil, "lanekeeper memory v1/"+o.Namespace+"/"+o.UID, keySize+generationSize)
	if err != nil {
		return sealed{}, err
	}
	block, err := aes.NewCipher(derived[:keySize])
	if err != nil {
		return sealed{}, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return sealed{blobs, store.MemoryKey(o.Namespace, hex.EncodeToString(derived[keySize:])), aead}, err
}

// put binds the content to its name, and keeps what is there already.
func (s sealed) put(ctx context.Context, key store.Key, content []byte) error {
	return s.blobs.Keep(ctx, key, s.aead.Seal([]byte{version}, nil, content, []byte(key)))
}

func (s sealed) get(ctx context.Context, key store.Key) ([]byte, error) {
	data, err := s.blobs.Read(ctx, key)
	if err != nil {
		return nil, err
	}
	if len(data) > 0 && data[0] == version {
		if content, err := s.aead.Open(nil, nil, data[1:], []byte(key)); err == nil {
			return content, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", key, errUnreadable)
}
