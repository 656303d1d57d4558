package ci

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestWhoAsked(t *testing.T) {
	rerun := []string{"GITHUB_RUN_ATTEMPT=1", "GITHUB_RUN_ATTEMPT=2 GITHUB_TRIGGERING_ACTOR=admin"}
	for name, tc := range map[string]struct {
		delivery
		edits       []string
		users, want string
	}{
		"no mapping":                   {githubComment, nil, "", "Developer= reporter="},
		"no mapping, a build":          {gitlabBuild, nil, "", "pusher="},
		"the same names":               {githubComment, nil, "*=*", "Developer=Developer reporter=reporter"},
		"a label":                      {githubLabel, nil, "*=oidc:*", "Developer=oidc:Developer reporter=oidc:reporter"},
		"an issue from outside":        {githubComment, nil, "developer=dev", "Developer=dev"},
		"their own issue":              {githubComment, []string{"reporter", "developer"}, "*=*", "Developer=Developer"},
		"a rerun":                      {githubBuild, rerun, "*=*", "pusher=pusher admin=admin"},
		"a rerun by someone unknown":   {githubBuild, rerun, "pusher=p", "users does not say who admin is in the cluster: add admin=NAME"},
		"the owner of a trigger token": {gitlabComment, nil, "*=*", "Developer=Developer"},
		"a retry of a webhook's job":   {gitlabComment, []string{"RETRY_COUNT=0", "RETRY_COUNT=1"}, "*=*", "Developer=Developer pusher=pusher"},
	} {
		e, err := tc.event(t, tc.edits...)
		expect.NoError(t, err)
		users, err := ParseUsers(Lines(tc.users))
		expect.NoError(t, err)
		var got []string
		if lane, err := e.Lane(Options{Users: users}); err != nil {
			got = []string{err.Error()}
		} else {
			for _, asker := range lane.Spec.AskedBy {
				got = append(got, asker.Login+"="+asker.User)
			}
		}
		expect.Equal(t, name, strings.Join(got, " "), tc.want)
	}
}
