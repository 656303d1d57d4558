package forge

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"os"
	"testing"
)

// botScopes are all that following needs.
const botScopes = "write:repository,write:issue,read:user,read:organization"

// giteaStage is a followStage on a real Gitea.
type giteaStage struct {
	realGitea
	bot string
}

// startGiteaStage makes the accounts. The bot is in the team security, since only so can it see who else is.
func startGiteaStage(t *testing.T) giteaStage {
	if os.Getenv("GITEA") == "" {
		t.Skip("set GITEA to the path of a gitea program")
	}
	g := giteaStage{realGitea: startGitea(t)}
	for _, login := range []string{"ann", "bob", "eve", "bot", "cat", "dan", "ola"} {
		g.do("POST", "/admin/users", object{"username": login, "email": login + "@example.com", "password": rand.Text(), "must_change_password": false}, nil)
	}
	g.team("security", "write", "ann", "bot")
	g.bot = g.token("bot", botScopes)
	return g
}

func (g giteaStage) team(name, access string, members ...string) {
	var team giteaTeam
	g.do("POST", "/orgs/acme/teams", object{"name": name, "units_map": object{"repo.code": access, "repo.pulls": access, "repo.actions": "read"}}, &team)
	for _, login := range members {
		g.join(team, login)
	}
}

func (g giteaStage) fresh(t *testing.T) giteaStage {
	g.realGitea = g.repository(t)
	g.do("PUT", g.repo+"/teams/security", nil, nil)
	g.do("PUT", g.repo+"/collaborators/bob", object{"permission": "write"}, nil)
	g.do("PUT", g.repo+"/collaborators/eve", object{"permission": "read"}, nil)
	g.do("POST", g.repo+"/branch_protections", object{"rule_name": "tr*", "enable_push": true, "enable_status_check": true, "status_check_contexts": []string{"test"}}, nil)
	g.propose("fix", "notes")
	return g
}

func (g giteaStage) propose(branch, path string) {
	g.put(path, "one\ntwo\n", object{"new_branch": branch})
	g.as("bot").do("POST", g.repo+"/pulls", object{"head": branch, "base": "trunk", "title": "Fix"}, nil)
}

func (g giteaStage) put(path, content string, where object) {
	where["content"] = base64.StdEncoding.EncodeToString([]byte(content))
	g.do("POST", g.repo+"/contents/"+path, where, nil)
}

func (g giteaStage) as(login string) giteaStage { g.sudo = login; return g }

func (g giteaStage) protect(rules object) {
	g.do("PATCH", g.repo+"/branch_protections/tr*", rules, nil)
}

func (g giteaStage) config() Config {
	return Config{Kind: Gitea, RepositoryURL: g.url + g.repo[len("/repos"):], Credentials: Credentials{Token: g.bot}}
}

func (g giteaStage) head() string {
	var branch struct{ Commit struct{ ID string } }
	g.do("GET", g.repo+"/branches/fix", nil, &branch)
	return branch.Commit.ID
}

func (g giteaStage) push() string { return g.commit(object{"branch": "fix"}) }
func (g giteaStage) conflict()    { g.put("notes", "other\n", object{"branch": "trunk"}) }
func (g giteaStage) close()       { g.closePull(1) }

func (g giteaStage) review(login string, kind RemarkKind, text string, lines ...LineComment) {
	var comments []object
	for _, line := range lines {
		comments = append(comments, object{"path": line.Path, "new_position": line.Line, "body": line.Text})
	}
	event := map[RemarkKind]string{Approval: "APPROVED", Objection: "REQUEST_CHANGES", Instruction: "COMMENT"}[kind]
	g.as(login).do("POST", g.repo+"/pulls/1/reviews", object{"event": event, "body": text, "comments": comments}, nil)
}

func (g giteaStage) dismiss(login string) {
	var reviews []giteaReview
	g.do("GET", g.repo+"/pulls/1/reviews", nil, &reviews)
	var last int64
	for _, r := range reviews {
		if r.User.Login == login {
			last = r.ID
		}
	}
	g.do("POST", fmt.Sprintf("%s/pulls/1/reviews/%d/dismissals", g.repo, last), object{"message": "No"}, nil)
}

func (g giteaStage) say(login, text string) {
	g.as(login).do("POST", g.repo+"/issues/1/comments", object{"body": text}, nil)
}

func (g giteaStage) sayOnLine(login, text string) {
	g.review(login, Instruction, "", LineComment{"notes", 1, text})
}

func (g giteaStage) said(login string) (bodies []string) {
	var comments []giteaComment
	g.do("GET", g.repo+"/issues/1/comments", nil, &comments)
	for _, c := range comments {
		if c.User.Login == login {
			bodies = append(bodies, c.Body)
		}
	}
	return bodies
}

func (g giteaStage) build(commit, name string, state State) {
	g.do("POST", g.repo+"/statuses/"+commit, object{"context": name, "state": state}, nil)
}

func (g giteaStage) description() (title, body string) {
	p := g.pulls()[0]
	return p.Title, p.Body
}

func (g giteaStage) join(team giteaTeam, login string) {
	g.do("PUT", fmt.Sprintf("/teams/%d/members/%s", team.ID, login), nil, nil)
}
