package vault

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/go-logr/logr"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// MaxRecords bounds a workspace. Past it, the oldest records give way.
const MaxRecords = 20_000

// A workspace's directory has records/ID.PART, and lanes/UID for each lane that was
// remembered. A part is one of these, or else the digest of a model whose vector it is.
const (
	partRecord    = "record"
	partForgotten = "forgotten"
)

// Workspace is the memory of one namespace.
type Workspace struct {
	files sealed
	log   logr.Logger
	index *memory.Index
	limit int
	// parts lists what is stored for each ID.
	parts map[string][]string
	// models are those whose vectors have been read.
	models map[string]bool
}

func load(ctx context.Context, files sealed, log logr.Logger) (*Workspace, error) {
	w := &Workspace{files: files, log: log, index: memory.NewIndex(), limit: MaxRecords, parts: map[string][]string{}, models: map[string]bool{}}
	return w, w.refresh(ctx)
}

// Records returns all records, newest first.
func (w *Workspace) Records() []memory.Record { return w.index.Records() }

// Remember stores the records of a lane, once.
func (w *Workspace) Remember(ctx context.Context, laneUID string, records []memory.Record) error {
	if done, err := w.Remembers(ctx, laneUID); done || err != nil {
		return err
	}
	for _, r := range records {
		if len(w.parts[r.ID]) > 0 { // stored or forgotten
			continue
		}
		content, err := json.Marshal(r)
		if err != nil {
			return err
		}
		if err := w.write(ctx, r.ID, partRecord, content); err != nil {
			return err
		}
		w.index.Add(r)
	}
	if w.index.Len() > w.limit {
		for _, oldest := range w.Records()[w.limit:] {
			if err := w.erase(ctx, oldest.ID); err != nil {
				return err
			}
		}
	}
	return w.files.put(ctx, w.files.dir.Join("lanes", laneUID), nil)
}

// Remembers reports whether a lane's records have been stored.
func (w *Workspace) Remembers(ctx context.Context, laneUID string) (bool, error) {
	return w.files.blobs.Has(ctx, w.files.dir.Join("lanes", laneUID))
}

// Forget deletes records and their vectors, and leaves an empty mark that keeps each from coming back.
func (w *Workspace) Forget(ctx context.Context, ids []string) error {
	for _, id := range ids {
		if !slices.Contains(w.parts[id], partRecord) {
			continue
		}
		if err := w.write(ctx, id, partForgotten, nil); err != nil {
			return err
		}
		if err := w.erase(ctx, id); err != nil {
			return err
		}
		w.log.Info("Forgot a memory", "directory", w.files.dir, "id", id)
	}
	return nil
}

// Search returns the records that bear on a query, best first.
func (w *Workspace) Search(ctx context.Context, query protocol.MemoryQuery, now time.Time) ([]memory.Record, error) {
	if len(query.Vector) > 0 && !w.models[query.Model] {
		if err := w.addVectors(context.WithoutCancel(ctx), query.Model, nil); err != nil {
			return nil, err
		}
		w.models[query.Model] = true
	}
	return w.index.Search(query, now), nil
}

// Unembedded returns the newest records that have no vector from the model.
func (w *Workspace) Unembedded(model string, limit int) []memory.Record {
	part := vectorPart(model)
	lacking := slices.DeleteFunc(w.Records(), func(r memory.Record) bool { return slices.Contains(w.parts[r.ID], part) })
	return lacking[:min(len(lacking), limit)]
}

// Embed stores vectors. It passes over a record that has one, or that is gone.
func (w *Workspace) Embed(ctx context.Context, model string, vectors map[string]memory.Vector) error {
	part := vectorPart(model)
	for id, v := range vectors {
		if !w.index.Has(id) || slices.Contains(w.parts[id], part) {
			continue
		}
		if err := w.write(ctx, id, part, v); err != nil {
			return err
		}
		w.index.Embed(id, model, v)
	}
	return nil
}

func vectorPart(model string) string { return digest.Hex(16, model) }

func (w *Workspace) key(id, part string) store.Key { return w.files.dir.Join("records", id+"."+part) }

func (w *Workspace) write(ctx context.Context, id, part string, content []byte) error {
	if err := w.files.put(ctx, w.key(id, part), content); err != nil {
		return err
	}
	w.parts[id] = append(w.parts[id], part)
	return nil
}

// erase deletes all of a record but the mark that it was forgotten.
func (w *Workspace) erase(ctx context.Context, id string) error {
	w.index.Remove(id)
	parts := w.parts[id]
	delete(w.parts, id)
	for _, part := range parts {
		if part == partForgotten {
			w.parts[id] = []string{part}
		} else if err := w.files.blobs.Delete(ctx, w.key(id, part)); err != nil {
			return err
		}
	}
	return nil
}

// Expire deletes the records of lanes that closed before a time, and their vectors.
func (w *Workspace) Expire(ctx context.Context, before time.Time) error {
	for _, r := range w.Records() {
		if !r.Closed.Before(before) {
			continue
		}
		if err := w.erase(ctx, r.ID); err != nil {
			return err
		}
	}
	return nil
}
