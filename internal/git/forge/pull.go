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
	// BodyReserve is how much of that the client may need for a note of its own.
	BodyReserve = 1024
)

// PullRequestSpec is a pull request as it should be.
type PullRequestSpec struct {
	// Head and Base are branches of the repository. An empty Base is the default branch.
	Head, Base string
	// Body is Markdown. Mentions and closing keywords in it take effect, so the caller
	// must quote others' text. GitLab's quick actions, such as /merge, never do.
	Title, Body string
	// These, like Title, count only when it is opened. A reviewer is a login or ORGANISATION/TEAM.
	Labels, Reviewers []string
	Draft             bool
}

// PullRequest is a pull request, or on GitLab a merge request.
type PullRequest struct {
	Number int
	// URL is its page.
	URL string
}

// Proposed is an open pull request.
type Proposed struct {
	PullRequest
	// Unmet is a line about the labels, reviewers and draft state that the forge would not set. Its body says so too.
	Unmet string
}

// pull is a pull request from a branch of the repository itself.
type pull struct {
	PullRequest
	head, base, commit, body string
	draft                    bool
}

// titled is the title for a forge that knows a draft by a prefix.
func (spec PullRequestSpec) titled(draftPrefix string) string {
	if spec.Draft {
		return text.Line(draftPrefix+spec.Title, MaxTitle)
	}
	return spec.Title
}

// Closed finds a recent pull request that proposed a commit from head, and that has been closed or merged.
func (c *Client) Closed(ctx context.Context, head, commit string) (closed PullRequest, found bool, err error) {
	pulls, err := c.dialect.closedPulls(ctx, head)
	if i := slices.IndexFunc(pulls, func(p pull) bool { return p.commit == commit }); i >= 0 {
		return pulls[i].PullRequest, true, nil
	}
	return PullRequest{}, false, err
}

// EnsurePullRequest gives the open pull request from Head this body, and leaves the rest
// as people have it, or opens one. It is safe to repeat after a crash or a lost response.
//
// A fork's branch of the same name is never taken for Head. Of several pull requests,
// it takes the one into Base; one that a person has pointed at another base stays so.
// A closed or merged one is left as it is and a new one is opened, though GitHub
// refuses that if Base already has all of Head's commits.
func (c *Client) EnsurePullRequest(ctx context.Context, spec PullRequestSpec) (Proposed, error) {
	spec.Title = text.Line(spec.Title, MaxTitle)
	if spec.Head == "" || spec.Title == "" {
		return Proposed{}, &lasting{ErrRefused, "a pull request needs a head and a title"}
	}
	if spec.Base == "" {
		repo, err := call[struct {
			DefaultBranch string `json:"default_branch"`
		}](ctx, c.api, http.MethodGet, c.site.resource(), nil)
		if err != nil {
			return Proposed{}, err
		}
		spec.Base = repo.DefaultBranch
	}
	// Opening is not safe to repeat by itself, so every try looks first.
	p, err := retry(ctx, c.api.patience, func() (pull, error) {
		if existing, found, err := c.findOpen(ctx, spec); found || err != nil {
			return existing, err
		}
		first := spec
		first.Body = c.markdown(spec.opening())
		opened, err := c.dialect.createPull(ctx, first)
		if errors.Is(err, ErrRefused) { // as it is when another has just opened it
			if existing, found, err := c.findOpen(ctx, spec); found || err != nil {
				return existing, err
			}
		}
		opened.body = first.Body
		return opened, err
	})
	if err != nil {
		return Proposed{}, err
	}
	unmet, err := c.finish(ctx, p, spec)
	if body := withUnmet(unmet, spec.Body); err == nil && c.markdown(body) != p.body {
		err = c.SetBody(ctx, p.Number, body)
	}
	return Proposed{p.PullRequest, unmet}, err
}

func (c *Client) findOpen(ctx context.Context, spec PullRequestSpec) (existing pull, found bool, err error) {
	open, err := c.dialect.openPulls(ctx, spec.Head)
	// No filter of a query is trusted.
	if open = slices.DeleteFunc(open, func(p pull) bool { return p.head != spec.Head }); err != nil || len(open) == 0 {
		return pull{}, false, err
	}
	return open[max(0, slices.IndexFunc(open, func(p pull) bool { return p.base == spec.Base }))], true, nil
}
