package contract

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
)

func TestValidateFollowing(t *testing.T) {
	const (
		merged = "type: GitHub, until: Merged, "
		anyone = `users: [{login: "*", user: "*@example.com"}], `
	)
	role := func(holders string) string { return "roles: [{name: maintainer, " + holders + "}]" }
	// Each fault is its field, and some words of its message.
	for fields, want := range map[string][]string{
		merged + anyone + role("users: [Ann, b_o.b-2], teams: [acme/web-team]") + ", merge: Squash, buildRepairs: 0, pullRequest: {draft: true}": nil,
		merged + "users: [{login: ann, user: a}], " + role("users: [ANN]"):                                                                       nil,
		"type: GitLab, until: Merged, " + anyone + role("teams: [acme, acme/web/core]"):                                                          nil,
		`type: Gitea, pullRequest: {labels: ["a, b", kind/bug], reviewers: [ann, acme/web], closeIssue: true}`:                                   nil,

		"type: GitHub, merge: Merge, buildRepairs: 0, " + anyone + role("users: [a]"): {"merge: add until", "buildRepairs: add until", "roles: add until"},
		"type: GitHub, until: Opened, merge: Merge":                                   {"merge: add until"},
		merged + anyone + "roles: [{name: securty, users: [a]}]":                      {"roles[0].name: the roles are maintainer"},
		merged + anyone + "roles: [{name: maintainer}]":                               {"roles[0]: list the users"},
		merged + role("teams: [a/b]"):                                                 {"users: no approval counts"},
		merged + "users: [{login: ann, user: a}], " + role("users: [bob]"):            {"roles[0].users[0]: never count"},
		merged + anyone + role(`users: ["@a", a/b, a@example.com, "*", c, C]`): {
			"roles[0].users[0]: without the @", "roles[0].users[1]: under teams", "roles[0].users[2]: no mail", "roles[0].users[3]: pattern", "roles[0].users[5]: listed as c"},
		merged + anyone + role(`teams: ["@a/b", web, a/b/c, "a/Web Team", a/..]`): {
			"roles[0].teams[0]: without the @", "roles[0].teams[1]: ORGANISATION/TEAM", "roles[0].teams[2]: TEAM", "roles[0].teams[3]: TEAM", "roles[0].teams[4]: TEAM"},
		"type: GitLab, until: Merged, " + anyone + role("teams: [/acme]"):                        {"roles[0].teams[0]: full path"},
		merged + `users: [{login: ann, user: a}, {login: Ann, user: b}, {login: "@b", user: b}]`: {"users[1]: listed as ann", "users[2]: without the @"},
		merged + `users: [{login: "*", user: all}, {login: a, user: "a "}]`:                      {"users[0].user: one person", "users[1].user: space"},
		`type: GitLab, pullRequest: {labels: ["a,b", " c", d, D], reviewers: [acme/web, "@a"]}`: {
			"pullRequest.labels[0]: comma", "pullRequest.labels[1]: space", "pullRequest.labels[3]: listed as d", "pullRequest.reviewers[0]: list logins", "pullRequest.reviewers[1]: without the @"},
	} {
		c := written(t, "demo/shop", soundSpec, `repositories: [{url: "https://host/a/b", credentials: {name: git}, forge: {`+fields+"}}]")
		errs := Validate(c, nil, selection.ValidateExpression)
		if len(errs) != len(want) {
			t.Errorf("%s: got %v, want %q", fields, errs, want)
			continue
		}
		for i, err := range errs {
			if at, words, _ := strings.Cut(want[i], ": "); err.Field != "spec.repositories[0].forge."+at || !strings.Contains(err.Detail, words) {
				t.Errorf("%s: got %v, want %q", fields, err, want[i])
			}
		}
	}
}
