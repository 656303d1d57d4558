package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// merge looks before each try. That makes it safe to repeat, and keeps an administrator's token within the rules.
func (g github) merge(ctx context.Context, number int, head string, method MergeMethod) error {
	refusal, err := retry(ctx, g.api.patience, func() (NotMerged, error) {
		p, err := g.standing(ctx, number)
		switch {
		case err != nil && !errors.Is(err, errComputing):
			return "", err
		case p.HeadRefOid != head:
			return "the pull request is at another commit", nil
		case p.State == "MERGED", p.MergeQueueEntry != nil:
			return "", nil
		case p.State != "OPEN":
			return "the pull request is closed", nil
		}
		switch held, err := g.held(ctx, p); {
		case held != "" || err != nil:
			return NotMerged(held), err
		case p.computing():
			return "", errComputing
		case p.IsMergeQueueEnabled:
			return g.enqueue(ctx, p.ID, head)
		}
		_, err = once[struct{}](ctx, g.api, http.MethodPut, fmt.Sprintf("%s/pulls/%d/merge", g.repo, number),
			fields{"sha": head, "merge_method": strings.ToLower(string(method))})
		if answer := answered(err); answer.status == http.StatusMethodNotAllowed || answer.status == http.StatusConflict {
			return NotMerged("GitHub refuses the merge: " + answer.message), nil
		}
		return "", err
	})
	if refusal != "" {
		return refusal
	}
	return err
}

// enqueue leaves the method to the queue's own settings.
func (g github) enqueue(ctx context.Context, id, head string) (NotMerged, error) {
	_, err := graph[struct{}](ctx, g.api, `mutation($id: ID!, $head: GitObjectID!) {
enqueuePullRequest(input: {pullRequestId: $id, expectedHeadOid: $head}) { mergeQueueEntry { id } } }`, map[string]any{"id": id, "head": head})
	if refusal, ok := errors.AsType[graphError](err); ok && errors.Is(refusal, ErrRefused) {
		return NotMerged(refusal.Error()), nil
	}
	return "", err
}
