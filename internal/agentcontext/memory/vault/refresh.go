package vault

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// refresh brings the index in line with the store, which another gateway may have changed.
// Blobs never change, so it reads only those that it has not seen.
func (w *Workspace) refresh(ctx context.Context) error {
	stored, err := w.files.blobs.Sizes(ctx, w.files.dir.Join("records"))
	if err != nil {
		return err
	}
	seen := w.parts
	w.parts = map[string][]string{}
	for key := range stored {
		id, part, _ := strings.Cut(key.Base(), ".")
		w.parts[id] = append(w.parts[id], part)
	}
	for id := range seen {
		if w.parts[id] == nil {
			w.index.Remove(id)
		}
	}
	for id, parts := range w.parts {
		if slices.Contains(parts, partForgotten) || !slices.Contains(parts, partRecord) {
			if err := w.erase(ctx, id); err != nil { // a process may have died half way
				return err
			}
		}
	}
	err = w.readUnseen(ctx, partRecord, seen, func(_ string, content []byte) error {
		var r memory.Record
		if err := json.Unmarshal(content, &r); err != nil {
			return err
		}
		w.index.Add(r)
		return nil
	})
	for model := range w.models {
		err = errors.Join(err, w.addVectors(ctx, model, seen))
	}
	return err
}

func (w *Workspace) addVectors(ctx context.Context, model string, seen map[string][]string) error {
	return w.readUnseen(ctx, vectorPart(model), seen, func(id string, content []byte) error {
		w.index.Embed(id, model, slices.Clone(content))
		return nil
	})
}

// readUnseen reads several blobs at once, since a bucket takes a while over each, and uses one at a time.
func (w *Workspace) readUnseen(ctx context.Context, part string, seen map[string][]string, use func(id string, content []byte) error) error {
	var using sync.Mutex
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(10)
	for id, parts := range w.parts {
		if !slices.Contains(parts, part) || slices.Contains(seen[id], part) {
			continue
		}
		reads.Go(func() error {
			content, err := w.files.get(ctx, w.key(id, part))
			switch {
			case errors.Is(err, store.ErrNotFound): // erased since it was listed
				return nil
			case errors.Is(err, errUnreadable): // which must not cost a workspace the rest
				w.log.Error(err, "Skipping a memory")
				return nil
			case err != nil:
				return err
			}
			using.Lock()
			defer using.Unlock()
			return use(id, content)
		})
	}
	return reads.Wait()
}
