package gateway

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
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
	pending []*claim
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
		run = &usage{stored: stored}
	}
	if err := q.admit(run.stored, append([]*claim{c}, run.pending...)); err != nil {
		return err
	}
	run.pending = append(run.pending, c)
	q.runs[c.key.Dir()] = run
	return nil
}

// admit counts each name once, so that repeating an upload costs nothing.
func (q *quota) admit(stored map[store.Key]int64, claims []*claim) error {
	sizes, total := maps.Clone(stored), int64(0)
	for _, c := range claims {
		sizes[c.key] = max(sizes[c.key], c.size)
	}
	for _, size := range sizes {
		total += size
	}
	if len(sizes) > q.limits.RunArtifacts || total > q.limits.RunBytes {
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
	if run.pending = slices.DeleteFunc(run.pending, func(p *claim) bool { return p == c }); len(run.pending) == 0 {
		delete(q.runs, c.key.Dir())
	}
}

// claimsDir, in a run's directory, has an empty blob SIZE.RANDOM.NAME for each upload under way.
// No artifact's name starts with a dot, and a dot sorts first: a listing that misses a
// claim because its upload has just ended still finds the artifact.
const claimsDir = ".claims"

// spendShared holds the room where other gateways see it. Each writes its claim before it
// lists, so of two uploads at least one counts the other. A killed gateway's claim
// stays, and costs nothing once the upload is repeated.
func (q *quota) spendShared(ctx context.Context, c *claim, put func() error) error {
	mark := c.key.Dir().Join(claimsDir, fmt.Sprintf("%d.%s.%s", c.size, rand.Text(), c.key.Base()))
	defer func() { _ = q.blobs.Delete(context.WithoutCancel(ctx), mark) }()
	if err := q.blobs.Keep(ctx, mark, nil); err != nil {
		return err
	}
	listed, err := q.blobs.Sizes(ctx, c.key.Dir())
	if err != nil {
		return err
	}
	claims := []*claim{c}
	for key := range listed {
		if parts := strings.SplitN(key.Base(), ".", 3); key.Dir().Base() == claimsDir && len(parts) == 3 {
			size, _ := strconv.ParseInt(parts[0], 10, 64)
			claims = append(claims, &claim{key.Dir().Dir().Join(parts[2]), size})
			delete(listed, key)
		}
	}
	if err := q.admit(listed, claims); err != nil {
		return err
	}
	return put()
}
