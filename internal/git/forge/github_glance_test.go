package forge

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestGitHubMark(t *testing.T) {
	s := newGitHubStage(t)
	s.repo(func(g *forgeserver.GitHub) { g.Protection.Checks, g.Computing = map[string]int{StatusContext: 0}, 1 })
	client := connect(t, s.config())
	watch := client.Watch()
	mark := func() string { return expect.Must(watch.Glance(t.Context(), []int{1}))[1].Mark }
	status := func(context, state string) func() {
		return func() {
			s.edit(func(r *forgeserver.Repository) {
				r.Statuses = append(r.Statuses, forgeserver.Status{Commit: s.head(), Context: context, State: state})
			})
		}
	}
	move := func() { s.write("trunk", "other", s.git("rev-parse", "trunk")) }
	last := mark()
	for _, event := range []struct {
		name    string
		changes bool
		do      func()
	}{
		{"a move of the target", false, move},
		{"the gate's status", false, status(StatusContext, "failure")},
		{"a new body", false, func() { expect.NoError(t, client.SetBody(t.Context(), 1, "new")) }},
		{"a check run that starts", false, func() { s.build(s.head(), "test", Pending) }},
		{"a pending status", false, status("jenkins", "pending")},
		{"a failed status", true, status("jenkins", "failure")},
		{"the same failure again", true, status("jenkins", "failure")},
		{"the last rule being met", true, status(StatusContext, "success")},
		{"a move of the target after that", false, move},
		{"a demand for a rebase", true, func() { s.repo(func(g *forgeserver.GitHub) { g.Protection.UpToDate = true }) }},
		{"a move while it is behind", false, move},
		{"a conflict", true, s.conflict},
	} {
		event.do()
		first, second := mark(), mark()
		expect.Equal(t, "a change after "+event.name, first != last || second != last, event.changes)
		last = second
	}
}

func TestGitHubWatcherKeepsRepositoriesApart(t *testing.T) {
	s := newGitHubStage(t)
	app, key := newGitHubApp()
	s.edit(func(r *forgeserver.Repository) {
		r.App, forgeserver.Part[forgeserver.Permissions](r).App = app, map[string]string{"contents": "write", "pull_requests": "write", "issues": "read"}
	})
	for _, credentials := range []Credentials{{Token: readToken}, key} {
		watcher := &Watcher{Period: 50 * time.Millisecond}
		glance := func(name string, credentials Credentials) (map[int]Glance, error) {
			config := s.config()
			config.RepositoryURL, config.Credentials = s.server.URL+"/"+name, credentials
			return expect.Must(watcher.Watch(t.Context(), config)).Glance(t.Context(), []int{1, 2})
		}
		want := expect.Must(connect(t, s.config()).Watch().Glance(t.Context(), []int{1, 2}))
		expect.Equal(t, "which have ended", []bool{want[1].Ended, want[2].Ended}, []bool{false, true})
		expect.Must(glance(s.name, credentials)) // so that the next three wait for one round
		var got map[int]Glance
		var ours, missing, stranger error
		var all sync.WaitGroup
		all.Go(func() { _, missing = glance("acme/gone", credentials) })
		all.Go(func() { got, ours = glance(s.name, credentials) })
		all.Go(func() { _, stranger = glance(s.name, Credentials{Token: "wrong"}) })
		all.Wait()
		expect.NoError(t, ours)
		expect.Equal(t, "the glances", got, want)
		is(t, missing, ErrNotFound)
		is(t, stranger, ErrAccess)
	}
}

func TestGitHubGraphQLAnswers(t *testing.T) {
	for _, tc := range []struct{ repository, address, answer, want string }{
		{"github.com", "https://api.github.com/graphql", `{"errors":[{"type":"RATE_LIMITED","message":"API rate limit exceeded"}]}`, "rate limit is used up"},
		{"acme.ghe.com", "https://api.acme.ghe.com/graphql", `{"errors":[{"message":"You have exceeded a secondary rate limit"}]}`, "rate limit is used up"},
		{"git.example.com", "https://git.example.com/api/graphql", `{"data":{"p0":null},"errors":[{"message":"Something went wrong"}]}`, "went wrong"},
		{"git.example.com", "https://git.example.com/api/graphql", `{}`, "empty answer"},
		{"git.example.com", "https://git.example.com/api/graphql",
			`{"data":{"p0":{"pullRequest":{"state":"OPEN"}}},"errors":[{"type":"FORBIDDEN","message":"Not accessible","path":["p0","pullRequest","statusCheckRollup"]}]}`, "Not accessible"},
	} {
		// This transport answers by itself, so nothing is sent.
		client := connect(t, Config{Kind: GitHub, RepositoryURL: "https://" + tc.repository + "/acme/shop", Credentials: Credentials{Token: "token"}, Patience: time.Millisecond,
			HTTP: &http.Client{Transport: answering(func(r *http.Request) (*http.Response, error) {
				expect.Equal(t, "the address", r.URL.String(), tc.address)
				return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(tc.answer))}, nil
			})}})
		_, err := client.Watch().Glance(t.Context(), []int{1})
		expect.Error(t, err, tc.want)
		_, err = client.Read(t.Context(), 1, nil)
		expect.Error(t, err, tc.want)
	}
}
