package forge

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestOneOutcomeDespiteAFault(t *testing.T) {
	for _, kind := range []Kind{GitHub, GitLab, Gitea} {
		for name, fault := range map[string]forgeserver.Fault{
			"an outage":            {Method: "POST", Status: 503},
			"a lost response":      {Method: "POST", Status: 502, Late: true},
			"another opened first": {Method: "POST", Status: 409, Late: true},
		} {
			t.Run(string(kind)+"/"+name, func(t *testing.T) {
				t.Parallel()
				s := newStandIn(t, kind)
				s.branch(fix.Head)
				s.script(fault)
				expect.Equal(t, "the number", ensure(t, s, fix).Number, 1)
				expect.Equal(t, "pull requests, and faults left", []int{len(s.pulls()), len(s.state().Faults)}, []int{1, 0})
			})
		}
	}
}

func TestGitLabsLockOnACommitIsWaitedFor(t *testing.T) {
	s := newStandIn(t, GitLab)
	commit := s.branch("a")
	s.script(forgeserver.Fault{Method: "POST", Status: 409, Message: "Another update to this commit status is in progress"})
	expect.NoError(t, pass(t.Context(), connect(t, s.config()), commit))
	expect.Equal(t, "the state", s.gate(commit).State, "success")
}

// inProcess reaches a handler without a socket, as a synthetic clock requires.
type inProcess struct{ http.Handler }

func (h inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	h.ServeHTTP(recorder, r)
	return recorder.Result(), nil
}

func TestWaiting(t *testing.T) {
	type faults = []forgeserver.Fault
	start := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // of the synthetic clock
	outage, burst := forgeserver.Fault{Status: 500}, forgeserver.GitHubSecondaryLimit(0)
	behind := forgeserver.GitHubPrimaryLimit(start.Add(-time.Hour + 20*time.Second))
	behind.Header["Date"] = start.Add(-time.Hour).Format(http.TimeFormat)
	for name, test := range map[string]struct {
		faults   faults
		deadline time.Duration
		// comeBack is what a RateLimited error says, from the start.
		waited, comeBack time.Duration
		fails            bool
	}{
		"a primary limit that ends soon":     {faults: faults{forgeserver.GitHubPrimaryLimit(start.Add(30 * time.Second))}, waited: 30 * time.Second},
		"a primary limit that ends late":     {faults: faults{forgeserver.GitHubPrimaryLimit(start.Add(time.Hour))}, comeBack: time.Hour},
		"a forge whose clock is behind":      {faults: faults{behind}, waited: 20 * time.Second},
		"a secondary limit with a time":      {faults: faults{forgeserver.GitHubSecondaryLimit(7)}, waited: 7 * time.Second},
		"a secondary limit without one":      {faults: faults{burst}, waited: time.Minute},
		"waits add up":                       {faults: faults{burst, burst}, waited: time.Minute, comeBack: 2 * time.Minute},
		"a wait that would outlast the call": {faults: faults{burst}, deadline: 10 * time.Second, comeBack: time.Minute},
		"GitLab's limit":                     {faults: faults{forgeserver.GitLabLimit(40)}, waited: 40 * time.Second},
		"Retry-After as a date":              {faults: faults{{Status: 429, Header: map[string]string{"Retry-After": start.Add(5 * time.Second).Format(http.TimeFormat)}}}, waited: 5 * time.Second},
		"a plain refusal":                    {faults: faults{{Status: 403, Header: map[string]string{"X-RateLimit-Remaining": "9"}}}, fails: true},
		"an outage that ends":                {faults: faults{outage, outage}, waited: 750 * time.Millisecond},
		"an outage that does not":            {faults: faults{outage, outage, outage, outage, outage}, waited: 3750 * time.Millisecond, fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStandIn(t, GitHub)
			s.branch(fix.Head)
			s.script(test.faults...)
			config := s.config()
			config.HTTP = &http.Client{Transport: inProcess{s.forge}}
			synctest.Test(t, func(t *testing.T) {
				ctx := t.Context()
				if test.deadline > 0 {
					var cancel context.CancelFunc
					ctx, cancel = context.WithTimeout(ctx, test.deadline)
					defer cancel()
				}
				_, err := connect(t, config).EnsurePullRequest(ctx, PullRequestSpec{Head: fix.Head, Base: "trunk", Title: "Fix"})
				var comeBack time.Duration
				if limit, ok := errors.AsType[*RateLimited](err); ok {
					comeBack = limit.Until.Sub(start)
				} else if (err != nil) != test.fails {
					t.Errorf("got the error %v", err)
				}
				expect.Equal(t, "the wait, and when to come back", []time.Duration{time.Since(start), comeBack}, []time.Duration{test.waited, test.comeBack})
			})
		})
	}
}

func TestNoAnswerLeadsToAnotherHost(t *testing.T) {
	var visits atomic.Int32
	elsewhere := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	defer elsewhere.Close()
	s := newStandIn(t, Gitea)
	commit := s.branch(fix.Head)
	for _, head := range []string{"a", "b", fix.Head} {
		s.openPull(forgeserver.Pull{Head: head, Base: "trunk"})
	}
	// As behind a proxy, the forge takes itself for another host.
	front := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Host = elsewhere.Listener.Addr().String()
		s.forge.ServeHTTP(w, r)
	}))
	defer front.Close()
	config := s.config()
	config.APIURL = front.URL + "/api/v1/"
	client := connect(t, config)

	pr, err := client.EnsurePullRequest(t.Context(), fix)
	expect.NoError(t, err)
	expect.Equal(t, "the number, from the second page", pr.Number, 3)
	s.script(forgeserver.Fault{Status: 301, Header: map[string]string{"Location": elsewhere.URL}})
	is(t, pass(t.Context(), client, commit), ErrNotFound, "moved")
	expect.Equal(t, "requests to the other host", visits.Load(), 0)
}

func TestASignInPageIsNoSuccess(t *testing.T) {
	page := inProcess{http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>Sign in")) })}
	client := connect(t, Config{Kind: GitHub, RepositoryURL: "https://example.com/a/b", Credentials: Credentials{Token: "t"}, HTTP: &http.Client{Transport: page}})
	is(t, pass(t.Context(), client, strings.Repeat("a", 40)), ErrRefused, "check the forge's kind")
}

func TestOnlyTheRepositorysOwnIssuesAreRead(t *testing.T) {
	s := newStandIn(t, GitHub)
	url, client := s.fileIssue(Issue{Title: "Ours"}), connect(t, s.config())
	_, err := client.Issue(t.Context(), strings.Replace(url, "Shop", "secrets", 1))
	is(t, err, ErrForeignIssue, "acme/Shop/issues/NUMBER")
	expect.Equal(t, "requests", s.state().Requests, nil)

	s.edit(func(r *forgeserver.Repository) { r.Issues[0].MovedTo = "acme/secrets" })
	_, err = client.Issue(t.Context(), url)
	is(t, err, ErrForeignIssue, "moved")

	s = newStandIn(t, GitLab)
	url = s.fileIssue(Issue{Title: "Hush"})
	s.edit(func(r *forgeserver.Repository) { r.Issues[0].Confidential = true })
	_, err = connect(t, s.config()).Issue(t.Context(), url)
	is(t, err, ErrAccess, "confidential")
}
