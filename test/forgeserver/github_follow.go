package forgeserver

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// perPull spaces out the IDs of reviews and comments, so that each tells its pull request.
const perPull = 100_000

func (s *Server) serveGitHubFollowing(repo string) {
	s.route("GET"+repo+"/pulls/{number}/reviews", onGitHubPull(githubReviews))
	s.route("GET"+repo+"/pulls/{number}/comments", onGitHubPull(githubLineComments))
	s.route("GET"+repo+"/issues/{number}/comments", onGitHubPull(githubComments))
	s.route("POST"+repo+"/issues/{number}/comments", onGitHubPull(githubComment))
	s.route("PATCH"+repo+"/issues/comments/{id}", githubEditComment)
	s.route("PUT"+repo+"/pulls/{number}/merge", onGitHubPull(s.githubMerge))
	s.route("GET"+repo+"/collaborators/{login}/permission", githubPermission)
	s.route("GET"+repo+"/branches/{branch...}", githubBranch)
	s.route("GET"+repo+"/rules/branches/{branch...}", githubBranchRules)
	s.route("GET"+repo+"/commits/{sha}/check-runs", checksAPI(githubCheckRuns))
	s.route("GET"+repo+"/commits/{sha}/status", githubCombinedStatus)
	s.route("GET"+repo+"/check-runs/{number}", checksAPI(onGitHubRun(githubCheckRun)))
	s.route("GET"+repo+"/check-runs/{number}/annotations", checksAPI(onGitHubRun(githubAnnotations)))
	s.route("GET"+repo+"/compare/{range...}", githubCompare)
	s.route("GET"+repo+"/actions/runs", githubWorkflowRuns)
	s.route("GET"+repo+"/actions/runs/{number}/jobs", onGitHubRun(githubJobs))
	s.route("GET"+repo+"/actions/jobs/{number}/logs", onGitHubRun(githubJobLog))
	s.routeOpen("GET /api/v3/orgs/{org}/teams/{team}", s.githubTeam)
	s.routeOpen("GET /api/v3/orgs/{org}/teams/{team}/memberships/{login}", s.githubTeam)
	s.HandleFunc("POST /api/graphql", s.serveGraphQL)
}

func onGitHubPull(handle func(x *exchange, number int) reply) func(*exchange) reply {
	return func(x *exchange) reply {
		number, p := numbered(x, x.Pulls)
		if p == nil {
			return notFound
		}
		return handle(x, number)
	}
}

// githubLogin is the account behind the request's token.
func (x *exchange) githubLogin() string {
	if strings.HasPrefix(x.token(), "ghs_") {
		return GitHubBot
	}
	return GitHubUser
}

// orNull is null in place of a zero value.
func orNull[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

func githubNote(id int, login, body string) object {
	note := object{"id": id, "body": body, "user": nil}
	if login != "" {
		note["user"] = object{"login": login}
	}
	return note
}

func githubReviews(x *exchange, number int) reply {
	items := []object{}
	for i, review := range x.githubPull(number).Reviews {
		item := githubNote(number*perPull+i, review.Login, review.Body)
		item["state"], item["commit_id"] = review.State, orNull(review.Commit)
		if review.State != "PENDING" {
			item["submitted_at"] = review.Time.UTC().Format(time.RFC3339)
		}
		items = append(items, item)
	}
	return x.paginate(items, "per_page", 30, 100)
}

func githubLineComments(x *exchange, number int) reply {
	items := []object{}
	for i, review := range x.githubPull(number).Reviews {
		for j, c := range review.Lines {
			item := githubNote(number*perPull+i*100+j, cmp.Or(c.Login, review.Login), c.Body)
			item["pull_request_review_id"], item["path"], item["created_at"] = number*perPull+i, c.Path, review.Time.UTC().Format(time.RFC3339)
			item["line"], item["original_line"], item["subject_type"] = max(c.Line, 1), max(c.Line, 1), "line"
			if c.Line == 0 {
				item["subject_type"] = "file"
			}
			if c.Outdated {
				item["line"] = nil
			}
			items = append(items, item)
		}
	}
	return x.paginate(items, "per_page", 30, 100)
}

func githubComments(x *exchange, number int) reply {
	items := []object{}
	for i, c := range x.githubPull(number).Comments {
		item := githubNote(number*perPull+i, c.Login, c.Body)
		item["created_at"] = c.Time.UTC().Format(time.RFC3339)
		items = append(items, item)
	}
	return x.paginate(items, "per_page", 30, 100)
}

func githubComment(x *exchange, number int) reply {
	if x.field("body") == "" || x.longer("body", 65536) {
		return invalid("body is missing or too long")
	}
	p := x.githubPull(number)
	p.Comments = append(p.Comments, GitHubComment{Login: x.githubLogin(), Body: x.field("body"), Time: time.Now()})
	return reply{http.StatusCreated, githubNote(number*perPull+len(p.Comments)-1, x.githubLogin(), x.field("body"))}
}

func githubEditComment(x *exchange) reply {
	id, _ := strconv.Atoi(x.PathValue("id"))
	comments := x.githubPull(id / perPull).Comments
	switch {
	case id < perPull || id%perPull >= len(comments):
		return notFound
	case x.field("body") == "" || x.longer("body", 65536):
		return invalid("body is missing or too long")
	}
	c := &comments[id%perPull]
	c.Body = x.field("body")
	return reply{http.StatusOK, githubNote(id, c.Login, c.Body)}
}

// baseRole is the older name for an account's role, and empty if there is no such account.
func (x *exchange) baseRole(login string) string {
	role := x.github().Roles[login]
	if login == GitHubUser {
		role = "admin"
	}
	return cmp.Or(map[string]string{"maintain": "write", "triage": "read"}[role], role)
}

func githubPermission(x *exchange) reply {
	login := x.PathValue("login")
	if x.baseRole(login) == "" {
		return refuse(http.StatusNotFound, login+" is not a user")
	}
	return reply{http.StatusOK, object{"permission": x.baseRole(login), "role_name": x.github().Roles[login]}}
}

func (s *Server) githubTeam(x *exchange) reply {
	for name, repo := range s.repositories {
		members, ok := Part[GitHub](repo).Teams[x.PathValue("org")+"/"+x.PathValue("team")]
		if !ok || s.access(name, x.token()) == None {
			continue
		}
		if x.PathValue("login") == "" {
			return reply{http.StatusOK, object{"slug": x.PathValue("team")}}
		}
		if state := members[x.PathValue("login")]; state != "" {
			return reply{http.StatusOK, object{"state": state, "role": "member"}}
		}
	}
	return notFound
}
