package forgeserver

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

func (s *Server) serveGitLab() {
	// The project's whole path is one segment, so its slashes must be escaped.
	const project = " /api/v4/projects/{repo}"
	s.route("GET"+project, gitlabProject)
	s.route("GET"+project+"/merge_requests", gitlabList)
	s.route("POST"+project+"/merge_requests", gitlabCreate)
	s.route("PUT"+project+"/merge_requests/{number}", gitlabUpdate)
	s.route("GET"+project+"/merge_requests/{number}", onRequest(gitlabMergeRequest))
	s.route("GET"+project+"/merge_requests/{number}/pipelines", gitlabPipelines)
	s.route("GET"+project+"/repository/commits/{sha}", onCommit(gitlabCommit))
	s.route("GET"+project+"/repository/commits/{sha}/merge_requests", onCommit(gitlabRequestsOf))
	s.route("GET"+project+"/repository/commits/{sha}/statuses", onCommit(gitlabJobs))
	s.route("GET"+project+"/repository/files/{path}", gitlabFile)
	s.route("POST"+project+"/statuses/{sha}", onCommit(gitlabStatus))
	s.route("GET"+project+"/issues/{number}", gitlabIssue)
	s.route("GET"+project+"/pipelines", gitlabRecentPipelines)
	s.route("GET"+project+"/pipelines/{number}", gitlabPipeline)
	s.route("GET"+project+"/jobs/{number}/trace", gitlabTrace)

	const request = project + "/merge_requests/{number}"
	s.route("GET"+request+"/notes", onRequest(gitlabNotes))
	s.route("POST"+request+"/notes", onRequest(gitlabWriteNote))
	s.route("PUT"+request+"/notes/{note}", onRequest(gitlabWriteNote))
	s.route("GET"+request+"/approvals", onRequest(gitlabApprovals))
	s.route("GET"+request+"/reviewers", onRequest(gitlabReviewers))
	s.route("GET"+request+"/versions", onRequest(gitlabVersions))
	s.route("PUT"+request+"/merge", onRequest(gitlabMerge))
	s.route("GET"+project+"/merge_trains/merge_requests/{number}", onRequest(gitlabTrain))
	s.route("POST"+project+"/merge_trains/merge_requests/{number}", onRequest(gitlabTrain))
	s.serveGitLabMembers()
}

func mergeRequest(x *exchange, number int) object {
	p, m := x.Pulls[number-1], x.request(number)
	answer := object{
		"id": 1000 + number, "iid": number, "web_url": x.page("-/merge_requests", number), "title": p.Title, "description": p.Body,
		"state": map[bool]string{false: "opened", true: "closed"}[p.Closed], "sha": m.Versions[len(m.Versions)-1].Head,
		"source_branch": p.Head, "target_branch": p.Base, "source_project_id": p.headRepository(), "target_project_id": 1,
		"draft": m.Draft, "squash": m.Squash, "updated_at": m.Updated, "merge_user": nil,
	}
	if m.MergedBy != "" {
		answer["state"], answer["merge_user"] = "merged", gitlabUser(m.MergedBy)
		answer["merge_commit_sha"], answer["squash_commit_sha"] = m.MergeCommit, m.SquashCommit
	}
	return x.withTriage(number, answer)
}

// checkedRequest also says whether it can be merged.
func checkedRequest(x *exchange, number int) object {
	answer := mergeRequest(x, number)
	answer["merge_status"], answer["detailed_merge_status"] = x.mergeStatuses(number, PullPart[MergeRequest](x.Repository, number))
	return answer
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
	if query.Has("iids[]") {
		items := []object{}
		for i := range slices.Backward(x.Pulls) {
			if slices.Contains(query["iids[]"], strconv.Itoa(i+1)) {
				items = append(items, checkedRequest(x, i+1))
			}
		}
		return x.paginate(items, "per_page", 20, 100)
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
	runQuickActions(&p, p.Body)
	x.Pulls = append(x.Pulls, p)
	x.request(len(x.Pulls)).Draft = strings.HasPrefix(strings.ToLower(p.Title), "draft:")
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
	x.triageRequest(number)
	runQuickActions(p, p.Body)
	if squash := x.fields["squash"]; squash != nil {
		x.request(number).Squash = string(squash) == "true"
	}
	return reply{http.StatusOK, mergeRequest(x, number)}
}

// runQuickActions knows one of them, which is enough to see whether they would run.
func runQuickActions(p *Pull, text string) {
	p.Closed = p.Closed || slices.Contains(strings.Split(strings.ReplaceAll(text, "\r", ""), "\n"), "/close")
}

func gitlabProject(x *exchange) reply {
	answer := getRepository(x)
	project := answer.body.(object)
	project["ci_config_path"], project["builds_access_level"] = x.CI.ConfigPath, map[bool]string{false: "enabled", true: "disabled"}[x.CI.Off]
	settings := Part[GitLabProject](x.Repository)
	project["merge_method"], project["squash_option"] = cmp.Or(settings.MergeMethod, "merge"), cmp.Or(settings.SquashOption, "default_off")
	if settings.Trains { // the free tier has no such fields
		project["merge_trains_enabled"], project["merge_pipelines_enabled"] = true, true
	}
	return answer
}

func gitlabMergeRequest(x *exchange, number int, _ *MergeRequest) reply {
	m := checkedRequest(x, number)
	m["head_pipeline"] = x.pipeline(x.headPipeline(number))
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
