package forge

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
)

type gitlab struct {
	api         *api
	project     string
	noPipelines bool
}

type mergeRequest struct {
	IID           int
	State, SHA    string
	URL           string `json:"web_url"`
	SourceBranch  string `json:"source_branch"`
	TargetBranch  string `json:"target_branch"`
	SourceProject int64  `json:"source_project_id"`
	TargetProject int64  `json:"target_project_id"`
}

func (g gitlab) openPulls(ctx context.Context, head string) ([]pull, error) {
	all, err := list[mergeRequest](ctx, g.api, g.project+"/merge_requests", url.Values{"state": {"opened"}, "source_branch": {head}, "per_page": {"100"}})
	return ownRequests(all), err
}

// closedPulls asks for all, since a merged one does not count as closed.
func (g gitlab) closedPulls(ctx context.Context, head string) ([]pull, error) {
	query := url.Values{"state": {"all"}, "source_branch": {head}, "per_page": {"100"}}
	all, err := call[[]mergeRequest](ctx, g.api, http.MethodGet, g.project+"/merge_requests?"+query.Encode(), nil)
	return ownRequests(slices.DeleteFunc(all, func(m mergeRequest) bool { return m.State == "opened" })), err
}

func ownRequests(all []mergeRequest) (ours []pull) {
	for _, m := range all {
		if m.SourceProject == m.TargetProject {
			ours = append(ours, pull{PullRequest{m.IID, m.URL}, m.SourceBranch, m.TargetBranch, m.SHA})
		}
	}
	return ours
}

func (g gitlab) createPull(ctx context.Context, spec PullRequestSpec) (PullRequest, error) {
	m, err := once[mergeRequest](ctx, g.api, http.MethodPost, g.project+"/merge_requests",
		fields{"source_branch": spec.Head, "target_branch": spec.Base, "title": spec.Title, "description": inert.Description(spec.Body)})
	return PullRequest{m.IID, m.URL}, err
}

func (g gitlab) updatePull(ctx context.Context, number int, spec PullRequestSpec) error {
	_, err := call[struct{}](ctx, g.api, http.MethodPut, fmt.Sprintf("%s/merge_requests/%d", g.project, number),
		fields{"title": spec.Title, "description": inert.Description(spec.Body)})
	return err
}

func (g gitlab) issue(ctx context.Context, number string) (Issue, error) {
	issue, err := call[struct {
		Title, Description string
		Confidential       bool
	}](ctx, g.api, http.MethodGet, g.project+"/issues/"+number, nil)
	if issue.Confidential {
		// Whoever may read the lane would see it, though only the token has the right to.
		return Issue{}, &lasting{ErrAccess, "the issue is confidential"}
	}
	return Issue{issue.Title, issue.Description}, err
}
