package publish

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestASuccessCoversTheWholeDifference(t *testing.T) {
	s := newSite(t, forge.GitHub)
	old := s.commit("main", "main", "frozen", "weak")
	fork := s.commit("main", "main", "frozen", "hardened")
	s.commit("topic", "main", "app", "fine")
	s.commit("undo", "topic", "frozen", "weak")
	own := s.commit("own", "main", "frozen", "edited")
	s.commit("on-own", "own", "app", "fine")
	s.commit("release/1", "main", "version", "1")
	s.commit("backport", "release/1", "app", "fine")
	s.commit("main", "main", "news", "since")
	s.commit("rebased", "main", "app", "fine")

	for name, tc := range map[string]struct {
		ref, base, tree, head string
		vouched               []string
		want                  string
	}{
		"the default branch":             {"", "main", "rebased", "rebased", nil, "Success"},
		"the branch has moved on":        {"refs/heads/main", fork, "topic", "topic", nil, "Success"},
		"the commit is merged":           {"main", old, fork, fork, nil, "Success"},
		"a listed branch":                {"release/1", "release/1", "backport", "backport", nil, "Success"},
		"a dependency that earned it":    {"main", own, "on-own", "on-own", []string{own}, "Success"},
		"a dependency that did not":      {"main", own, "on-own", "on-own", nil, "Failure"},
		"the author's own branch":        {"own", own, "on-own", "on-own", nil, "Withheld"},
		"the head itself":                {"on-own", "on-own", "on-own", "on-own", nil, "Withheld"},
		"a commit that is not in main":   {own, own, "on-own", "on-own", nil, "Failure"},
		"an old commit hides an undoing": {old, old, "undo", "undo", nil, "Failure"},
		"a rebase was verified instead":  {"main", "main", "rebased", "topic", nil, "Failure"},
	} {
		s.server.Edit("acme/shop", func(r *forgeserver.Repository) { r.Statuses = nil })
		commit := s.sh(`git rev-parse "$1"`, tc.head)
		status, err := s.statusPod(tc.base, tc.tree).SetStatus(t.Context(), protocol.StatusTask{
			Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{Branches: []string{"release/*"}}}, Commit: commit,
			Verdict: protocol.WantedStatus{State: protocol.CommitSuccess, Ref: tc.ref, PassedDependencies: tc.vouched},
		})
		expect.NoError(t, err)
		expect.Alike(t, name, status.State, tc.want)
		var want []string
		if tc.want != protocol.CommitWithheld {
			want = []string{commit + " " + strings.ToLower(tc.want)}
		}
		expect.Alike(t, name+": statuses", s.statuses(), want)
	}
}

func TestABaseThatMergesDependencies(t *testing.T) {
	for vouched, want := range []string{"failure", "failure", "success"} {
		s := newSite(t, forge.GitHub)
		s.commit("main", "main", "old", "history")
		parents := []string{s.commit("a", "main", "a", "a"), s.commit("b", "main", "b", "b")}
		base := s.sh(`git commit-tree -m merge -p a -p b $(git merge-tree --write-tree a b)`)
		s.commit("work", base, "app", "fixed")
		h := s.pod(base, "work")
		s.sh("git branch -q -D work; git prune") // the host does not have such a base
		h.Work.BaseParents = parents
		report := s.publish(h, task(func(task *protocol.PublishTask) { task.Proposal.Verdict.PassedDependencies = parents[:vouched] }))
		expect.Alike(t, "statuses", s.statuses(), []string{report.Commit + " " + want})
		expect.Alike(t, "the body warns", strings.Contains(s.state().Pulls[0].Body, "has not earned"), want == "failure")
	}
}

func TestASuccessIsWithheldWhileGitLabsOwnPipelineIsMissing(t *testing.T) {
	s := newSite(t, forge.GitLab)
	s.commit("main", "main", ".gitlab-ci.yml", "test: {script: [make]}")
	s.commit("work", "main", "app", "fixed")
	report := s.publish(s.pod("main", "work"), task())
	expect.Alike(t, "the state", report.Status.State, protocol.CommitWithheld)
	expect.Alike(t, "the reason fits", len(report.Status.Description) <= protocol.MaxDescriptionSize, true)
	expect.Alike(t, "pull requests, and statuses", []int{len(s.state().Pulls), len(s.statuses())}, []int{1, 0})

	s.server.Edit("acme/shop", func(r *forgeserver.Repository) {
		r.CI.Pipelines = []forgeserver.Pipeline{{Source: "push", Ref: branch, Commit: report.Commit, Jobs: []forgeserver.Job{{Name: "test", State: "running"}}}}
	})
	status, err := s.statusPod("main", "work").SetStatus(t.Context(), protocol.StatusTask{
		Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{}}, Commit: report.Commit, Verdict: protocol.WantedStatus{State: protocol.CommitSuccess},
	})
	expect.NoError(t, err)
	expect.Alike(t, "once it runs", append(s.statuses(), status.State), []string{report.Commit + " success", protocol.CommitSuccess})
}
