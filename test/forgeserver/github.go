package forgeserver

import (
	"net/http"
	"path"
	"slices"
	"strings"
)

func (s *Server) serveGitHub() {
	const repo = " /api/v3/repos/{owner}/{repo}"
	s.route("GET"+repo, getRepository)
	s.route("GET"+repo+"/pulls", githubList)
	s.route("POST"+repo+"/pulls", githubCreate)
	s.route("PATCH"+repo+"/pulls/{number}", githubUpdate)
	s.route("POST"+repo+"/statuses/{sha}", githubStatus)
	s.route("GET"+repo+"/issues/{number}", githubIssue)
	s.routeOpen("GET"+repo+"/installation", githubInstallation)
	s.routeOpen("POST /api/v3/app/installations/{id}/access_tokens", s.githubToken)
	s.serveGitHubFollowing(repo)
}

func invalid(message string) reply {
	return reply{http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{{"code": "custom", "message": message}}}}
}

func githubPull(x *exchange, number int) object {
	p := pullObject(x, number, "pull")
	p["draft"] = x.githubPull(number).Draft
	return p
}

// pullObject is a pull request on GitHub or Gitea.
func pullObject(x *exchange, number int, page string) object {
	p := x.Pulls[number-1]
	return object{
		"id": 1000 + number, "number": number, "html_url": x.page(page, number), "title": p.Title, "body": p.Body,
		"head": object{"ref": p.Head, "sha": x.tip(number), "repo": object{"id": p.headRepository()}},
		"base": object{"ref": p.Base, "repo": object{"id": 1}},
	}
}

// inState applies GitHub's and Gitea's filter, which is "open" unless it is given.
func (x *exchange) inState(p Pull) bool {
	state := x.URL.Query().Get("state")
	return state == "all" || p.Closed == (state == "closed")
}

func githubList(x *exchange) reply {
	// A head without its owner filters nothing.
	owner, head, filtered := strings.Cut(x.URL.Query().Get("head"), ":")
	return x.paginate(x.listPulls(githubPull, func(p Pull) bool {
		return x.inState(p) && (!filtered || owner == path.Dir(x.name) && head == p.Head)
	}), "per_page", 30, 100)
}

func githubCreate(x *exchange) reply {
	p := Pull{Head: x.field("head"), Base: x.field("base"), Title: x.field("title"), Body: x.field("body")}
	head, base := x.branch(p.Head), x.branch(p.Base)
	switch {
	case head == "" || base == "":
		return invalid("head or base is invalid")
	case p.Title == "" || x.longer("title", 256) || x.longer("body", 65536):
		return invalid("title is missing, or title or body is too long")
	case x.duplicate(p):
		return invalid("A pull request already exists for " + path.Dir(x.name) + ":" + p.Head + ".")
	case x.git("rev-list", "--max-count=1", base+".."+head) == "":
		return invalid("No commits between " + p.Base + " and " + p.Head)
	}
	x.Pulls = append(x.Pulls, p)
	x.githubPull(len(x.Pulls)).Draft = string(x.fields["draft"]) == "true"
	return reply{http.StatusCreated, githubPull(x, len(x.Pulls))}
}

func githubUpdate(x *exchange) reply {
	number, p := numbered(x, x.Pulls)
	switch {
	case p == nil:
		return notFound
	case x.longer("title", 256) || x.longer("body", 65536):
		return invalid("title or body is too long")
	}
	x.edit(p, "body")
	return reply{http.StatusOK, githubPull(x, number)}
}

func githubStatus(x *exchange) reply {
	status := x.status(x.commit(x.PathValue("sha")))
	switch {
	case status.Commit == "":
		return refuse(http.StatusUnprocessableEntity, "No commit found for SHA: "+x.PathValue("sha"))
	case !slices.Contains([]string{"error", "failure", "pending", "success"}, status.State):
		return invalid("state is not included in the list")
	case x.longer("description", 140):
		return invalid("description is too long (maximum is 140 characters)")
	case strings.ContainsFunc(status.Description, func(r rune) bool { return r > 0xFFFF }):
		return invalid("description doesn't accept 4-byte Unicode")
	}
	x.Statuses = append(x.Statuses, status)
	return reply{http.StatusCreated, object{"state": status.State}}
}

func githubIssue(x *exchange) reply {
	number, issue := numbered(x, x.Issues)
	switch {
	case issue == nil:
		return notFound
	case issue.MovedTo != "":
		x.header.Set("Location", "/api/v3/repos/"+issue.MovedTo+"/issues/1")
		return refuse(http.StatusMovedPermanently, "Moved Permanently")
	case issue.Body == "":
		return reply{http.StatusOK, object{"number": number, "title": issue.Title, "body": nil}}
	}
	return reply{http.StatusOK, object{"number": number, "title": issue.Title, "body": issue.Body}}
}
