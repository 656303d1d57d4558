package gateway

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// quota bounds what each run uploads. It remembers a run only while uploads
// are under way, and otherwise asks the store, so a restart forgives nothing.
type quota struct {
	blobs  *store.Store
	limits Limits

	mu   sync.Mutex
	runs map[store.Key]*usage
}

type usage struct {
	stored  map[store.Key]int64
	pending map[*claim]struct{}
}

type claim struct {
	key  store.Key
	size int64
}

func newQuota(blobs *store.Store, limits Limits) *quota {
	return &quota{blobs: blobs, limits: limits, runs: map[store.Key]*usage{}}
}

// spend calls put if the artifact's run has room for it, and holds that room meanwhile.
func (q *quota) spend(ctx context.Context, key store.Key, size int64, put func() error) error {
	c := &claim{key, size}
	if q.blobs.Shared() {
		return q.spendShared(ctx, c, put)
	}
	if err := q.reserve(ctx, c); err != nil {
		return err
	}
	stored := false
	defer func() { q.settle(c, stored) }()
	err := put()
	stored = err == nil
	return err
}

func (q *quota) reserve(ctx context.Context, c *claim) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	run := q.runs[c.key.Dir()]
	if run == nil {
		stored, err := q.blobs.Sizes(ctx, c.key.Dir())
		if err != nil {
			return err
		}
		run = &usage{stored: stored, pending: map[*claim]struct{}{}}
	}
	if err := q.admit(run, c); err != nil {
		return err
	}
	run.pending[c] = struct{}{}
	q.runs[c.key.Dir()] = run
	return nil
}

func (q *quota) admit(run *usage, c *claim) error {
	if count, bytes := run.with(c); count > q.limits.RunArtifacts || bytes > q.limits.RunBytes {
		return &refusal{http.StatusRequestEntityTooLarge,
			fmt.Sprintf("a run may store at most %d artifacts, of %d bytes together", q.limits.RunArtifacts, q.limits.RunBytes)}
	}
	return nil
}

func (q *quota) settle(c *claim, stored bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	run := q.runs[c.key.Dir()]
	if stored {
		run.stored[c.key] = c.size
	}
	delete(run.pending, c)
	if len(run.pending) == 0 {
		delete(q.runs, c.key.Dir())
	}
}

// with counts each name once, so that repeating an upload costs nothing.
func (u *usage) with(c *claim) (count int, bytes int64) {
	sizes := maps.Clone(u.stored)
	sizes[c.key] = max(sizes[c.key], c.size)
	for p := range u.pending {
		sizes[p.key] = max(sizes[p.key], p.size)
	}
	for _, size := range sizes {
		bytes += size
	}
	return len(sizes), bytes
}
