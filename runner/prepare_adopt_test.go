package runner

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestTakingUpWhatSomeoneHasPushed(t *testing.T) {
	// The branch lane has what the lane pushed, and work has one more commit that it has not.
	const start = `seq 20 >list; git add -A; git commit -qm first; commit second
		git checkout -qb lane; echo ours >>list; git commit -qam ours; git tag pushed
		git checkout -qb work; echo new >unpushed; git add -A; git commit -qm unpushed; git checkout -q lane`
	const mainMoves = `git checkout -q main; sed -i 1d list; git commit -qam moved; git checkout -q lane; `
	for name, tt := range map[string]struct {
		script           string
		unpushed         bool
		base, files      string
		ahead, samePatch bool
		conflicts        []string
	}{
		"a commit on top":        {script: "add theirs x", base: "pushed~", files: "list\ntheirs"},
		"main merged in":         {script: mainMoves + "git merge -qm merge main", base: "main", files: "list", samePatch: true},
		"a rebase by hand":       {script: mainMoves + "git rebase -q main", base: "main", files: "list", samePatch: true},
		"an edit in that merge":  {script: mainMoves + "git merge -q --no-commit main; add list ' '", base: "main", files: "list"},
		"something else instead": {script: "git reset -q --hard main~; add theirs x", base: "main~", files: "theirs"},
		"beside unpushed work":   {script: "add theirs x", unpushed: true, base: "main", files: "list\ntheirs\nunpushed", ahead: true},
		"against unpushed work":  {script: "add unpushed x", unpushed: true, base: "main", files: "list\nunpushed", ahead: true, conflicts: []string{"unpushed"}},
		"our own lost push":      {script: "git merge -q work", unpushed: true, base: "main", files: "list\nunpushed", samePatch: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newGitSite(t, start)
			task, from := protocol.PrepareTask{Ref: "main", Head: "refs/heads/lane"}, "lane"
			if tt.unpushed {
				task.Unpushed, from = &protocol.Unpushed{Since: s.sh("git rev-parse pushed")}, "work"
			}
			work, err := s.tryPrepare(protocol.Work{}, protocol.PrepareTask{Ref: "main", Head: from})
			expect.NoError(t, err)
			s.sh(`add() { echo "$2" >>$1; git add -A; git commit -qm "$1"; }; ` + tt.script)

			report, err := s.pin(work, task)
			expect.NoError(t, err)
			expect.Equal(t, "head and base", report.Head+"\n"+report.Base, s.sh(`git rev-parse lane "$1"`, tt.base))
			expect.Equal(t, "ahead, and the same patch", []bool{report.Ahead, report.SamePatch}, []bool{tt.ahead, tt.samePatch})
			expect.Alike(t, "conflicts", report.Conflicts, tt.conflicts)
			expect.Equal(t, "it is the branch's tree", report.Captured.Tree == s.sh("git rev-parse lane^{tree}"), !tt.ahead)
			diff, err := s.job(protocol.Task{}).store.Read(t.Context(), report.Captured.Diff, protocol.MaxArtifactSize)
			expect.NoError(t, err)
			expect.Equal(t, "changed files", s.sh(`printf %s "$1" | sed -n 's|^+++ b/||p'`, string(diff)), tt.files)
		})
	}
}

func TestWhichRebaseKeepsThePatch(t *testing.T) {
	for script, want := range map[string]bool{"sed -i 1d list": true, "sed -i s/19/nineteen/ list": false, "echo theirs >>list": false} {
		s := newGitSite(t, `seq 20 >list; git add -A; git commit -qm first; git checkout -qb lane; echo ours >>list; git commit -qam ours; git checkout -q main`)
		work, err := s.tryPrepare(protocol.Work{}, protocol.PrepareTask{Ref: "main", Head: "lane"})
		expect.NoError(t, err)
		s.sh(script + "; git commit -qam moved")
		report, err := s.pin(work, protocol.PrepareTask{Ref: "main"})
		expect.NoError(t, err)
		expect.Equal(t, "the same patch after "+script, report.SamePatch, want)
	}
}

func TestTheSamePatchInAnotherPlaceIsAnotherChange(t *testing.T) {
	s := newGitSite(t, `{ seq 9; echo between; seq 9; } >list; git add -A; git commit -qm first; git checkout -qb lane; sed -i 5s/5/five/ list; git commit -qam ours`)
	work := s.prepare(protocol.Work{}, protocol.PrepareTask{Ref: "main", Head: "lane"})
	s.sh("git reset -q --hard main; sed -i 15s/5/five/ list; git commit -qam theirs")
	report, err := s.pin(work, protocol.PrepareTask{Ref: "main", Head: "refs/heads/lane"})
	expect.NoError(t, err)
	expect.Equal(t, "the same patch", report.SamePatch, false)
}
