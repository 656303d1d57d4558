package gateway

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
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
