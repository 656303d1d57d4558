package forgeserver

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/http"
	"path"
	"strings"
)

func gitlabUser(login string) object {
	return object{"id": crc32.ChecksumIEEE([]byte(login)), "username": login}
}

func (s *Server) serveGitLabMembers() {
	directory := func() *GitLabDirectory { return Part[GitLabDirectory](s.repository("")) }
	route := func(pattern string, handle func(*exchange) reply) {
		s.routeOpen("GET /api/v4"+pattern, func(x *exchange) reply {
			if s.tokens[x.token()] == None {
				return refuse(http.StatusUnauthorized, "401 Unauthorized")
			}
			if group := x.PathValue("group"); group != "" && directory().Groups[group] == nil {
				return refuse(http.StatusNotFound, "404 Group Not Found")
			}
			return handle(x)
		})
	}
	route("/user", func(*exchange) reply { return reply{http.StatusOK, gitlabUser(GitLabSelf)} })
	route("/users", func(x *exchange) reply {
		items := []object{}
		for login := range directory().Users {
			if strings.EqualFold(login, cmp.Or(x.URL.Query().Get("username"), login)) {
				items = append(items, gitlabUser(login))
			}
		}
		return reply{http.StatusOK, items}
	})
	route("/groups/{group}", func(x *exchange) reply { return reply{http.StatusOK, object{"full_path": x.PathValue("group")}} })
	route("/groups/{group}/members/all/{id}", func(x *exchange) reply { return directory().member(x, x.PathValue("group"), nil) })
	s.route("GET /api/v4/projects/{repo}/members/all/{id}", func(x *exchange) reply {
		return directory().member(x, path.Dir(x.name), Part[GitLabProject](x.Repository).Members)
	})
}

// member has the highest level that the user has directly, in a group, or in one above that.
func (d *GitLabDirectory) member(x *exchange, group string, direct map[string]int) reply {
	for login, state := range d.Users {
		member, level := gitlabUser(login), direct[login]
		for above := group; len(above) > 1; above = path.Dir(above) {
			level = max(level, d.Groups[above][login])
		}
		if fmt.Sprint(member["id"]) == x.PathValue("id") && level > 0 {
			member["state"], member["access_level"] = state, level
			return reply{http.StatusOK, member}
		}
	}
	return refuse(http.StatusNotFound, "404 Not found")
}
