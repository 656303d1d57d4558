package forge

import (
	"cmp"
	"context"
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
	App              struct{ ID int64 }
}

type githubStatus struct {
	Context, State, Description string
	URL                         string `json:"target_url"`
}

func (g github) builds(ctx context.Context, commit, target string) ([]Build, error) {
	rules, err := g.rules(ctx, target)
	if err != nil {
		return nil, err
	}
	builds, err := g.results(ctx, commit, rules.checks)
	return slices.DeleteFunc(builds, func(b Build) bool { return b.Name == StatusContext }), err
}

func (g github) results(ctx context.Context, commit string, required []githubCheck) ([]Build, error) {
	path := g.repo + "/commits/" + url.PathEscape(commit)
	type page struct {
		Runs     []githubRun `json:"check_runs"`
		Statuses []githubStatus
	}
	runs, err := listIn(ctx, g.api, path+"/check-runs", githubPages(), func(p page) []githubRun { return p.Runs })
	if answered(err).status == http.StatusForbidden {
		runs, err = g.jobs(ctx, commit)
	}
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

// jobs are the check runs of Actions, without their App. A fine-grained token can read no others in a private repository.
func (g github) jobs(ctx context.Context, commit string) (all []githubRun, _ error) {
	type page struct {
		Workflows []githubRun `json:"workflow_runs"`
		Jobs      []githubRun
	}
	workflows, err := listIn(ctx, g.api, g.repo+"/actions/runs", url.Values{"head_sha": {commit}, "per_page": {"100"}}, func(p page) []githubRun { return p.Workflows })
	if err != nil {
		return nil, fmt.Errorf("reading builds needs the permission Checks or Actions: %w", err)
	}
	for _, workflow := range workflows {
		jobs, err := listIn(ctx, g.api, fmt.Sprintf("%s/actions/runs/%d/jobs", g.repo, workflow.ID), githubPages(), func(p page) []githubRun { return p.Jobs })
		if err != nil {
			return nil, err
		}
		all = append(all, jobs...)
	}
	return all, nil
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
		impostor := slices.ContainsFunc(required, func(c githubCheck) bool {
			return c.name == run.Name && c.app > 0 && run.App.ID > 0 && c.app != run.App.ID
		})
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
