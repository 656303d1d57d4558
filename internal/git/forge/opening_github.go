package forge

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

var errNoReviewer = &lasting{ErrRefused, "the account is unknown, or may not review here"}

// addLabels looks first, because GitHub would create a label that is misspelt.
func (g github) addLabels(ctx context.Context, number int, names []string) ([]string, error) {
	existing, err := list[named](ctx, g.api, g.repo+"/labels", url.Values{"per_page": {"100"}})
	if names = spelled(names, existing); err != nil || len(names) == 0 {
		return nil, err
	}
	return g.postLabels(ctx, number, names)
}

// addLabels also sends the names that the repository lacks, which may be its organisation's. Gitea ignores the rest.
func (g gitea) addLabels(ctx context.Context, number int, names []string) ([]string, error) {
	existing, err := list[named](ctx, g.api, g.repo+"/labels", url.Values{"limit": {"50"}})
	if err != nil {
		return nil, err
	}
	return g.postLabels(ctx, number, append(spelled(names, existing), names...))
}

func (g github) postLabels(ctx context.Context, number int, names []string) ([]string, error) {
	has, err := call[[]named](ctx, g.api, http.MethodPost, fmt.Sprintf("%s/issues/%d/labels", g.repo, number), map[string][]string{"labels": names})
	return labelNames(has), err
}

// requestReview returns the forge's answer, and the team's name if the reviewer is one.
func requestReview[T any](ctx context.Context, g github, number int, reviewer string) (answer T, team string, err error) {
	question := map[string][]string{"reviewers": {reviewer}}
	if owner, name, isTeam := strings.Cut(reviewer, "/"); isTeam {
		// Only the name is sent, which would be taken for another team.
		if !strings.EqualFold(owner, g.owner) {
			return answer, "", &lasting{ErrRefused, "only a team of " + g.owner + " can be"}
		}
		question, team = map[string][]string{"team_reviewers": {name}}, name
	}
	answer, err = call[T](ctx, g.api, http.MethodPost, fmt.Sprintf("%s/pulls/%d/requested_reviewers", g.repo, number), question)
	return answer, team, err
}

// askReviewer does not look for a team in the answer: GitHub may put some of its members in its place.
func (g github) askReviewer(ctx context.Context, number int, reviewer string) error {
	answer, team, err := requestReview[struct {
		Asked []named `json:"requested_reviewers"`
	}](ctx, g, number, reviewer)
	if err == nil && team == "" && !slices.ContainsFunc(answer.Asked, func(n named) bool { return strings.EqualFold(n.Login, reviewer) }) {
		return errNoReviewer
	}
	return err
}

// askReviewer gets no new request back for a team that was asked before, nor for any team where a person owns the repository.
func (g gitea) askReviewer(ctx context.Context, number int, reviewer string) error {
	requests, team, err := requestReview[[]struct{}](ctx, g.github, number, reviewer)
	if err == nil && team != "" && len(requests) == 0 {
		_, err = call[struct{}](ctx, g.api, http.MethodGet, g.repo+"/teams/"+url.PathEscape(team), nil)
	}
	return err
}
