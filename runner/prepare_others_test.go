package runner

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// otherLanes has the branches a and b, which left main at the tag root. Each commit is the only one of its lane.
const otherLanes = `lane() { git checkout -qb "$1" "$2"; echo "$1" >"$3"; git add -A; git commit -qm "$1" -m "Lanekeeper-Revision: $1-rev"; git checkout -q main; }
edit() { echo "$2" >"$1"; git add -A; git commit -qm "edit $1"; }
squash() { git merge -q --squash "$1" >/dev/null; git commit -qm "Something else"; }
`

func newSiteWithLanes(t *testing.T) *gitSite {
	return newGitSite(t, otherLanes+`edit old old; edit README shop; git tag root; lane a main a.txt; lane b main b.txt`)
}

// files returns the words of the files that lanes wrote, as an agent finds them.
func (s *gitSite) files(work protocol.Work) string {
	return s.stage(work).sh(`cat *.txt 2>/dev/null || true`)
}

func TestALaneStandsOnWorkThatIsStillOpen(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ meanwhile, ref, after, files string }{
		"both are open":                 {"", "", "b a", "a b"},
		"the ref has moved":             {"edit c.txt c", "main", "b a", "a b c"},
		"one was merged":                {"git merge -q a", "", "b", "a b"},
		"squashed, and edited since":    {"squash a; edit a.txt new", "", "b", "new b"},
		"squashed, and reverted":        {"squash a; git revert --no-edit HEAD", "", "b", "b"},
		"rebased, and reverted":         {"edit c.txt c; git cherry-pick a; git revert --no-edit HEAD", "", "b", "b c"},
		"a branch is gone":              {"git branch -D b", "", "a", "a"},
		"a branch was replaced":         {"git branch -f b main", "", "a", "a"},
		"one conflicts with the ref":    {"edit a.txt other", "", "b", "other b"},
		"a force-push dropped its base": {"git reset -q --hard HEAD~; edit c.txt c", "", "", "c"},
		"a lane for another branch":     {"git branch release", "release", "", ""},
		"a lane that starts from a tag": {"", "root", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSiteWithLanes(t)
			ids := strings.Fields(s.sh("git rev-parse b a root"))
			s.sh(otherLanes + tc.meanwhile)
			task := &protocol.PrepareTask{Ref: tc.ref, Checkout: &protocol.CheckoutTask{}, Unmerged: []protocol.Unmerged{
				{Branch: "b", Commit: ids[0], Roots: ids[2:]}, {Branch: "a", Commit: ids[1], Ref: "main", Roots: ids[2:]},
			}}
			report, err := s.job(protocol.Task{Prepare: task}).newPinning(s.connect(s.url + "/shop")).pin(t.Context())
			expect.NoError(t, err)
			expect.Equal(t, "what it stands on", strings.NewReplacer(ids[0], "b", ids[1], "a").Replace(strings.Join(task.After, " ")), tc.after)
			expect.Equal(t, "files", s.files(protocol.Work{Base: report.Base, Checkout: &report.Checkout.Stored}), tc.files)
		})
	}
}

func TestARebaseLetsGoOfADependencyThatWasSquashed(t *testing.T) {
	t.Parallel()
	s := newSiteWithLanes(t)
	task := protocol.PrepareTask{After: []string{s.sh("git rev-parse a")}}
	work, _, _ := s.stage(s.prepare(protocol.Work{}, task)).attempt("echo mine >mine.txt")
	tip := s.sh(otherLanes + "squash a; edit a.txt new; git rev-parse HEAD")
	work = s.prepare(work, task)
	expect.Equal(t, "base and files", work.Base+" "+s.files(work), tip+" new mine")
}

func TestADependencyThatWasMergedComesWithTheRef(t *testing.T) {
	t.Parallel()
	s := newSiteWithLanes(t)
	s.sh(otherLanes + "squash a")
	expect.Equal(t, "files", s.files(s.prepare(protocol.Work{}, protocol.PrepareTask{After: []string{s.sh("git rev-parse b")}, WithRef: true})), "a b")
}

func TestALaneTakesOverEarlierWork(t *testing.T) {
	t.Parallel()
	const branch = "lanekeeper/demo/fix"
	const onBranch = "git checkout -q " + branch + "; edit theirs.txt theirs; git checkout -q main"
	for name, tc := range map[string]struct {
		// published is set if the first attempt was pushed, and more if another was made and not pushed.
		published, more bool
		meanwhile       string
		// want says whether it adds to the branch, what differs from the base, and what the files hold.
		want string
	}{
		"its branch is open":            {true, false, "edit c.txt c", "branch [one.txt] one"},
		"someone added to the branch":   {true, false, onBranch, "branch [one.txt theirs.txt] one theirs"},
		"it has unpublished work too":   {true, true, onBranch, "branch [one.txt theirs.txt two.txt] one theirs two"},
		"it published nothing":          {false, false, "edit c.txt c", "new [one.txt] c one"},
		"its branch was deleted":        {true, false, "git branch -D " + branch, "new [one.txt] one"},
		"it was squashed":               {true, false, "squash " + branch + "; edit one.txt new", "new [] new"},
		"squashed, and then deleted":    {true, false, "squash " + branch + "; edit one.txt new; git branch -D " + branch, "new [] new"},
		"squashed before its last work": {true, true, "squash " + branch, "new [two.txt] one two"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSiteWithLanes(t)
			work, _, _ := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{})).attempt("echo one >one.txt")
			earlier := protocol.FinishedWork{Unpublished: !tc.published || tc.more}
			if tc.published {
				expect.NoError(t, s.publish(s.url+"/shop", work))
				earlier.Branch, earlier.Commit = branch, s.sh("git rev-parse "+branch)
			}
			if tc.more {
				work, _, _ = s.stage(work).attempt("echo two >two.txt")
			}
			earlier.Work = work
			s.sh(otherLanes + tc.meanwhile)

			report, err := s.pin(protocol.Work{}, protocol.PrepareTask{Continue: &earlier})
			expect.NoError(t, err)
			work = protocol.Work{Base: report.Base, Checkout: &report.Checkout.Stored}
			if c := report.Captured; c != nil {
				work.Tree, work.Change = c.Tree, &c.Change
			}
			where := map[bool]string{true: "branch", false: "new"}[report.Head != ""]
			expect.Equal(t, "the start", where+" ["+s.stage(work).sh("git diff --name-only base")+"] "+s.files(work), tc.want)
		})
	}
}

func TestAFollowUpKeepsTheBaseOfALaneThatStoodOnAnother(t *testing.T) {
	t.Parallel()
	s := newSiteWithLanes(t)
	after := []string{s.sh("git rev-parse a")}
	work, _, _ := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{After: after})).attempt("echo one >one.txt")
	unpublished := s.prepare(protocol.Work{}, protocol.PrepareTask{Continue: &protocol.FinishedWork{Work: work, Unpublished: true, After: after}})
	s.sh(otherLanes + "lane one a one.txt")
	published := s.prepare(protocol.Work{}, protocol.PrepareTask{Continue: &protocol.FinishedWork{Branch: "one", Work: work, After: after}})
	for _, got := range []protocol.Work{unpublished, published} {
		expect.Equal(t, "base and tree", got.Base+" "+got.Tree, after[0]+" "+work.Tree)
	}
}

func TestWorkThatIsNoLongerStoredBlocksAFollowUp(t *testing.T) {
	t.Parallel()
	s := newSiteWithLanes(t)
	work := s.prepare(protocol.Work{}, protocol.PrepareTask{})
	work.Change = &protocol.Artifact{Name: protocol.EarlierChange}
	_, err := s.pin(protocol.Work{}, protocol.PrepareTask{Continue: &protocol.FinishedWork{Lane: "first", Work: work, Unpublished: true}})
	expect.Error(t, err, "lane first", "no longer stored")
}
