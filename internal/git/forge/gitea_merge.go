package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// giteaCheckTime is how long to wait for Gitea's search for conflicts, which looks the same as having found one.
const giteaCheckTime = 8 * time.Second

// giteaRules are a branch's protection.
type giteaRules struct {
	Protected bool
	Approvals int      `json:"required_approvals"`
	Checked   bool     `json:"enable_status_check"`
	Patterns  []string `json:"status_check_contexts"`
	// The rest is shown only to an administrator.
	Name            string `json:"effective_branch_protection_name"`
	IgnoreStale     bool   `json:"ignore_stale_approvals"`
	BlockOnRejected bool   `json:"block_on_rejected_reviews"`
	BlockOnRequests bool   `json:"block_on_official_review_requests"`
	BlockOnOutdated bool   `json:"block_on_outdated_branch"`
}

func (g gitea) rules(ctx context.Context, branch string) (giteaRules, error) {
	return call[giteaRules](ctx, g.api, http.MethodGet, g.repo+"/branches/"+url.PathEscape(branch), nil)
}

// obstacles are a Snapshot's Held and Behind.
func (g gitea) obstacles(ctx context.Context, p giteaPull, reviews []giteaReview) (held string, behind bool, _ error) {
	rules, err := g.rules(ctx, p.Base.Ref)
	if err == nil && rules.Name != "" {
		_, err = retry(ctx, g.api.patience, func() (http.Header, error) {
			return g.api.send(ctx, http.MethodGet, g.repo+"/branch_protections/"+url.PathEscape(rules.Name), nil, &rules)
		})
	}
	if err != nil {
		return "", false, err
	}
	statuses, err := g.statuses(ctx, p.Head.SHA)
	if err != nil {
		return "", false, err
	}
	held, behind = rules.held(p, reviews, rules.builds(statuses)), rules.BlockOnOutdated && p.outdated()
	// Gitea names only the first obstacle, and the status comes before this one.
	passed := !rules.requires(StatusContext) || slices.ContainsFunc(statuses, func(b Build) bool { return b.Name == StatusContext && b.State == Success })
	if rules.Protected && rules.Name == "" && p.outdated() && held == "" && passed {
		behind, err = g.refusesOutdated(ctx, p)
	}
	return held, behind, err
}

// held leaves out StatusContext, which is the caller's own to set.
func (r giteaRules) held(p giteaPull, reviews []giteaReview, builds []Build) string {
	count := map[string]int{}
	for _, review := range reviews {
		if review.Official && !review.Dismissed && (!r.IgnoreStale || !review.Stale || review.State != "APPROVED") {
			count[review.State]++
		}
	}
	switch {
	case p.Draft:
		return "it is a draft"
	case slices.ContainsFunc(builds, func(b Build) bool { return b.Required && b.State != Success }):
		return "a required build has not passed"
	case count["APPROVED"] < r.Approvals:
		return fmt.Sprintf("it has %d of %d required approvals", count["APPROVED"], r.Approvals)
	case r.BlockOnRejected && count["REQUEST_CHANGES"] > 0:
		return "changes are requested"
	case r.BlockOnRequests && count["REQUEST_REVIEW"] > 0:
		return "a requested review is missing"
	}
	return ""
}

// refusesOutdated finds out, in the only way open to an account that may not read the rule, by asking for a merge
// that cannot happen: a fast-forward of an outdated branch, at a head that does not exist. Gitea checks its rules first.
func (g gitea) refusesOutdated(ctx context.Context, p giteaPull) (bool, error) {
	err := g.askMerge(ctx, p.Number, strings.Repeat("0", len(p.Head.SHA)), "fast-forward-only")
	if refusal, ok := errors.AsType[NotMerged](err); ok || hidden(err) {
		return strings.Contains(string(refusal), "is behind the base"), nil
	}
	return false, err
}

// askMerge never overrides a rule, which Gitea does only for force_merge.
func (g gitea) askMerge(ctx context.Context, number int, head, style string) error {
	_, err := retry(ctx, min(g.api.patience, giteaCheckTime), func() (none struct{}, _ error) {
		_, err := once[struct{}](ctx, g.api, http.MethodPost, g.pullAt(number)+"/merge", fields{"Do": style, "head_commit_id": head})
		if strings.Contains(answered(err).message, "try again later") {
			return none, NotMerged("it conflicts, or Gitea has not finished looking for conflicts")
		}
		return none, err
	})
	if refusal, ok := errors.AsType[NotMerged](err); ok {
		return refusal
	}
	if answer := answered(err); answer.status == http.StatusMethodNotAllowed || answer.status == http.StatusConflict {
		if answer.message == "" {
			return NotMerged("it conflicts")
		}
		return NotMerged(answer.message)
	}
	return err
}

func (g gitea) merge(ctx context.Context, number int, head string, method MergeMethod) error {
	style, ok := map[MergeMethod]string{"Merge": "merge", "Squash": "squash", "Rebase": "rebase"}[method]
	if !ok {
		return &lasting{ErrRefused, fmt.Sprintf("%q is no way to merge; use Merge, Squash or Rebase", method)}
	}
	refusal := g.askMerge(ctx, number, head, style)
	if refusal == nil {
		return nil
	}
	switch p, err := g.readPull(ctx, number); {
	case err != nil:
		return err
	case p.Head.SHA != head:
		return NotMerged("its head is another commit")
	case p.state() == Merged: // by an earlier try
		return nil
	case p.state() == Closed:
		return NotMerged("it is closed")
	}
	return refusal
}
