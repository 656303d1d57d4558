package forgeserver

import (
	"net/http"
	"slices"
	"strings"
)

func (s *Server) serveGitea() {
	const repo = " /api/v1/repos/{owner}/{repo}"
	s.route("GET"+repo, getRepository)
	s.route("GET"+repo+"/pulls", giteaList)
	s.route("POST"+repo+"/pulls", giteaCreate)
	s.route("PATCH"+repo+"/pulls/{number}", giteaUpdate)
	s.route("POST"+repo+"/statuses/{sha}", giteaStatus)
	s.route("GET"+repo+"/git/commits/{sha}", giteaCommit)
	s.route("GET"+repo+"/issues/{number}", githubIssue)
}

func giteaPull(x *exchange, number int) object {
	p := pullObject(x, number, "pulls")
	p["draft"] = strings.HasPrefix(strings.ToUpper(x.Pulls[number-1].Title), "WIP:")
	return p
}

func giteaList(x *exchange) reply {
	items := x.listPulls(giteaPull, x.inState)
	if x.URL.Query().Get("sort") == "oldest" {
		slices.Reverse(items)
	}
	return x.paginate(items, "limit", 30, 50)
}

func giteaCreate(x *exchange) reply {
	p := Pull{Head: x.field("head"), Base: x.field("base"), Title: x.field("title"), Body: x.field("body")}
	switch {
	case p.Head == "" || p.Base == "" || p.Title == "":
		return refuse(http.StatusUnprocessableEntity, "[Head Base Title]: Required")
	case x.branch(p.Head) == "" || x.branch(p.Base) == "":
		return notFound
	case x.duplicate(p):
		return refuse(http.StatusConflict, "pull request already exists for these targets")
	}
	x.Pulls = append(x.Pulls, p)
	return reply{http.StatusCreated, giteaPull(x, len(x.Pulls))}
}

func giteaUpdate(x *exchange) reply {
	number, p := numbered(x, x.Pulls)
	if p == nil {
		return notFound
	}
	x.edit(p, "body")
	return reply{http.StatusCreated, giteaPull(x, number)}
}

func giteaStatus(x *exchange) reply {
	status := x.status(x.commit(x.PathValue("sha")))
	if status.Commit == "" {
		return refuse(http.StatusInternalServerError, "")
	}
	x.Statuses = append(x.Statuses, status)
	return reply{http.StatusCreated, object{"status": status.State}}
}

func giteaCommit(x *exchange) reply {
	commit := x.commit(x.PathValue("sha"))
	if commit == "" {
		return notFound
	}
	return reply{http.StatusOK, object{"sha": commit}}
}
