package gateway

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// noteRenewal is how often a note that stays the same is written again, to show that its writer lives.
const noteRenewal = 30 * time.Second

// note is a value that one caller keeps in the store, where every gateway finds it. Blobs are
// written once, so it is missing for a moment whenever it changes. Its readers ask again.
type note[T any] struct {
	blobs *store.Store
	key   store.Key
}

type dated[T any] struct {
	Written time.Time `json:"written"`
	Value   T         `json:"value"`
}

// read returns the zero value for a note that is missing, damaged or abandoned.
func (n note[T]) read(ctx context.Context) (dated[T], error) {
	data, err := n.blobs.Read(ctx, n.key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return dated[T]{}, err
	}
	var found dated[T]
	if usable := json.Unmarshal(data, &found) == nil && time.Since(found.Written) < store.WatchLife; !usable {
		found = dated[T]{}
	}
	return found, nil
}

func (n note[T]) write(ctx context.Context, value T) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	old, err := note[json.RawMessage](n).read(ctx)
	// Another gateway's clock may be ahead.
	if err != nil || bytes.Equal(old.Value, encoded) && time.Since(old.Written).Abs() < noteRenewal {
		return err
	}
	data, err := json.Marshal(dated[json.RawMessage]{time.Now(), encoded})
	if err == nil {
		err = n.remove(ctx)
	}
	if err != nil {
		return err
	}
	return n.blobs.Keep(ctx, n.key, data)
}

func (n note[T]) remove(ctx context.Context) error { return n.blobs.Delete(ctx, n.key) }
