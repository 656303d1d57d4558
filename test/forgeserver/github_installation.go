package forgeserver

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"strconv"
	"time"
)

// wholeInstallation stands for a repository in the grant of a token that reads all of an installation's.
func wholeInstallation(app *App) string { return "installation " + strconv.Itoa(app.Installation) }

// installed are the App's permissions. Every App has metadata.
func installed(r *Repository) map[string]string {
	all := map[string]string{"metadata": "read"}
	maps.Copy(all, Part[Permissions](r).App)
	return all
}

func githubInstallation(x *exchange) reply {
	answer := getInstallation(x)
	if answer.status == http.StatusOK {
		answer.body.(object)["permissions"] = installed(x.Repository)
	}
	return answer
}

// githubToken is stricter than GitHub: a token that names no repository must only read.
func (s *Server) githubToken(x *exchange) reply {
	var wanted map[string]string
	if _ = json.Unmarshal(x.fields["permissions"], &wanted); x.fields["repositories"] != nil || len(wanted) == 0 {
		return s.createToken(x)
	}
	for _, repo := range s.repositories {
		if repo.App == nil || strconv.Itoa(repo.App.Installation) != x.PathValue("id") {
			continue
		}
		if !repo.App.signed(x.token()) {
			return badJWT
		}
		for name, level := range wanted {
			if level != "read" || installed(repo)[name] == "" {
				return invalid("The permissions requested are not granted to this installation.")
			}
		}
		token, expires := "ghs_"+rand.Text(), time.Now().Add(cmp.Or(repo.App.TokenLife, time.Hour))
		s.grants[token] = grant{wholeInstallation(repo.App), expires}
		return reply{http.StatusCreated, object{"token": token, "expires_at": expires.UTC().Format(time.RFC3339)}}
	}
	return notFound
}
