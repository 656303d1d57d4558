package runner

import (
	"errors"
	"io"
	"os"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// heldOutSite has the tests on the branch acceptance, beside a file that is not listed.
const heldOutSite = `commit one; git switch -qc acceptance; mkdir held; seq 100 >held/a.js; : >held/__init__.py; seq 200 >unlisted; commit tests
	git switch -q main; : >empty; commit two
`

func heldOutTask(s *gitSite, paths ...string) *protocol.CheckoutTask {
	return &protocol.CheckoutTask{HeldOut: []protocol.HeldOutSource{{Check: "hidden", Repository: protocol.RepositoryAccess{URL: s.url + "/shop"}, Ref: "acceptance", Paths: paths}}}
}

func TestHeldOutTestsAreStoredApart(t *testing.T) {
	t.Parallel()
	s := newGitSite(t, heldOutSite)
	report, err := s.pin(protocol.Work{}, protocol.PrepareTask{Checkout: heldOutTask(s, "held")})
	expect.NoError(t, err)
	pinned := protocol.HeldOutOf(report.Checkout.HeldOut, "hidden")
	expect.Equal(t, "the commit", pinned.Commit, s.sh("git rev-parse acceptance"))

	j, dir := s.job(protocol.Task{Work: protocol.Work{Base: report.Base, Checkout: &report.Checkout.Stored}, Agent: &protocol.AgentTask{}}), t.TempDir()
	repo, _, err := j.downloadCheckout(t.Context(), git.Layout{Dir: dir})
	expect.NoError(t, err)
	objects := func() string { return shell.Run(t, dir, "git --git-dir=. cat-file --batch-all-objects --batch-check") }
	test, unlisted := s.sh("git rev-parse acceptance:held/a.js"), s.sh("git rev-parse acceptance:unlisted")
	expect.Lacks(t, objects(), test, pinned.Commit)

	expect.NoError(t, j.spool(func(w io.Writer) error { return j.store.Get(t.Context(), pinned.Bundle, w) }, func(f *os.File) error { return repo.Unbundle(t.Context(), f.Name()) }))
	expect.Contains(t, objects(), test, pinned.Tree)
	expect.Lacks(t, objects(), unlisted)
}

func TestHeldOutTestsThatAnAgentCouldReadBlockTheLane(t *testing.T) {
	t.Parallel()
	const removed = "seq 100 >old.js; commit old; rm old.js; commit gone"
	for name, tt := range map[string]struct {
		script, path, want string
		task               protocol.PrepareTask
		depth              int
	}{
		"no file":             {path: "other", want: "HeldOutTestsMissing"},
		"the lane's ref":      {path: "held", task: protocol.PrepareTask{Ref: "acceptance"}, want: "HeldOutTestsVisible"},
		"its head":            {path: "held", task: protocol.PrepareTask{Head: "acceptance"}, want: "HeldOutTestsVisible"},
		"its history":         {script: removed, path: "held", want: "HeldOutTestsVisible"},
		"history that is cut": {script: removed, path: "held", depth: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newGitSite(t, heldOutSite+tt.script)
			tt.task.Checkout = heldOutTask(s, tt.path)
			tt.task.Checkout.Depth = tt.depth
			_, err := s.pin(protocol.Work{}, tt.task)
			got := ""
			if problem, ok := errors.AsType[*protocol.Problem](err); ok {
				got = problem.Obstacle
			} else {
				expect.NoError(t, err)
			}
			expect.Equal(t, "the obstacle", got, tt.want)
		})
	}
}
