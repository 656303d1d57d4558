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
	s.route("GET"+project, getRepository)
	s.route("GET"+project+"/merge_requests", gitlabList)
	s.route("POST"+project+"/merge_requests", gitlabCreate)
	s.route("PUT"+project+"/merge_requests/{number}", gitlabUpdate)
	s.route("POST"+project+"/statuses/{sha}", gitlabStatus)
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

func gitlabStatus(x *exchange) reply {
	status := x.status(x.commit(x.PathValue("sha")))
	unfinished := slices.IndexFunc(x.Statuses, func(s Status) bool {
		return s.Commit == status.Commit && s.Context == status.Context && (s.State == "pending" || s.State == "running")
	})
	switch {
	case !slices.Contains([]string{"pending", "running", "success", "failed", "canceled", "skipped"}, status.State):
		return reply{http.StatusBadRequest, object{"error": "state does not have a valid value"}}
	case status.Commit == "":
		return refuse(http.StatusNotFound, "404 Commit Not Found")
	case x.git("branch", "--contains", status.Commit) == "":
		return refuse(http.StatusNotFound, "404 References for commit Not Found")
	case x.longer("description", 255):
		return tooLong("description")
	case x.longer("target_url", 255):
		return tooLong("target_url")
	case unfinished < 0:
		x.Statuses = append(x.Statuses, status)
	case status.State == "pending":
		return refuse(http.StatusBadRequest, "Cannot transition status via :enqueue from :"+x.Statuses[unfinished].State+` (Reason(s): Status cannot transition via "enqueue")`)
	default:
		x.Statuses[unfinished] = status
	}
	return reply{http.StatusCreated, object{"status": status.State}}
}

func gitlabIssue(x *exchange) reply {
	number, issue := numbered(x, x.Issues)
	if issue == nil {
		return notFound
	}
	return reply{http.StatusOK, object{"iid": number, "title": issue.Title, "description": issue.Body, "confidential": issue.Confidential}}
}
