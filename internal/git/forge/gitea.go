package forge

import (
	"context"
	"errors"
	"net/http"
	"net/url"
)

// gitea has GitHub's API for all that is needed here, but for a filter by head.
type gitea struct{ github }

func (g gitea) openPulls(ctx context.Context, _ string) ([]pull, error) {
	// Oldest first, so that a pull request that is opened meanwhile shifts no page.
	return ownPulls(list[githubPull](ctx, g.api, g.repo+"/pulls", url.Values{"state": {"open"}, "sort": {"oldest"}, "limit": {"50"}}))
}

func (g gitea) closedPulls(ctx context.Context, _ string) ([]pull, error) {
	return g.firstPulls(ctx, url.Values{"state": {"closed"}, "sort": {"recentupdate"}, "limit": {"50"}})
}

// setStatus tells an outage from an unknown commit, which Gitea answers in the same way.
func (g gitea) setStatus(ctx context.Context, commit string, status Status) error {
	err := g.github.setStatus(ctx, commit, status)
	if answered(err).status == http.StatusInternalServerError {
		if _, missing := once[struct{}](ctx, g.api, http.MethodGet, g.repo+"/git/commits/"+commit, nil); errors.Is(missing, ErrNotFound) {
			return missing
		}
	}
	return err
}
