package runner

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// released has tags on main, and tags that lead to what only the branch secret has.
const released = `commit 1; git tag -am v1 v1; commit 2; git tag light; git tag -am again again v1 2>/dev/null
git switch -qc secret; commit hidden; git tag -am leak leak; git tag light-leak; git tag blob HEAD:log
git switch -q main; commit 3 4`

const subjects = "git log --format=%s origin/HEAD"

func atDepth(depth int) protocol.PrepareTask {
	return protocol.PrepareTask{Checkout: &protocol.CheckoutTask{Depth: depth}}
}

func TestACheckoutHasTheAncestorsAndTheirTags(t *testing.T) {
	s := newGitSite(t, released)
	p := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{}))
	for script, want := range map[string]string{
		"git log --format=%s origin/main":                        "4 3 2 1",
		"git describe --abbrev=0 --match='v*'":                   "v1",
		"git tag":                                                "again light v1",
		"git blame --porcelain log | sed -n 's/^summary //p'":    "1 2 3 4",
		"git rev-parse --abbrev-ref origin/HEAD":                 "origin/main",
		"git rev-parse --is-shallow-repository":                  "false",
		"git remote get-url origin":                              s.url + "/shop",
		"git fsck --no-dangling 2>&1; git status --short":        "",
		"git cat-file --batch-all-objects --batch-check | wc -l": "14", // three for each commit, and two tags
	} {
		expect.Equal(t, script, p.sh(script), want)
	}
	expect.Equal(t, "gaps", p.gaps, "")
	expect.Equal(t, "a commit with no environment", p.sh(`env -i "$(command -v git)" commit -q --allow-empty -m x; git log -1 --format=%an`), "Agent")
}

func TestEveryKindOfBaseHasItsOwnHistory(t *testing.T) {
	s := newGitSite(t, released+`; git switch -qc other v1; echo x >x; git add x; git commit -qm other; git switch -q main`)
	after := strings.Fields(s.sh("git rev-parse main other"))
	adopted := s.prepare(protocol.Work{}, protocol.PrepareTask{Ref: "secret", Head: "other"})
	merged := s.prepare(protocol.Work{}, protocol.PrepareTask{After: after})
	for name, tt := range map[string]struct {
		work protocol.Work
		task protocol.PrepareTask
		want string
	}{
		"a branch":          {task: protocol.PrepareTask{Ref: "other"}, want: "origin/other 1 other again v1"},
		"a tag":             {task: protocol.PrepareTask{Ref: "light"}, want: "origin/main 1 2 again light v1"},
		"a head":            {task: protocol.PrepareTask{Head: "secret"}, want: "origin/main 1 2 again light v1"},
		"a rebase":          {work: adopted, want: "origin/main 1 2 3 4 again light v1"},
		"a shallow rebase":  {work: adopted, task: atDepth(1), want: "origin/main 4"},
		"two dependencies":  {task: protocol.PrepareTask{After: after}, want: "origin/main 1 2 3 4 Merge the lane's dependencies other again light v1"},
		"their merge, kept": {work: merged, task: protocol.PrepareTask{KeepBase: true, Checkout: atDepth(2).Checkout}, want: "origin/main 4 Merge the lane's dependencies other"},
	} {
		got := s.stage(s.prepare(tt.work, tt.task)).sh("git fsck --no-dangling 2>&1; git rev-parse --abbrev-ref origin/HEAD; " + subjects + " | sort; git tag")
		expect.Equal(t, name, got, tt.want)
	}
}

func TestLanesShareOnlyTheSameHistory(t *testing.T) {
	s := newGitSite(t, released)
	short := s.prepare(protocol.Work{}, atDepth(3))
	// A lane that was prepared before histories were stored has only the base's own snapshot.
	old := s.stage(protocol.Work{Base: short.Base})
	expect.Equal(t, "an old lane's log", old.sh("git log --format=%s"), "4")

	whole := s.prepare(protocol.Work{}, protocol.PrepareTask{})
	expect.Equal(t, "all", s.stage(whole).sh(subjects), "4 3 2 1")
	cut := s.stage(short)
	expect.Equal(t, "three", cut.sh(subjects+"; git tag; git fsck --no-dangling 2>&1"), "4 3 2 light")
	expect.Equal(t, "the agent is told", strings.Contains(cut.gaps, "only the latest part of the history"), true)

	s.seen()
	s.prepare(protocol.Work{}, protocol.PrepareTask{})
	expect.Equal(t, "uploads of a second lane", strings.Count(s.seen(), "PUT "+whole.Base), 0)

	s.sh("git tag -am v2 v2")
	expect.Equal(t, "after a new tag", s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{})).sh("git describe"), "v2")
}

func TestAHistoryThatIsTooLargeIsCutToWhatFits(t *testing.T) {
	s := newGitSite(t, `for i in 1 2 3 4 5 6 7 8; do head -c 10000 /dev/urandom >data; commit $i; git tag t$i; done`)
	for _, tt := range []struct {
		room  int64
		depth int
		want  string
	}{
		{75_000, 0, "8 8"}, // the base's own files do not count
		{45_000, 0, "4 4"},
		{15_000, 0, "1 1"},
		{15_000, 6, "6 6"},
	} {
		s.blobs.Clear()
		s.room = tt.room
		p := s.stage(s.prepare(protocol.Work{}, atDepth(tt.depth)))
		expect.Equal(t, "commits and tags", p.sh("git fsck --no-dangling 2>&1; git rev-list --count HEAD; git tag | wc -l"), tt.want)
		expect.Equal(t, "the agent is told", p.gaps != "", tt.want != "8 8")
	}
}

func TestAHostWithAShallowHistory(t *testing.T) {
	s := newGitSite(t, "commit 1 2 3; git rev-parse HEAD~ >.git/shallow")
	expect.Equal(t, "log", s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{})).sh(subjects), "3 2")
}

func TestAPodThatRunsNothingGetsNoHistory(t *testing.T) {
	s := newGitSite(t, released)
	work := s.prepare(protocol.Work{}, protocol.PrepareTask{})
	for want, check := range map[bool]protocol.ResolvedCheck{false: {Name: protocol.SecurityCheck}, true: {Command: protocol.ResolvedCommand{Args: []string{"make"}}}} {
		s.seen()
		j := s.job(protocol.Task{Work: work, Verify: &protocol.VerifyTask{Checks: []protocol.ResolvedCheck{check}}})
		_, _, err := j.downloadCheckout(t.Context(), git.Layout{Dir: t.TempDir()})
		expect.NoError(t, err)
		expect.Equal(t, "the history was downloaded", strings.Contains(s.seen(), work.Base+"."), want)
	}
}

func TestATagThatTheStoreAddsIsDropped(t *testing.T) {
	s := newGitSite(t, released)
	work := s.prepare(protocol.Work{}, protocol.PrepareTask{})
	s.blobs.Range(func(name, data any) bool {
		if strings.Contains(name.(string), work.Base+".") {
			s.blobs.Store(name, []byte(strings.Replace(string(data.([]byte)), "refs/tags/light", "refs/tags/v9", 1)))
		}
		return true
	})
	expect.Equal(t, "tags", s.stage(work).sh("git tag"), "again v1")
}

func TestABranchInTheWayStopsTheLaneBeforeItStarts(t *testing.T) {
	s := newGitSite(t, "commit 1; git branch lanekeeper/demo/fix; git branch lanekeeper/old; git tag lanekeeper/demo/tagged")
	for branch, want := range map[string]string{
		"lanekeeper/demo/fix":    "BranchExists",
		"lanekeeper/old/fix":     "BranchExists",
		"lanekeeper/demo":        "BranchExists",
		"lanekeeper/demo/fix-2":  "",
		"lanekeeper/demo/fi":     "",
		"lanekeeper/demo/tagged": "",
	} {
		got := ""
		if _, err := s.tryPrepare(protocol.Work{}, protocol.PrepareTask{NewBranch: branch}); err != nil {
			got = problemOf(err).Obstacle
			expect.Equal(t, err.Error()+" names the branch", strings.Contains(err.Error(), branch), true)
		}
		expect.Equal(t, branch, got, want)
	}
}
