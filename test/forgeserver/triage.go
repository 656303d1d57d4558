package forgeserver

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// Triage is the labels and reviewers that a repository has as a Part, and that a pull request has as a PullPart.
type Triage struct{ Labels, People, Teams []string }

func init() {
	moreRoutes = append(moreRoutes, func(s *Server) {
		const github, gitea = " /api/v3/repos/{owner}/{repo}", " /api/v1/repos/{owner}/{repo}"
		s.route("GET"+github+"/labels", listLabels("per_page"))
		s.route("GET"+gitea+"/labels", listLabels("limit"))
		s.route("GET /api/v4/projects/{repo}/labels", listLabels("per_page"))
		s.route("POST"+github+"/issues/{number}/labels", onTriage(githubLabel))
		s.route("POST"+gitea+"/issues/{number}/labels", onTriage(giteaLabel))
		s.route("POST"+github+"/pulls/{number}/requested_reviewers", onTriage(githubAsk))
		s.route("POST"+gitea+"/pulls/{number}/requested_reviewers", onTriage(giteaAsk))
		s.route("GET"+gitea+"/teams/{team}", func(x *exchange) reply {
			if len(Part[Triage](x.Repository).Teams) == 0 {
				return refuse(http.StatusMethodNotAllowed, "repo is not owned by an organization")
			}
			return reply{http.StatusOK, object{"name": x.PathValue("team")}}
		})
	})
}

func onTriage(handle func(x *exchange, known, has *Triage) reply) func(*exchange) reply {
	return func(x *exchange) reply {
		number, p := numbered(x, x.Pulls)
		if p == nil {
			return notFound
		}
		return handle(x, Part[Triage](x.Repository), PullPart[Triage](x.Repository, number))
	}
}

func (x *exchange) names(field string) (names []string) {
	_ = json.Unmarshal(x.fields[field], &names)
	return names
}

func objectsOf(key string, values []string) []object {
	items := []object{}
	for _, value := range values {
		items = append(items, object{key: value})
	}
	return items
}

// include reports whether the name is new to the list.
func include(list *[]string, name string) bool {
	if slices.Contains(*list, name) {
		return false
	}
	*list = append(*list, name)
	return true
}

func listLabels(size string) func(*exchange) reply {
	return func(x *exchange) reply {
		return x.paginate(objectsOf("name", Part[Triage](x.Repository).Labels), size, 20, 50)
	}
}

// githubLabel creates a label that is missing.
func githubLabel(x *exchange, known, has *Triage) reply {
	for _, name := range x.names("labels") {
		include(&known.Labels, name)
		include(&has.Labels, name)
	}
	return reply{http.StatusOK, objectsOf("name", has.Labels)}
}

// giteaLabel passes over one.
func giteaLabel(x *exchange, known, has *Triage) reply {
	for _, name := range x.names("labels") {
		if slices.Contains(known.Labels, name) {
			include(&has.Labels, name)
		}
	}
	return reply{http.StatusOK, objectsOf("name", has.Labels)}
}

// ask asks all that a request names, or none if one is unknown. It returns those who had not been asked.
func (x *exchange) ask(known, has *Triage, teams []string) (added []string, ok bool) {
	people := x.names("reviewers")
	for i, login := range people {
		at := slices.IndexFunc(known.People, func(other string) bool { return strings.EqualFold(login, other) })
		if at < 0 {
			return nil, false
		}
		people[i] = known.People[at]
	}
	if slices.ContainsFunc(teams, func(team string) bool { return !slices.Contains(known.Teams, team) }) {
		return nil, false
	}
	return append(slices.DeleteFunc(people, func(login string) bool { return !include(&has.People, login) }),
		slices.DeleteFunc(teams, func(team string) bool { return !include(&has.Teams, team) })...), true
}

func githubAsk(x *exchange, known, has *Triage) reply {
	if _, ok := x.ask(known, has, x.names("team_reviewers")); !ok {
		return refuse(http.StatusUnprocessableEntity, "Reviews may only be requested from collaborators.")
	}
	return reply{http.StatusCreated, object{"requested_reviewers": objectsOf("login", has.People), "requested_teams": objectsOf("slug", has.Teams)}}
}

// giteaAsk takes a repository without teams for a person's, where Gitea ignores any team.
func giteaAsk(x *exchange, known, has *Triage) reply {
	var teams []string
	if len(known.Teams) > 0 {
		teams = x.names("team_reviewers")
	}
	added, ok := x.ask(known, has, teams)
	if !ok {
		return notFound
	}
	return reply{http.StatusCreated, slices.Repeat([]object{{"state": "REQUEST_REVIEW"}}, len(added))}
}
