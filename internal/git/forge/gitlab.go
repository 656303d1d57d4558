package forge

import (
	"context"
	"net/http"
	"net/url"
	"slices"
)

type gitlab struct {
	api         *api
	project     string
	noPipelines bool
}

type mergeRequest struct {
	IID           int
	State, SHA    string
	Description   string
	Draft         bool
	URL           string `json:"web_url"`
	SourceBranch  string `json:"source_branch"`
	TargetBranch  string `json:"target_branch"`
	SourceProject int64  `json:"source_project_id"`
	TargetProject int64  `json:"target_project_id"`
}

func (m mergeRequest) pull() pull {
	return pull{PullRequest{m.IID, m.URL}, m.SourceBranch, m.TargetBranch, m.SHA, m.Description, m.Draft}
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
			ours = append(ours, m.pull())
		}
	}
	return ours
}

func (g gitlab) createPull(ctx context.Context, spec PullRequestSpec) (pull, error) {
	m, err := once[mergeRequest](ctx, g.api, http.MethodPost, g.project+"/merge_requests",
		fields{"source_branch": spec.Head, "target_branch": spec.Base, "title": spec.titled("Draft: "), "description": spec.Body})
	return m.pull(), err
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
