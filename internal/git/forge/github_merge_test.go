package forge

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

// mergeableOnGitHub has all that the rules ask for.
func mergeableOnGitHub(t *testing.T) githubStage {
	s := newGitHubStage(t)
	s.repo(func(g *forgeserver.GitHub) {
		g.Protection, g.Ruleset = forgeserver.GitHubRules{}, forgeserver.GitHubRules{Checks: map[string]int{"test": 0}, Approvals: 1, UpToDate: true}
	})
	s.build(s.head(), "test", Success)
	s.review("ann", Approval, "")
	return s
}

func TestGitHubRulesHoldAnAdministrator(t *testing.T) {
	for held, spoil := range map[string]func(githubStage){
		"draft":             func(s githubStage) { s.pull(func(p *forgeserver.GitHubPull) { p.Draft = true }) },
		"conflicts":         githubStage.conflict,
		"behind":            func(s githubStage) { s.write("trunk", "other", "") },
		"requested changes": func(s githubStage) { s.review("bob", Objection, "") },
		"required approval": func(s githubStage) { s.dismiss("ann") },
		"required check":    func(s githubStage) { s.build(s.head(), "test", Pending) },
	} {
		for _, bypass := range []bool{false, true} {
			t.Run(fmt.Sprint(held, ", bypass ", bypass), func(t *testing.T) {
				s := mergeableOnGitHub(t)
				s.repo(func(g *forgeserver.GitHub) { g.Bypass = bypass })
				expect.Equal(t, "held at first", snapshotOf(t, s).Held, "")
				spoil(s)
				notMerged(t, connect(t, s.config()).Merge(t.Context(), 1, s.head(), "Merge"), held)
				got := snapshotOf(t, s)
				expect.Contains(t, got.Held, held)
				expect.Equal(t, "open, and behind", []bool{got.State == Open, got.Behind}, []bool{true, held == "behind"})
			})
		}
	}
}

func TestGitHubMergeMethods(t *testing.T) {
	for method, parents := range map[MergeMethod]int{"Merge": 2, "Squash": 1, "Rebase": 1} {
		s := mergeableOnGitHub(t)
		s.script(forgeserver.Fault{Method: http.MethodPut, Status: http.StatusBadGateway, Late: true})
		expect.NoError(t, connect(t, s.config()).Merge(t.Context(), 1, s.head(), method))
		commits := strings.Fields(s.git("rev-list", "--parents", "-1", "trunk"))
		expect.Equal(t, "the merge commit", snapshotOf(t, s).MergeCommit, commits[0])
		expect.Equal(t, "the parents after "+string(method), len(commits)-1, parents)
	}
}

func TestGitHubMergeLosesToAPush(t *testing.T) {
	for _, queue := range []bool{false, true} {
		s := newGitHubStage(t)
		s.repo(func(g *forgeserver.GitHub) { g.Protection = forgeserver.GitHubRules{Queue: queue} })
		config, head := s.config(), s.head()
		config.HTTP = &http.Client{Transport: answering(func(r *http.Request) (*http.Response, error) {
			defer s.push()
			return s.server.Client().Transport.RoundTrip(r)
		})}
		notMerged(t, connect(t, config).Merge(t.Context(), 1, head, "Merge"), "GitHub")
		s.pull(func(p *forgeserver.GitHubPull) {
			expect.Equal(t, "merged or queued", p.MergeCommit != "" || p.Queue != nil, false)
		})
	}
}

func TestGitHubMergeQueue(t *testing.T) {
	s := newGitHubStage(t)
	s.repo(func(g *forgeserver.GitHub) { g.Ruleset.Queue = true })
	client, head, trunk := connect(t, s.config()), s.head(), s.git("rev-parse", "trunk")
	notMerged(t, client.Merge(t.Context(), 1, head, "Merge"), "merge queue")
	s.build(head, "test", Success)
	watch, marks := client.Watch(), map[string]bool{}
	queued := func() *Queued {
		marks[expect.Must(watch.Glance(t.Context(), []int{1}))[1].Mark] = true
		return snapshotOf(t, s).Queued
	}
	expect.Equal(t, "outside the queue", queued(), nil)
	for range 2 {
		expect.NoError(t, client.Merge(t.Context(), 1, head, "Merge"))
	}
	expect.Equal(t, "before its turn", queued(), nil)
	for _, commit := range []string{s.branch("queue/first"), s.branch("queue/again")} {
		s.pull(func(p *forgeserver.GitHubPull) { *p.Queue = forgeserver.GitHubEntry{Commit: commit, Onto: trunk} })
		expect.Equal(t, "in its turn", queued(), &Queued{commit, trunk})
	}
	expect.Equal(t, "the marks", len(marks), 4)
	expect.Equal(t, "trunk", s.git("rev-parse", "trunk"), trunk)
}
