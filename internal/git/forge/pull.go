package forge

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The most bytes that every forge takes. Longer text is cut.
const (
	MaxTitle = 255
	MaxBody  = 65536
)

// PullRequestSpec is a pull request as it should be.
type PullRequestSpec struct {
	// Head and Base are branches of the repository. An empty Base is the default branch.
	Head, Base string
	// Body is Markdown. Mentions and closing keywords in it take effect, so the caller
	// must quote others' text. GitLab's quick actions, such as /merge, never do.
	Title, Body string
}

// PullRequest is a pull request, or on GitLab a merge request.
type PullRequest struct {
	Number int
	// URL is its page.
	URL string
}

// pull is a pull request from a branch of the repository itself.
type pull struct {
	PullRequest
	head, base, commit string
}

// Closed finds a recent pull request that proposed a commit from head, and that has been closed or merged.
func (c *Client) Closed(ctx context.Context, head, commit string) (closed PullRequest, found bool, err error) {
	pulls, err := c.dialect.closedPulls(ctx, head)
	if i := slices.IndexFunc(pulls, func(p pull) bool { return p.commit == commit }); i >= 0 {
		return pulls[i].PullRequest, true, nil
	}
	return PullRequest{}, false, err
}

// EnsurePullRequest gives the open pull request from Head this title and body, or
// opens one. It is safe to repeat after a crash or a lost response.
//
// A fork's branch of the same name is never taken for Head. Of several pull requests,
// it takes the one into Base; one that a person has pointed at another base stays so.
// A closed or merged one is left as it is and a new one is opened, though GitHub
// refuses that if Base already has all of Head's commits.
func (c *Client) EnsurePullRequest(ctx context.Context, spec PullRequestSpec) (PullRequest, error) {
	spec.Title, spec.Body = text.Line(spec.Title, MaxTitle), text.Head(spec.Body, MaxBody)
	if spec.Head == "" || spec.Title == "" {
		return PullRequest{}, &lasting{ErrRefused, "a pull request needs a head and a title"}
	}
	if spec.Base == "" {
		repo, err := call[struct {
			DefaultBranch string `json:"default_branch"`
		}](ctx, c.api, http.MethodGet, c.site.resource(), nil)
		if err != nil {
			return PullRequest{}, err
		}
		spec.Base = repo.DefaultBranch
	}
	// Opening is not safe to repeat by itself, so every try looks first.
	return retry(ctx, c.api.patience, func() (PullRequest, error) {
		if existing, found, err := c.updateOpen(ctx, spec); found || err != nil {
			return existing, err
		}
		opened, err := c.dialect.createPull(ctx, spec)
		if errors.Is(err, ErrRefused) { // as it is when another has just opened it
			if existing, found, err := c.updateOpen(ctx, spec); found || err != nil {
				return existing, err
			}
		}
		return opened, err
	})
}

func (c *Client) updateOpen(ctx context.Context, spec PullRequestSpec) (existing PullRequest, found bool, err error) {
	open, err := c.dialect.openPulls(ctx, spec.Head)
	// No filter of a query is trusted.
	if open = slices.DeleteFunc(open, func(p pull) bool { return p.head != spec.Head }); err != nil || len(open) == 0 {
		return PullRequest{}, false, err
	}
	existing = open[max(0, slices.IndexFunc(open, func(p pull) bool { return p.base == spec.Base }))].PullRequest
	return existing, true, c.dialect.updatePull(ctx, existing.Number, spec)
}
