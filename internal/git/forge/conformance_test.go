package forge

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

type pulls = []forgeserver.Pull

var fix = PullRequestSpec{Head: "lane/fix#1+x", Title: "Fix", Body: "Checked."}

// conformance is what holds on every forge, real or not.
var conformance = map[string]func(*testing.T, stage){
	"a pull request is opened once, and then only its body is updated": func(t *testing.T, s stage) {
		s.branch(fix.Head)
		first := ensure(t, s, fix)
		expect.Equal(t, "the first pull requests", s.pulls(), pulls{{Head: fix.Head, Base: "trunk", Title: "Fix", Body: "Checked."}})
		if !strings.HasPrefix(first.URL, strings.TrimSuffix(s.config().RepositoryURL, ".git")) || !strings.HasSuffix(first.URL, "/1") || first.Number != 1 {
			t.Errorf("got %+v, want number 1 and its page", first)
		}
		expect.Equal(t, "a repeat", ensure(t, s, fix), first)
		expect.Equal(t, "an update", ensure(t, s, PullRequestSpec{Head: fix.Head, Title: "Fix more", Body: "直した"}), first)
		expect.Equal(t, "the pull requests", s.pulls(), pulls{{Head: fix.Head, Base: "trunk", Title: "Fix", Body: "直した"}})
	},
	"a fork's branch of the same name is left alone": func(t *testing.T, s stage) {
		s.branch(fix.Head)
		theirs := forgeserver.Pull{Head: fix.Head, Base: "trunk", Title: "Theirs", Fork: true}
		s.openPull(theirs)
		expect.Equal(t, "the number", ensure(t, s, fix).Number, 2)
		expect.Equal(t, "the fork's", s.pulls()[0], theirs)
	},
	"a closed pull request is left alone": func(t *testing.T, s stage) {
		s.branch(fix.Head)
		s.closePull(ensure(t, s, fix).Number)
		ensure(t, s, PullRequestSpec{Head: fix.Head, Title: "Again"})
		expect.Equal(t, "the pull requests", s.pulls(), pulls{
			{Head: fix.Head, Base: "trunk", Title: "Fix", Body: "Checked.", Closed: true}, {Head: fix.Head, Base: "trunk", Title: "Again"}})
	},
	"a closed pull request is found by its commit": func(t *testing.T, s stage) {
		commit := s.branch(fix.Head)
		closed := func(commit string) PullRequest {
			pull, found, err := connect(t, s.config()).Closed(t.Context(), fix.Head, commit)
			expect.NoError(t, err)
			expect.Equal(t, "found", found, pull.Number > 0)
			return pull
		}
		opened := ensure(t, s, fix)
		expect.Equal(t, "while it is open", closed(commit), PullRequest{})
		s.closePull(opened.Number)
		expect.Equal(t, "once it is closed", closed(commit), opened)
		expect.Equal(t, "by another commit", closed(s.branch("other")), PullRequest{})
	},
	"the pull request into the base is found on any page": func(t *testing.T, s stage) {
		s.branch(fix.Head)
		for i := range 5 {
			s.branch(fmt.Sprint("release-", i+1))
			s.openPull(forgeserver.Pull{Head: fix.Head, Base: fmt.Sprint("release-", i+1), Title: "Old"})
		}
		for _, number := range []int{1, 3, 5} {
			expect.Equal(t, "the number", ensure(t, s, PullRequestSpec{Head: fix.Head, Base: fmt.Sprint("release-", number), Title: "New"}).Number, number)
		}
	},
	"a pull request that was pointed elsewhere stays so, and another head's is not taken": func(t *testing.T, s stage) {
		s.branch(fix.Head)
		s.branch("release")
		other := forgeserver.Pull{Head: "release", Base: "trunk", Title: "Other"}
		s.openPull(other)
		s.openPull(forgeserver.Pull{Head: fix.Head, Base: "release", Title: "Old"})
		ensure(t, s, fix)
		expect.Equal(t, "the pull requests", s.pulls(), pulls{other, {Head: fix.Head, Base: "release", Title: "Old", Body: "Checked."}})
	},
	"a second pull request for the same branches is refused": func(t *testing.T, s stage) {
		s.branch(fix.Head)
		ensure(t, s, fix)
		_, err := connect(t, s.config()).dialect.createPull(t.Context(), PullRequestSpec{Head: fix.Head, Base: "trunk", Title: "Twice"})
		is(t, err, ErrRefused, "already exists")
	},
	"a missing branch is a lasting error": func(t *testing.T, s stage) {
		want := ErrRefused
		if s.config().Kind == Gitea {
			want = ErrNotFound
		}
		_, err := connect(t, s.config()).EnsurePullRequest(t.Context(), fix)
		is(t, err, want)
	},
	"long text is cut, and a line of it is no command": func(t *testing.T, s stage) {
		s.branch(fix.Head)
		for range 2 {
			ensure(t, s, PullRequestSpec{Head: fix.Head, Title: strings.Repeat("t\n", 300), Body: "/close\r\n\r/close\n" + strings.Repeat("b", 2*MaxBody)})
			if got := s.pulls(); len(got) != 1 || got[0].Closed || !strings.HasSuffix(got[0].Title, "…") || !strings.HasSuffix(got[0].Body, "b…") {
				t.Fatalf("got %.80v, want one that is open and cut", got)
			}
		}
	},
	"a status goes from any state to any, on its commit alone": func(t *testing.T, s stage) {
		commit, other, client := s.branch("a"), s.branch("b"), connect(t, s.config())
		for _, state := range []State{Pending, Pending, Success, Success, Failure, Failure, Pending, Failure, Success, Pending} {
			expect.NoError(t, client.SetStatus(t.Context(), commit, Status{State: state, Description: "is " + string(state), TargetURL: "https://example.com/lane"}))
			want := forgeserver.Status{Commit: commit, Context: "lanekeeper/gate", State: string(state), Description: "is " + string(state), TargetURL: "https://example.com/lane"}
			if state == Failure && s.config().Kind == GitLab {
				want.State = "failed"
			}
			expect.Equal(t, "the status", s.gate(commit), want)
		}
		expect.Equal(t, "another commit's", s.gate(other), forgeserver.Status{})
	},
	"a status is made to fit": func(t *testing.T, s stage) {
		commit := s.branch("a")
		expect.NoError(t, connect(t, s.config()).SetStatus(t.Context(), commit,
			Status{State: Success, Description: "🎉\n" + strings.Repeat("x", 300), TargetURL: "https://example.com/" + strings.Repeat("x", 300)}))
		expect.Equal(t, "the status", s.gate(commit), forgeserver.Status{Commit: commit, Context: StatusContext, State: "success", Description: "\uFFFD " + strings.Repeat("x", 133) + "…"})
	},
	"a status needs a commit that exists": func(t *testing.T, s stage) {
		config := s.config()
		config.Patience = time.Millisecond
		client := connect(t, config)
		is(t, pass(t.Context(), client, "trunk"), ErrRefused, "whole commit ID")
		want := map[Kind]error{GitHub: ErrRefused, GitLab: ErrNotFound, Gitea: ErrNotFound}[s.config().Kind]
		is(t, pass(t.Context(), client, strings.Repeat("a", 40)), want)
	},
	"an issue is read": func(t *testing.T, s stage) {
		want := Issue{Title: "Login loops", Body: "Users land\non the home page."}
		url, client := s.fileIssue(want), connect(t, s.config())
		got, err := client.Issue(t.Context(), url+"#issuecomment-2")
		expect.NoError(t, err)
		expect.Equal(t, "the issue", got, want)
		_, err = client.Issue(t.Context(), url+"9")
		is(t, err, ErrNotFound)
	},
	"credentials that fall short are told apart from a missing repository": func(t *testing.T, s stage) {
		commit := s.branch(fix.Head)
		for _, token := range []string{s.readToken(), strings.Repeat("0", 40)} {
			config := s.config()
			config.Credentials.Token = token
			is(t, pass(t.Context(), connect(t, config), commit), ErrAccess, "credentials")
			_, err := connect(t, config).EnsurePullRequest(t.Context(), fix)
			is(t, err, ErrAccess)
			if strings.Contains(err.Error(), token) {
				t.Errorf("the error %q holds the token", err)
			}
		}
		config := s.config()
		config.RepositoryURL = strings.TrimSuffix(config.RepositoryURL, ".git") + "-gone"
		is(t, pass(t.Context(), connect(t, config), commit), ErrNotFound)
	},
}

func TestConformance(t *testing.T) {
	for _, kind := range []Kind{GitHub, GitLab, Gitea} {
		for name, test := range conformance {
			t.Run(string(kind)+"/"+name, func(t *testing.T) {
				t.Parallel()
				test(t, newStandIn(t, kind))
			})
		}
	}
}
