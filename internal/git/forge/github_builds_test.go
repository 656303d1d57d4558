package forge

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestGitHubBuilds(t *testing.T) {
	s := newGitHubStage(t)
	head := s.head()
	s.git("branch", "release/1", "trunk")
	s.repo(func(g *forgeserver.GitHub) {
		g.Protection.Checks = map[string]int{"pinned": 1, "both": 0, StatusContext: 0}
		g.Ruleset.Checks = map[string]int{"ruled": 1, "silent": 0}
		for _, run := range []string{"pinned 1 failure", "pinned 2 success", "both 1 success", "ruled 1 success", "ruled 2 failure",
			"again 1 failure", "again 1 skipped", "slow 1 timed_out", "stopped 1 cancelled"} {
			r := forgeserver.GitHubRun{Commit: head}
			expect.Must(fmt.Sscan(run, &r.Name, &r.App, &r.Conclusion))
			g.Runs = append(g.Runs, r)
		}
	})
	s.edit(func(r *forgeserver.Repository) {
		for _, status := range [][2]string{{"both", "error"}, {"jenkins", "failure"}, {StatusContext, "failure"}, {"jenkins", "success"}} {
			r.Statuses = append(r.Statuses, forgeserver.Status{Commit: head, Context: status[0], State: status[1]})
		}
	})
	builds := func() []Build { return expect.Must(connect(t, s.config()).Builds(t.Context(), head, "release/1")) }
	expect.Equal(t, "the builds", builds(), []Build{
		{Name: "again", State: Success}, {Name: "both", State: Failure, Required: true}, {Name: "jenkins", State: Success},
		{Name: "pinned", State: Failure, Required: true}, {Name: "ruled", State: Success, Required: true},
		{Name: "silent", State: Pending, Required: true}, {Name: "slow", State: Failure}, {Name: "stopped", State: Pending},
	}, cmpopts.IgnoreFields(Build{}, "URL", "Summary", "job"))

	s.repo(func(g *forgeserver.GitHub) { g.NoRulesets = true })
	expect.Equal(t, "builds on a plan without rulesets", len(builds()), 7)
}

func TestGitHubBuildsWithAFineGrainedToken(t *testing.T) {
	s := newGitHubStage(t)
	store := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write([]byte("job " + r.URL.Path)) }))
	defer store.Close()
	s.build(s.head(), "test", Success)
	s.build(s.head(), "test", Failure)
	s.repo(func(g *forgeserver.GitHub) {
		g.FineGrained, g.Protection.Checks["test"] = true, forgeserver.GitHubActions
	})
	client := connect(t, s.config())
	builds := expect.Must(client.Builds(t.Context(), s.head(), "trunk"))
	expect.Equal(t, "the builds", builds, []Build{{Name: "test", State: Failure, Required: true}}, cmpopts.IgnoreFields(Build{}, "URL", "Summary", "job"))
	for address, want := range map[string]string{store.URL: "job /2", "": ""} {
		s.repo(func(g *forgeserver.GitHub) { g.LogStore = address })
		expect.Equal(t, "the log", string(expect.Must(client.BuildLog(t.Context(), builds[0], 100))), want)
	}
}

func TestGitHubBuildLog(t *testing.T) {
	log := strings.Repeat("noise\n", 50_000) + "FAIL: the end\n"
	serve := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		expect.Equal(t, "the credentials at the store", r.Header.Get("Authorization"), "")
		if !strings.HasPrefix(r.URL.Path, "/logs/") {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = w.Write([]byte(log))
	})
	store, plain, gone := httptest.NewTLSServer(serve), httptest.NewServer(serve), httptest.NewTLSServer(serve)
	defer store.Close()
	defer plain.Close()
	gone.Close()
	const report = "Tests failed\n1 of 9\nnotes:2: failure: want 3\n"
	for name, tc := range map[string]struct {
		store string
		app   int
		want  string
	}{
		"a job's log":          {store.URL + "/logs", forgeserver.GitHubActions, log[len(log)-100:]},
		"a store out of reach": {gone.URL + "/logs", forgeserver.GitHubActions, report},
		"a store that refuses": {store.URL, forgeserver.GitHubActions, report},
		"a store without TLS":  {plain.URL + "/logs", forgeserver.GitHubActions, report},
		"an expired log":       {"", forgeserver.GitHubActions, report},
		"another App's run":    {store.URL + "/logs", 1, report},
	} {
		t.Run(name, func(t *testing.T) {
			s := newGitHubStage(t)
			s.repo(func(g *forgeserver.GitHub) {
				g.LogStore, g.Runs = tc.store, []forgeserver.GitHubRun{{Commit: s.head(), Name: "test", Conclusion: "failure", App: tc.app,
					Title: "Tests failed", Summary: "1 of 9", Annotations: []forgeserver.GitHubComment{{Path: "notes", Line: 2, Body: "want 3"}}}}
			})
			client := connect(t, s.config())
			build := expect.Must(client.Builds(t.Context(), s.head(), "trunk"))[0]
			for _, limit := range []int{100, 5} {
				got, err := client.BuildLog(t.Context(), build, limit)
				expect.NoError(t, err)
				expect.Equal(t, "the log", string(got), tc.want[max(len(tc.want)-limit, 0):])
			}
		})
	}
}
