package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

type giteaStatus struct {
	Context, Status, Description string
	URL                          string `json:"target_url"`
}

// giteaStates are as branch protection takes them. Any other is pending.
var giteaStates = map[string]State{"success": Success, "warning": Success, "skipped": Success, "failure": Failure, "error": Failure}

// giteaJobPage is the end of the address of a job of Actions. Its numbers are not the API's.
var giteaJobPage = regexp.MustCompile(`(/actions/runs/\d+)/jobs/\d+$`)

// statuses are the newest of each name, StatusContext too, sorted by name.
func (g gitea) statuses(ctx context.Context, commit string) (builds []Build, _ error) {
	all, err := counted(ctx, g.api, g.repo+"/commits/"+url.PathEscape(commit)+"/status", func(page struct{ Statuses []giteaStatus }) []giteaStatus { return page.Statuses })
	for _, s := range all {
		build := Build{Name: s.Context, State: cmp.Or(giteaStates[s.Status], Pending), URL: s.URL, Summary: s.Description}
		if page, err := url.Parse(s.URL); err == nil && strings.HasPrefix(s.URL, "/") { // as Actions gives it
			build.URL = g.api.site.api.ResolveReference(page).String()
		}
		if giteaJobPage.MatchString(s.URL) {
			build.job = commit
		}
		builds = append(builds, build)
	}
	// A status that is set meanwhile shifts the pages, and one comes twice.
	slices.SortStableFunc(builds, func(a, b Build) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(builds, func(a, b Build) bool { return a.Name == b.Name }), err
}

func (g gitea) builds(ctx context.Context, commit, target string) ([]Build, error) {
	rules, err := g.rules(ctx, target)
	if err != nil {
		return nil, err
	}
	statuses, err := g.statuses(ctx, commit)
	if err != nil {
		return nil, err
	}
	return rules.builds(statuses), nil
}

// requires follows Gitea, for which no pattern at all means every status.
func (r giteaRules) requires(name string) bool {
	return r.Checked && (len(r.Patterns) == 0 || slices.ContainsFunc(r.Patterns, func(pattern string) bool {
		glob, err := giteaGlob(pattern)
		return err == nil && glob.MatchString(name)
	}))
}

func (r giteaRules) builds(statuses []Build) (builds []Build) {
	for _, b := range statuses {
		if b.Required = r.requires(b.Name); b.Name != StatusContext {
			builds = append(builds, b)
		}
	}
	for _, pattern := range r.Patterns {
		glob, err := giteaGlob(pattern) // Gitea ignores one that is malformed
		if r.Checked && err == nil && !glob.MatchString(StatusContext) && !slices.ContainsFunc(statuses, func(b Build) bool { return glob.MatchString(b.Name) }) {
			builds = append(builds, Build{Name: pattern, State: Pending, Required: true})
		}
	}
	return builds
}

var globPart = regexp.MustCompile(`(?s)\\.|\[(?:\\.|[^\]\\])*\]|.`)

// giteaGlob reads *, ?, [a-z], [!a-z], {a,b} and \. A slash is a character like any other.
func giteaGlob(pattern string) (*regexp.Regexp, error) {
	depth := 0
	return regexp.Compile("^" + globPart.ReplaceAllStringFunc(pattern, func(part string) string {
		switch {
		case part == "*":
			return ".*"
		case part == "?":
			return "."
		case part == "{":
			depth++
			return "("
		case part == "," && depth > 0:
			return "|"
		case part == "}" && depth > 0:
			depth--
			return ")"
		case strings.HasPrefix(part, "[!"):
			return "[^" + part[2:]
		case part[0] == '[' || part[0] == '\\':
			return part
		}
		return regexp.QuoteMeta(part)
	}) + "$")
}

// giteaAction is a run or a job.
type giteaAction struct {
	ID  int64
	URL string `json:"html_url"`
}

// buildLog has the logs of Actions. A build's job is its commit, among whose runs its page is looked up.
func (g gitea) buildLog(ctx context.Context, build Build, limit int) ([]byte, error) {
	page := giteaJobPage.FindStringSubmatch(build.URL)
	if page == nil || build.job == "" {
		return nil, nil
	}
	var log []byte
	run, err := g.findAction(ctx, "/actions/runs?head_sha="+url.QueryEscape(build.job)+"&", page[1])
	if err == nil {
		var job int64
		if job, err = g.findAction(ctx, fmt.Sprintf("/actions/runs/%d/jobs?", run), page[0]); err == nil {
			log, err = g.api.tail(ctx, fmt.Sprintf("%s/actions/jobs/%d/logs", g.repo, job), limit)
		}
	}
	// Only the repository's owners, and teams that administer it, may list its runs.
	if errors.Is(err, ErrNotFound) || answered(err).status == http.StatusForbidden {
		return nil, nil
	}
	return log, err
}

func (g gitea) findAction(ctx context.Context, listing, page string) (int64, error) {
	for number := 1; number <= maxPages; number++ {
		found, err := call[struct {
			Runs []giteaAction `json:"workflow_runs"`
			Jobs []giteaAction
		}](ctx, g.api, http.MethodGet, fmt.Sprintf("%s%slimit=50&page=%d", g.repo, listing, number), nil)
		all := slices.Concat(found.Runs, found.Jobs)
		if i := slices.IndexFunc(all, func(a giteaAction) bool { return strings.HasSuffix(a.URL, page) }); i >= 0 {
			return all[i].ID, nil
		}
		if len(all) == 0 {
			return 0, cmp.Or(err, ErrNotFound)
		}
	}
	return 0, ErrNotFound
}
