package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// githubCheck names a check, and the App that it is or must be from. One that is not above 0 is any.
type githubCheck struct {
	name string
	app  int64
}

type githubRun struct {
	ID               int64
	Name, Conclusion string
	URL              string `json:"html_url"`
	Output           struct{ Title, Summary, Text string }
	App              struct {
		ID   int64
		Slug string
	}
}

type githubStatus struct {
	Context, State, Description string
	URL                         string `json:"target_url"`
}

func (g github) builds(ctx context.Context, commit, target string) ([]Build, error) {
	required, err := g.requiredChecks(ctx, target)
	if err != nil {
		return nil, err
	}
	path := g.repo + "/commits/" + url.PathEscape(commit)
	type page struct {
		Runs     []githubRun `json:"check_runs"`
		Statuses []githubStatus
	}
	runs, err := listIn(ctx, g.api, path+"/check-runs", githubPages(), func(p page) []githubRun { return p.Runs })
	if err != nil {
		return nil, err
	}
	// The combined status has the newest of each context.
	statuses, err := listIn(ctx, g.api, path+"/status", githubPages(), func(p page) []githubStatus { return p.Statuses })
	if err != nil {
		return nil, err
	}
	return githubBuilds(required, runs, statuses), nil
}

// requiredChecks reads protection from the branch, since its own endpoint is for administrators, and adds the rulesets'.
func (g github) requiredChecks(ctx context.Context, branch string) (required []githubCheck, _ error) {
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
		return nil, err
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
			required = append(required, githubCheck{name, app})
		}
	}
	rules, err := list[struct {
		Parameters struct {
			Checks []struct {
				Context string
				App     int64 `json:"integration_id"`
			} `json:"required_status_checks"`
		}
	}](ctx, g.api, g.repo+"/rules/branches/"+url.PathEscape(branch), githubPages())
	// Whoever may read the branch may read its rules, so a refusal means that the plan has no rulesets.
	if err != nil && answered(err).status != http.StatusForbidden && !errors.Is(err, ErrNotFound) {
		return nil, err
	}
	for _, rule := range rules {
		for _, check := range rule.Parameters.Checks {
			required = append(required, githubCheck{check.Context, check.App})
		}
	}
	return required, nil
}

// githubBuilds gives one build for each name. Where a check run and a status share one, both must pass.
func githubBuilds(required []githubCheck, runs []githubRun, statuses []githubStatus) []Build {
	byName := map[string]Build{}
	rank := []State{"", Success, Pending, Failure}
	add := func(b Build) {
		if slices.Index(rank, b.State) > slices.Index(rank, byName[b.Name].State) {
			b.Required = slices.ContainsFunc(required, func(c githubCheck) bool { return c.name == b.Name })
			byName[b.Name] = b
		}
	}
	slices.SortFunc(runs, func(a, b githubRun) int { return cmp.Compare(b.ID, a.ID) })
	seen := map[githubCheck]bool{}
	for _, run := range runs {
		impostor := slices.ContainsFunc(required, func(c githubCheck) bool { return c.name == run.Name && c.app > 0 && c.app != run.App.ID })
		if check := (githubCheck{run.Name, run.App.ID}); !seen[check] && !impostor {
			seen[check] = true
			add(Build{Name: run.Name, State: githubOutcome(run.Conclusion), URL: run.URL, Summary: cmp.Or(run.Output.Title, run.Conclusion), job: fmt.Sprint(run.ID)})
		}
	}
	for _, status := range statuses {
		add(Build{Name: status.Context, State: githubOutcome(status.State), URL: status.URL, Summary: status.Description})
	}
	for _, check := range required {
		if _, reported := byName[check.name]; !reported {
			add(Build{Name: check.name, State: Pending})
		}
	}
	delete(byName, StatusContext)
	return slices.SortedFunc(maps.Values(byName), func(a, b Build) int { return cmp.Compare(a.Name, b.Name) })
}

// githubOutcome reads a check run's conclusion or a status's state. A run that was cancelled, is
// stale or needs a person's action says nothing of the code, and waits to be run again.
func githubOutcome(word string) State {
	switch strings.ToLower(word) {
	case "success", "neutral", "skipped":
		return Success
	case "failure", "error", "timed_out", "startup_failure":
		return Failure
	}
	return Pending
}
