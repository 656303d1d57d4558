package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

// mergeSettings are a project's. They decide how it merges, and a request can only ask for a squash.
type mergeSettings struct {
	Method string `json:"merge_method"`
	Squash string `json:"squash_option"`
	// Trains count only with merged results.
	Trains        bool `json:"merge_trains_enabled"`
	MergedResults bool `json:"merge_pipelines_enabled"`
}

// allow refuses a method that GitLab would replace with another. Rebase is a merge into a project that keeps
// its history linear. GitLab's own rebase is never asked for, since that makes a head that nobody verified.
func (s mergeSettings) allow(method MergeMethod) error {
	switch {
	case method == "Squash" && s.Squash == "never":
		return NotMerged("the project does not allow squashing; change that or forge.merge")
	case method != "Squash" && s.Squash == "always":
		return NotMerged("the project requires squashing; set forge.merge to Squash")
	case method == "Rebase" && s.Method == "merge":
		return NotMerged("Rebase needs the project's merge method to be fast-forward or semi-linear; change that or forge.merge")
	}
	return nil
}

// merge looks before every try, and after a refusal, since an earlier try may have worked.
func (g gitlab) merge(ctx context.Context, number int, head string, method MergeMethod) error {
	settings, err := call[mergeSettings](ctx, g.api, http.MethodGet, g.project, nil)
	if err != nil {
		return err
	}
	_, err = retry(ctx, g.api.patience, func() (none struct{}, err error) {
		m, err := g.followed(ctx, number)
		if err != nil {
			return none, err
		}
		if settled, err := m.settles(head); settled {
			return none, spentIf(err)
		}
		if err := settings.allow(method); err != nil {
			return none, spent{err}
		}
		err = g.accept(ctx, m, settings, method == "Squash")
		if errors.Is(err, ErrRefused) || errors.Is(err, ErrAccess) {
			err = spentIf(g.whyNotMerged(ctx, number, head, err))
		}
		return none, err
	})
	if refusal, ok := errors.AsType[NotMerged](err); ok {
		return refusal
	}
	return err
}

// spentIf keeps retry from trying again.
func spentIf(err error) error {
	if err == nil {
		return nil
	}
	return spent{err}
}

// settles reports whether there is no point in asking for a merge at head, and with what result.
func (m followedRequest) settles(head string) (bool, error) {
	switch {
	case m.SHA != head:
		return true, NotMerged("the merge request is at another commit")
	case m.state() == Closed:
		return true, NotMerged("the merge request is closed")
	}
	return m.state() == Merged, nil
}

func (g gitlab) accept(ctx context.Context, m followedRequest, settings mergeSettings, squash bool) error {
	if m.Squash && !squash { // the request to merge can turn it on, but not off
		if _, err := call[struct{}](ctx, g.api, http.MethodPut, g.requestPath(m.IID), map[string]bool{"squash": false}); err != nil {
			return err
		}
	}
	method, path := http.MethodPut, g.requestPath(m.IID)+"/merge"
	if settings.Trains && settings.MergedResults {
		// A plain merge would go past the train, and a car is added without regard to the rules.
		method, path = http.MethodPost, fmt.Sprintf("%s/merge_trains/merge_requests/%d", g.project, m.IID)
		car, err := call[struct{ Status string }](ctx, g.api, http.MethodGet, path, nil)
		if slices.Contains([]string{"idle", "fresh", "stale", "merging"}, car.Status) || err != nil && answered(err).status != http.StatusNotFound {
			return err
		}
		if m.held() != "" {
			return spent{NotMerged(m.held())}
		}
	}
	_, err := once[any](ctx, g.api, method, path, map[string]any{"sha": m.SHA, "squash": squash})
	return err
}

// whyNotMerged explains a refusal, of which GitLab says little more than "405 Method Not Allowed".
func (g gitlab) whyNotMerged(ctx context.Context, number int, head string, refusal error) error {
	m, err := g.followed(ctx, number)
	if err != nil {
		return err
	}
	if settled, err := m.settles(head); settled {
		return err
	}
	switch answer := answered(refusal); answer.status {
	case http.StatusForbidden: // the token lacks the scope
		return refusal
	case http.StatusUnauthorized: // the token is good, for it has just read
		return NotMerged("the token's account is not allowed to merge into " + m.TargetBranch)
	default:
		return NotMerged(cmp.Or(m.held(), answer.message, refusal.Error()))
	}
}
