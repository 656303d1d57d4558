package publish

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

func TestALostAnswerOpensNoSecondPullRequest(t *testing.T) {
	for _, kind := range []forge.Kind{forge.GitHub, forge.GitLab, forge.Gitea} {
		t.Run(string(kind), func(t *testing.T) {
			s := newSite(t, kind)
			s.commit("work", "main", "app", "fixed")
			s.server.Edit("acme/shop", func(r *forgeserver.Repository) {
				r.Faults = []forgeserver.Fault{{Method: http.MethodPost, Status: http.StatusBadGateway, Late: true}}
			})
			_, err := s.pod("main", "work").Publish(t.Context(), task(), scan.Account{})
			if _, ok := errors.AsType[*ForgeError](err); !ok {
				t.Fatalf("error = %v, want the forge's", err)
			}
			expect.Alike(t, "statuses before the pull request is known", s.statuses(), nil)

			report := s.publish(s.pod("main", "work"), task())
			expect.Alike(t, "the branch", s.sh("git rev-parse "+branch), report.Commit)
			expect.Alike(t, "statuses", s.statuses(), []string{report.Commit + " success"})
			pulls := s.state().Pulls
			expect.Alike(t, "pull requests", len(pulls), 1)
			expect.Alike(t, "the pull request", []string{pulls[0].Head, pulls[0].Base, pulls[0].Title}, []string{branch, "main", "Fix it"})
			expect.Alike(t, "its number", report.PullRequest.Number, 1)
		})
	}
}

func TestARepeatBringsBackNothingThatAPersonClosed(t *testing.T) {
	for _, kind := range []forge.Kind{forge.GitHub, forge.GitLab, forge.Gitea} {
		t.Run(string(kind), func(t *testing.T) {
			s := newSite(t, kind)
			s.commit("work", "main", "app", "fixed")
			first := s.publish(s.pod("main", "work"), task())
			s.server.Edit("acme/shop", func(r *forgeserver.Repository) { r.Pulls[0].Closed = true })
			s.sh("git update-ref -d refs/heads/" + branch)

			again := s.publish(s.pod("main", "work"), task())
			expect.Alike(t, "the commit", again.Commit, first.Commit)
			expect.Alike(t, "the pull request", again.PullRequest, first.PullRequest)
			expect.Alike(t, "pull requests", len(s.state().Pulls), 1)
			expect.Alike(t, "the branch", s.sh("git branch --list "+branch), "")
		})
	}
}

func TestTheStatusIsOnAnAdoptedCommit(t *testing.T) {
	s := newSite(t, forge.GitHub)
	theirs := s.commit(branch, "main", "app", "fixed")
	expect.Alike(t, "the commit", s.publish(s.pod("main", branch), task()).Commit, theirs)
	expect.Alike(t, "statuses", s.statuses(), []string{theirs + " success"})
}

func TestTheAgentsMessageSkipsNoBuildAndIsInertOnAForge(t *testing.T) {
	for kind, want := range map[forge.Kind]string{"": "Fixes #1 for @all [\u200bskip ci]", forge.GitLab: "Fixes #\u200b1 for @\u200ball [\u200bskip ci]"} {
		s := newSite(t, kind)
		s.commit("work", "main", "app", "fixed")
		_, err := s.pod("main", "work").Publish(t.Context(), task(), scan.Account{Message: scan.Passage{Text: "Fixes #1 for @all [skip ci]"}})
		expect.NoError(t, err)
		expect.Alike(t, "the subject", s.sh("git log -1 --format=%s "+branch), want)
		for _, pull := range s.state().Pulls {
			expect.Alike(t, "the title", pull.Title, want)
		}
	}
}

func TestContinuing(t *testing.T) {
	for name, tc := range map[string]struct {
		meanwhile string
		rebased   bool
		want      error
	}{
		"a branch at rest": {meanwhile: ":"},
		"after a rebase":   {meanwhile: ":", rebased: true},
		"it gained":        {meanwhile: `git update-ref "$1" $(git commit-tree -m theirs -p "$1" "$1^{tree}")`, want: git.ErrBranchMoved},
		"it was rewound":   {meanwhile: `git update-ref "$1" main`, want: git.ErrBranchMoved},
		"it was deleted":   {meanwhile: `git update-ref -d "$1"`, want: git.ErrBranchMoved},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, forge.Gitea)
			s.commit("main", "main", "old", "history")
			s.commit("work", "main", "app", "first")
			first := s.publish(s.pod("main", "work"), task()).Commit
			parents := first
			if tc.rebased {
				parents += " " + s.commit("main", "main", "news", "since")
			}
			s.commit("work", "main", "app", "second")
			s.sh(tc.meanwhile, "refs/heads/"+branch)
			before := s.sh("git for-each-ref")

			again := task(func(task *protocol.PublishTask) { task.Continues, task.Revision = first, "r2" })
			report, err := s.pod("main", "work").Publish(t.Context(), again, scan.Account{})
			if !errors.Is(err, tc.want) {
				t.Fatalf("error = %v, want %v", err, tc.want)
			}
			if err != nil {
				expect.Alike(t, "the branches", s.sh("git for-each-ref"), before)
				expect.Alike(t, "statuses", s.statuses(), []string{first + " success"})
				return
			}
			joint := branch
			if tc.rebased {
				joint += "^" // the new work follows the merge
			}
			expect.Alike(t, "the tree and parents", s.sh(`git rev-parse "$1^{tree}"; git log -1 --format=%P "$2"`, branch, joint), s.sh("git rev-parse work^{tree}")+"\n"+parents)
			expect.Alike(t, "statuses", s.statuses(), []string{first + " success", report.Commit + " success"})
			expect.Alike(t, "a repeat", s.publish(s.pod("main", "work"), again), report)
			expect.Alike(t, "pull requests", len(s.state().Pulls), 1)
			expect.Alike(t, "the body is new", strings.Contains(s.state().Pulls[0].Body, "`r2`"), true)
		})
	}
}

func TestNoOtherBranchIsPushedTo(t *testing.T) {
	s := newSite(t, forge.GitHub)
	s.commit("work", "main", "app", "fixed")
	tip := s.sh("git rev-parse main")
	_, err := s.pod("main", "work").Publish(t.Context(), task(func(task *protocol.PublishTask) { task.Branch, task.Continues = "main", tip }), scan.Account{})
	expect.Alike(t, "refused", err != nil, true)
	expect.Alike(t, "main", s.sh("git rev-parse main"), tip)
}

func TestSigning(t *testing.T) {
	testenv.RequireProgram(t, "ssh-keygen")
	// An ECDSA signature differs each time, so the second pod has to adopt the first one's commit.
	for _, algorithm := range []string{"ed25519", "ecdsa"} {
		t.Run(algorithm, func(t *testing.T) {
			s := newSite(t, forge.GitHub)
			s.commit("work", "main", "app", "fixed")
			key := s.sh(`ssh-keygen -q -t "$1" -N '' -f key; echo "bot@example.com $(cat key.pub)" >allowed; cat key`, algorithm)
			signed := func() string {
				h := s.pod("main", "work")
				var err error
				h.Repo, err = h.Repo.SignedBy(t.Context(), git.Signer{Key: "\ufeff" + strings.ReplaceAll(key, "\n", "\r\n"), Email: "bot@example.com\n"}, t.TempDir())
				expect.NoError(t, err)
				return s.publish(h, task()).Commit
			}
			commit := signed()
			s.sh("git -c gpg.ssh.allowedSignersFile=allowed verify-commit " + branch)
			expect.Alike(t, "the committer", s.sh("git log -1 --format='%cn <%ce>' "+branch), "Lanekeeper <bot@example.com>")
			expect.Alike(t, "a repeat", signed(), commit)
		})
	}

	s := newSite(t, "")
	s.sh(`ssh-keygen -q -t ed25519 -a 1 -N passphrase -f key`)
	locked, err := os.ReadFile(filepath.Join(s.dir, "key"))
	expect.NoError(t, err)
	for _, key := range []string{"", string(locked)} {
		if _, err := s.statusPod("main", "main").Repo.SignedBy(t.Context(), git.Signer{Key: key}, t.TempDir()); !errors.Is(err, git.ErrSigningKey) {
			t.Errorf("error = %v, want %v", err, git.ErrSigningKey)
		}
	}
}

func TestAPullRequestIsNamedForTheWorkThatItStartsWith(t *testing.T) {
	for continues, want := range map[string]string{"": "And the docs", "abc": "Fixes #\u200b1"} {
		followUp := task(func(task *protocol.PublishTask) {
			task.Continues, task.Proposal.Story.Earlier = continues, []protocol.Request{{Text: "Fixes #1\n\nSoon."}}
		})
		expect.Equal(t, "the title", title(followUp, "And the docs\n\nToo."), want)
	}
}
