package forge

import (
	"context"
	"slices"
)

// Proposes reports whether a branch of the repository has an open pull request.
func (c *Client) Proposes(ctx context.Context, branch string) (bool, error) {
	open, err := c.dialect.openPulls(ctx, branch)
	return slices.ContainsFunc(open, func(p pull) bool { return p.head == branch }), err
}
