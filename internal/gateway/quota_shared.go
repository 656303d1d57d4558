package gateway

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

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
	if err := q.admit(usageOf(listed), c); err != nil {
		return err
	}
	return put()
}

func usageOf(listed map[store.Key]int64) *usage {
	run := &usage{stored: map[store.Key]int64{}, pending: map[*claim]struct{}{}}
	for key, size := range listed {
		if parts := strings.SplitN(key.Base(), ".", 3); key.Dir().Base() == claimsDir && len(parts) == 3 {
			claimed, _ := strconv.ParseInt(parts[0], 10, 64)
			run.pending[&claim{key.Dir().Dir().Join(parts[2]), claimed}] = struct{}{}
		} else {
			run.stored[key] = size
		}
	}
	return run
}
