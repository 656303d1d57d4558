package forge

import (
	"context"
	"errors"
	"net/http"
	"net/url"
)

// githubRules are what a branch asks of a pull request.
type githubRules struct {
	checks []githubCheck
	// upToDate is known only of rulesets.
	upToDate bool
}

const githubBehind = "it is behind the target branch"

// held says which rule stands in the way. GitHub's verdict is for the account that asks, and may pass
// over a ruleset that this account can bypass, so a clear way is checked against the rules themselves.
func (g github) held(ctx context.Context, p githubStanding) (string, error) {
	if verdict := p.verdict(); verdict != "" || p.IsMergeQueueEnabled || p.computing() {
		return verdict, nil
	}
	rules, err := g.rules(ctx, p.BaseRefName)
	if err != nil || len(rules.checks) == 0 {
		return "", err
	}
	if rules.upToDate {
		gap, err := call[struct {
			Behind int `json:"behind_by"`
		}](ctx, g.api, http.MethodGet, g.repo+"/compare/"+url.PathEscape(p.BaseRefName)+"..."+p.HeadRefOid+"?per_page=1", nil)
		if err != nil {
			return "", err
		}
		if gap.Behind > 0 {
			return githubBehind, nil
		}
	}
	builds, err := g.results(ctx, p.HeadRefOid, rules.checks)
	for _, build := range builds {
		if build.Required && build.State != Success {
			return "a required check has not passed", nil
		}
	}
	return "", err
}

// rules reads protection from the branch, since its own endpoint is for administrators, and adds the rulesets'.
func (g github) rules(ctx context.Context, branch string) (all githubRules, _ error) {
	protected, err := call[struct {
		Protection struct {
			Required struct {
				Level    string `json:"enforcement_level"`
				Contexts []string
				Checks   []struct {
					Context string
					App     int64 `json:"app_id"`
				}
			} `json:"required_status_checks"`
		}
	}](ctx, g.api, http.MethodGet, g.repo+"/branches/"+url.PathEscape(branch), nil)
	if err != nil {
		return all, err
	}
	if rule := protected.Protection.Required; rule.Level != "off" {
		apps := map[string]int64{}
		for _, name := range rule.Contexts {
			apps[name] = 0
		}
		for _, check := range rule.Checks {
			apps[check.Context] = check.App
		}
		for name, app := range apps {
			all.checks = append(all.checks, githubCheck{name, app})
		}
	}
	rules, err := list[struct {
		Parameters struct {
			Strict bool `json:"strict_required_status_checks_policy"`
			Checks []struct {
				Context string
				App     int64 `json:"integration_id"`
			} `json:"required_status_checks"`
		}
	}](ctx, g.api, g.repo+"/rules/branches/"+url.PathEscape(branch), githubPages())
	// Whoever may read the branch may read its rules, so a refusal means that the plan has no rulesets.
	if err != nil && answered(err).status != http.StatusForbidden && !errors.Is(err, ErrNotFound) {
		return all, err
	}
	for _, rule := range rules {
		all.upToDate = all.upToDate || rule.Parameters.Strict && len(rule.Parameters.Checks) > 0
		for _, check := range rule.Parameters.Checks {
			all.checks = append(all.checks, githubCheck{check.Context, check.App})
		}
	}
	return all, nil
}
