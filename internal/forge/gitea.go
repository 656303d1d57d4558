package forge

import (
	"context"
	"net/url"
)

// gitea has GitHub's API for all that is needed here, but for a filter by head.
type gitea struct{ github }

func (g gitea) openPulls(ctx context.Context, head string) ([]pull, error) {
	// Oldest first, so that a pull request that is opened meanwhile shifts no page.
	return g.listPulls(ctx, head, url.Values{"state": {"open"}, "sort": {"oldest"}, "limit": {"50"}})
}
