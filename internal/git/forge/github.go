package forge

import (
	"context"
	"errors"
	"net/http"
	"net/url"
)

type github struct {
	api         *api
	repo, owner string
}

type githubPull struct {
	Number     int
	Body       string
	Draft      bool
	URL        string `json:"html_url"`
	Head, Base struct {
		Ref, SHA string
		// Repo is null if it was a fork that has been deleted.
		Repo struct{ ID int64 }
	}
}

func (p githubPull) pull() pull {
	return pull{PullRequest{p.Number, p.URL}, p.Head.Ref, p.Base.Ref, p.Head.SHA, p.Body, p.Draft}
}

func (g github) openPulls(ctx context.Context, head string) ([]pull, error) {
	return ownPulls(list[githubPull](ctx, g.api, g.repo+"/pulls", url.Values{"state": {"open"}, "head": {g.owner + ":" + head}, "per_page": {"100"}}))
}

func (g github) closedPulls(ctx context.Context, head string) ([]pull, error) {
	return g.firstPulls(ctx, url.Values{"state": {"closed"}, "head": {g.owner + ":" + head}, "per_page": {"100"}})
}

func (g github) firstPulls(ctx context.Context, query url.Values) ([]pull, error) {
	return ownPulls(call[[]githubPull](ctx, g.api, http.MethodGet, g.repo+"/pulls?"+query.Encode(), nil))
}

// ownPulls leaves out those from forks: an owner may also have a fork of its own repository.
func ownPulls(all []githubPull, err error) (ours []pull, _ error) {
	for _, p := range all {
		if p.Head.Repo.ID == p.Base.Repo.ID {
			ours = append(ours, p.pull())
		}
	}
	return ours, err
}

func (g github) createPull(ctx context.Context, spec PullRequestSpec) (pull, error) {
	p, err := once[githubPull](ctx, g.api, http.MethodPost, g.repo+"/pulls",
		map[string]any{"head": spec.Head, "base": spec.Base, "title": spec.Title, "body": spec.Body, "draft": spec.Draft})
	return p.pull(), err
}

func (g github) setStatus(ctx context.Context, commit string, status Status) error {
	_, err := call[struct{}](ctx, g.api, http.MethodPost, g.repo+"/statuses/"+commit, status.fields())
	return err
}

func (g github) issue(ctx context.Context, number string) (Issue, error) {
	return call[Issue](ctx, g.api, http.MethodGet, g.repo+"/issues/"+number, nil)
}

// gitea has GitHub's API for all that is needed here, but for a filter by head.
type gitea struct{ github }

func (g gitea) openPulls(ctx context.Context, _ string) ([]pull, error) {
	// Oldest first, so that a pull request that is opened meanwhile shifts no page.
	return ownPulls(list[githubPull](ctx, g.api, g.repo+"/pulls", url.Values{"state": {"open"}, "sort": {"oldest"}, "limit": {"50"}}))
}

func (g gitea) closedPulls(ctx context.Context, _ string) ([]pull, error) {
	return g.firstPulls(ctx, url.Values{"state": {"closed"}, "sort": {"recentupdate"}, "limit": {"50"}})
}

// createPull uses the prefix that Gitea knows unless its administrator has set others.
func (g gitea) createPull(ctx context.Context, spec PullRequestSpec) (pull, error) {
	spec.Title, spec.Draft = spec.titled("WIP: "), false
	return g.github.createPull(ctx, spec)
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
