package forge

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func commanders(s Snapshot) (logins []string) {
	for _, r := range s.Remarks {
		logins = append(logins, r.Login)
	}
	return logins
}

var giteaPeople = map[string]func(*testing.T, giteaStage){
	"a team that only reads is not heard, though Gitea lists it among the assignees": func(t *testing.T, g giteaStage) {
		g.team("readers", "read", "cat")
		g.team("backend", "write", "dan")
		g.do("PUT", g.repo+"/teams/backend", nil, nil)
		var owners []giteaTeam
		g.do("GET", "/user/teams", nil, &owners)
		for _, team := range owners {
			g.join(team, "ola")
		}
		for _, login := range []string{"ann", "bob", "dan", "ola", "eve"} {
			g.say(login, "/lane go")
		}
		expect.Equal(t, "where all teams write", commanders(snapshotOf(t, g)), []string{"ann", "bob", "dan", "ola"})

		g.do("PUT", g.repo+"/teams/readers", nil, nil)
		g.say("cat", "/lane go")
		g.review("cat", Objection, "No")
		got := snapshotOf(t, g)
		expect.Equal(t, "beside a hidden team of readers", commanders(got), []string{"ann", "ola"})
		expect.Contains(t, strings.Join(got.Notes, "\n"), "bob may write", "cat may write", "dan may write")
		g.review("dan", Approval, "")
		expect.Equal(t, "with a review that Gitea counts", commanders(snapshotOf(t, g)), []string{"ann", "ola", "dan"})

		admin := g
		admin.bot = g.write
		all := []string{"ann", "bob", "dan", "ola", "dan"}
		expect.Equal(t, "for an administrator", commanders(snapshotOf(t, admin)), all)
		var found struct{ Data []giteaTeam }
		g.do("GET", "/orgs/acme/teams/search?q=readers", nil, &found)
		g.join(found.Data[0], "bot")
		expect.Equal(t, "once the readers can be seen", commanders(snapshotOf(t, g)), all)
	},
	"a team that cannot be seen is named, and has no members": func(t *testing.T, g giteaStage) {
		g.team("secret", "write", "ann")
		g.review("ann", Approval, "")
		got, err := connect(t, g.config()).Read(t.Context(), 1, []string{"acme/secret", "acme/typo", "nobody/x", "ACME/Security"})
		expect.NoError(t, err)
		expect.Equal(t, "the teams", got.Remarks[0].Teams, []string{"ACME/Security"})
		expect.Contains(t, strings.Join(got.Notes, "\n"), "acme/secret", "acme/typo", "nobody/x")
	},
	"a person's repository needs no read:organization, and a missing scope is named": func(t *testing.T, g giteaStage) {
		g.do("POST", "/user/repos", object{"name": g.name, "auto_init": true, "default_branch": "trunk"}, nil)
		g.repo, g.bot = "/repos/boss/"+g.name, g.token("bot", "write:repository,write:issue,read:user")
		for login, access := range map[string]string{"bot": "write", "bob": "write", "cat": "read"} {
			g.do("PUT", g.repo+"/collaborators/"+login, object{"permission": access}, nil)
		}
		g.propose("fix", "notes")
		for _, login := range []string{"boss", "bob", "cat", "eve"} {
			g.say(login, "/lane go")
		}
		expect.Equal(t, "who is heard", commanders(snapshotOf(t, g)), []string{"boss", "bob"})
		g.do("DELETE", g.repo+"/collaborators/bob", nil, nil)
		expect.Equal(t, "after one has left", commanders(snapshotOf(t, g)), []string{"boss"})
		g.bot = g.token("bot", "write:repository,read:issue")
		_, err := connect(t, g.config()).Read(t.Context(), 1, nil)
		is(t, err, ErrAccess, "read:user")
	},
}
