package forgeserver

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

func (s *Server) serveGitLab() {
	// The project's whole path is one segment, so its slashes must be escaped.
	const project = " /api/v4/projects/{repo}"
	s.route("GET"+project, gitlabProject)
	s.route("GET"+project+"/merge_requests", gitlabList)
	s.route("POST"+project+"/merge_requests", gitlabCreate)
	s.route("PUT"+project+"/merge_requests/{number}", gitlabUpdate)
	s.route("GET"+project+"/merge_requests/{number}", gitlabMergeRequest)
	s.route("GET"+project+"/merge_requests/{number}/pipelines", gitlabPipelines)
	s.route("GET"+project+"/repository/commits/{sha}", onCommit(gitlabCommit))
	s.route("GET"+project+"/repository/commits/{sha}/merge_requests", onCommit(gitlabRequestsOf))
	s.route("GET"+project+"/repository/commits/{sha}/statuses", onCommit(gitlabJobs))
	s.route("GET"+project+"/repository/files/{path}", gitlabFile)
	s.route("POST"+project+"/statuses/{sha}", onCommit(gitlabStatus))
	s.route("GET"+project+"/issues/{number}", gitlabIssue)
}

func mergeRequest(x *exchange, number int) object {
	p := x.Pulls[number-1]
	return object{
		"id": 1000 + number, "iid": number, "web_url": x.page("-/merge_requests", number), "title": p.Title, "description": p.Body,
		"state": map[bool]string{false: "opened", true: "closed"}[p.Closed], "sha": x.tip(number),
		"source_branch": p.Head, "target_branch": p.Base, "source_project_id": p.headRepository(), "target_project_id": 1,
	}
}

func tooLong(field string) reply {
	return reply{http.StatusBadRequest, object{"message": object{field: []string{"is too long (maximum is 255 characters)"}}}}
}

func gitlabList(x *exchange) reply {
	query := x.URL.Query()
	state := cmp.Or(query.Get("state"), "all")
	if !slices.Contains([]string{"all", "opened", "closed"}, state) {
		return reply{http.StatusBadRequest, object{"error": "state does not have a valid value"}}
	}
	return x.paginate(x.listPulls(mergeRequest, func(p Pull) bool {
		return (state == "all" || p.Closed == (state == "closed")) && cmp.Or(query.Get("source_branch"), p.Head) == p.Head
	}), "per_page", 20, 100)
}

func gitlabCreate(x *exchange) reply {
	p := Pull{Head: x.field("source_branch"), Base: x.field("target_branch"), Title: x.field("title"), Body: x.field("description")}
	switch {
	case p.Head == "" || p.Base == "" || p.Title == "":
		return reply{http.StatusBadRequest, object{"error": "title, source_branch or target_branch is missing"}}
	case x.longer("title", 255):
		return tooLong("title")
	case x.branch(p.Head) == "" || x.branch(p.Base) == "":
		return reply{http.StatusBadRequest, object{"message": object{"source_branch": []string{"does not exist"}}}}
	case x.duplicate(p):
		return reply{http.StatusConflict, object{"message": []string{"Another open merge request already exists for this source branch"}}}
	}
	runQuickActions(&p)
	x.Pulls = append(x.Pulls, p)
	return reply{http.StatusCreated, mergeRequest(x, len(x.Pulls))}
}

func gitlabUpdate(x *exchange) reply {
	number, p := numbered(x, x.Pulls)
	switch {
	case p == nil:
		return notFound
	case x.longer("title", 255):
		return tooLong("title")
	}
	x.edit(p, "description")
	runQuickActions(p)
	return reply{http.StatusOK, mergeRequest(x, number)}
}

// runQuickActions knows one of them, which is enough to see whether they would run.
func runQuickActions(p *Pull) {
	p.Closed = p.Closed || slices.Contains(strings.Split(strings.ReplaceAll(p.Body, "\r", ""), "\n"), "/close")
}

func gitlabProject(x *exchange) reply {
	answer := getRepository(x)
	project := answer.body.(object)
	project["ci_config_path"], project["builds_access_level"] = x.CI.ConfigPath, map[bool]string{false: "enabled", true: "disabled"}[x.CI.Off]
	return answer
}

// gitlabMergeRequest answers as a project does in which pipelines must succeed.
func gitlabMergeRequest(x *exchange) reply {
	number, p := numbered(x, x.Pulls)
	if p == nil {
		return notFound
	}
	m, head := mergeRequest(x, number), x.pipeline(x.headPipeline(number))
	m["head_pipeline"], m["detailed_merge_status"] = head, map[bool]string{false: "ci_must_pass", true: "mergeable"}[head["status"] == "success"]
	return reply{http.StatusOK, m}
}

func gitlabPipelines(x *exchange) reply {
	number, p := numbered(x, x.Pulls)
	if p == nil {
		return notFound
	}
	items := []object{}
	for _, id := range x.pipelinesOf(number) {
		items = append(items, x.pipeline(id))
	}
	return x.paginate(items, "per_page", 20, 100)
}

func gitlabIssue(x *exchange) reply {
	number, issue := numbered(x, x.Issues)
	if issue == nil {
		return notFound
	}
	return reply{http.StatusOK, object{"iid": number, "title": issue.Title, "description": issue.Body, "confidential": issue.Confidential}}
}
