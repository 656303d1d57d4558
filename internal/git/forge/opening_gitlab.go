package forge

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// addLabels looks first, because GitLab would create a label that is misspelt. The list has those of the project's groups too.
func (g gitlab) addLabels(ctx context.Context, number int, names []string) ([]string, error) {
	existing, err := list[named](ctx, g.api, g.project+"/labels", url.Values{"per_page": {"100"}})
	if names = spelled(names, existing); err != nil || len(names) == 0 {
		return nil, err
	}
	m, err := call[struct{ Labels []string }](ctx, g.api, http.MethodPut, fmt.Sprintf("%s/merge_requests/%d", g.project, number),
		fields{"add_labels": strings.Join(names, ",")})
	return m.Labels, err
}

// askReviewer sends the present reviewers too, since the list replaces them. GitLab drops
// in silence whoever cannot read the project and, in its free tier, all but the first.
func (g gitlab) askReviewer(ctx context.Context, number int, reviewer string) error {
	type account struct{ ID int64 }
	type request struct{ Reviewers []account }
	found, err := call[[]account](ctx, g.api, http.MethodGet, "/users?"+url.Values{"username": {reviewer}}.Encode(), nil)
	if err != nil {
		return err
	} else if len(found) != 1 {
		return errNoReviewer
	}
	path := fmt.Sprintf("%s/merge_requests/%d", g.project, number)
	m, err := call[request](ctx, g.api, http.MethodGet, path, nil)
	if err != nil || slices.Contains(m.Reviewers, found[0]) {
		return err
	}
	var ids []int64
	for _, a := range append(m.Reviewers, found[0]) {
		ids = append(ids, a.ID)
	}
	if m, err = call[request](ctx, g.api, http.MethodPut, path, map[string][]int64{"reviewer_ids": ids}); err == nil && !slices.Contains(m.Reviewers, found[0]) {
		return &lasting{ErrRefused, "the account cannot read the project, or this GitLab takes only one reviewer"}
	}
	return err
}
