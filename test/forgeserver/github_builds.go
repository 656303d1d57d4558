package forgeserver

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
)

func githubBranch(x *exchange) reply {
	if x.githubBranch(x.PathValue("branch")) == "" {
		return refuse(http.StatusNotFound, "Branch not found")
	}
	required, level := x.github().Protection.Checks, "off"
	contexts, checks := []string{}, []object{}
	for _, name := range slices.Sorted(maps.Keys(required)) {
		level, contexts, checks = "non_admins", append(contexts, name), append(checks, object{"context": name, "app_id": orNull(required[name])})
	}
	return reply{http.StatusOK, object{"name": x.PathValue("branch"), "protection": object{
		"required_status_checks": object{"enforcement_level": level, "contexts": contexts, "checks": checks}}}}
}

func githubBranchRules(x *exchange) reply {
	if x.github().NoRulesets {
		return refuse(http.StatusForbidden, "Upgrade to GitHub Pro or make this repository public to enable this feature.")
	}
	ruleset, items := x.github().Ruleset, []object{{"type": "deletion"}}
	for _, name := range slices.Sorted(maps.Keys(ruleset.Checks)) {
		check := object{"context": name}
		if app := ruleset.Checks[name]; app != 0 {
			check["integration_id"] = app
		}
		items = append(items, object{"type": "required_status_checks", "parameters": object{
			"strict_required_status_checks_policy": ruleset.UpToDate, "required_status_checks": []object{check}}})
	}
	return x.paginate(items, "per_page", 30, 100)
}

// wrapped is a page whose items are in a field.
func (x *exchange) wrapped(field string, items []object) reply {
	return reply{http.StatusOK, object{"total_count": len(items), field: x.paginate(items, "per_page", 30, 100).body}}
}

func runObject(x *exchange, id int) object {
	run := x.github().Runs[id-1]
	status := "completed"
	if run.Conclusion == "" {
		status = "in_progress"
	}
	return object{"id": id, "name": run.Name, "status": status, "conclusion": orNull(run.Conclusion), "html_url": x.page("runs", id),
		"app": object{"id": run.App}, "output": object{"title": orNull(run.Title), "summary": orNull(run.Summary), "text": nil}}
}

// githubCheckRuns has each run in a suite of its own, so the filter "latest" drops none.
func githubCheckRuns(x *exchange) reply {
	items := []object{}
	for i, run := range slices.Backward(x.github().Runs) {
		if run.Commit == x.PathValue("sha") {
			items = append(items, runObject(x, i+1))
		}
	}
	return x.wrapped("check_runs", items)
}

// newestStatuses has one for each context, with its place among all statuses.
func (x *exchange) newestStatuses(commit string) map[string]int {
	newest := map[string]int{}
	for i, status := range x.Statuses {
		if status.Commit == commit {
			newest[status.Context] = i
		}
	}
	return newest
}

func githubCombinedStatus(x *exchange) reply {
	items := []object{}
	for _, i := range slices.Sorted(maps.Values(x.newestStatuses(x.PathValue("sha")))) {
		status := x.Statuses[i]
		items = append(items, object{"context": status.Context, "state": status.State, "description": orNull(status.Description), "target_url": orNull(status.TargetURL)})
	}
	return x.wrapped("statuses", items)
}

func onGitHubRun(handle func(x *exchange, id int, run GitHubRun) reply) func(*exchange) reply {
	return func(x *exchange) reply {
		id, run := numbered(x, x.github().Runs)
		if run == nil {
			return notFound
		}
		return handle(x, id, *run)
	}
}

func githubCheckRun(x *exchange, id int, _ GitHubRun) reply {
	return reply{http.StatusOK, runObject(x, id)}
}

func githubAnnotations(x *exchange, _ int, run GitHubRun) reply {
	items := []object{}
	for _, a := range run.Annotations {
		items = append(items, object{"path": a.Path, "start_line": a.Line, "end_line": a.Line, "annotation_level": "failure", "message": a.Body})
	}
	return x.paginate(items, "per_page", 30, 100)
}

func checksAPI(handle func(*exchange) reply) func(*exchange) reply {
	return func(x *exchange) reply {
		if x.github().FineGrained {
			return refuse(http.StatusForbidden, "Resource not accessible by personal access token")
		}
		return handle(x)
	}
}

// githubWorkflowRuns has one for each job, with the same ID.
func githubWorkflowRuns(x *exchange) reply {
	items := []object{}
	for i, run := range slices.Backward(x.github().Runs) {
		if run.App == GitHubActions && run.Commit == x.URL.Query().Get("head_sha") {
			items = append(items, object{"id": i + 1})
		}
	}
	return x.wrapped("workflow_runs", items)
}

func githubJobs(x *exchange, id int, run GitHubRun) reply {
	return x.wrapped("jobs", []object{{"id": id, "name": run.Name, "conclusion": orNull(run.Conclusion), "html_url": x.page("job", id)}})
}

func githubJobLog(x *exchange, id int, run GitHubRun) reply {
	switch {
	case run.App != GitHubActions:
		return notFound
	case x.github().LogStore == "":
		return refuse(http.StatusGone, "Gone")
	}
	x.header.Set("Location", fmt.Sprintf("%s/%d?sig=signed", x.github().LogStore, id))
	return reply{http.StatusFound, nil}
}
