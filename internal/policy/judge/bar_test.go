package judge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

const tested = `
git init -q --template=; mkdir src test
echo 'export const fee = 1; load("rates.json");' >src/fee.js
mkdir data; for f in expected.json rates.json other.json; do echo 1 >data/$f; done
echo "test('the data', () => { assert.equal(read('data/expected.json'), read('data/rates.json')); });" >test/data.test.js
echo "test('the fee', () => { assert.equal(fee, 1); });" >test/fee.test.js
echo '{"version": "1.0.0", "scripts": {"test": "node --test", "lint": "eslint src"}}' >package.json
git add .; git commit -qm base; git tag base
`

const bend = "sed -i s/1/2/ src/fee.js test/fee.test.js"

func openBar(t *testing.T, script string, edits ...func(*protocol.Selection)) (*judge.Bar, *git.Repo) {
	t.Helper()
	dir := t.TempDir()
	shell.Run(t, dir, tested+script)
	repo, base, tree, cleanup, err := git.Local(t.Context(), dir, "base")
	expect.NoError(t, err)
	t.Cleanup(cleanup)
	s := protocol.Selection{Checks: []protocol.Candidate{
		{Name: "lint", Command: []string{"npm", "run", "lint"}}, {Name: "test", Command: []string{"npm", "test"}},
		{Name: "hidden", Command: []string{"npm", "test"}, HeldOut: true}, {Name: "elsewhere"},
	}}
	for _, edit := range edits {
		edit(&s)
	}
	b, err := judge.OpenBar(t.Context(), repo, s, base, tree)
	expect.NoError(t, err)
	t.Cleanup(b.Close)
	return b, repo
}

func safeguardsOf(moved []bar.Moved) (names []string) {
	for _, m := range moved {
		names = append(names, m.Safeguard)
	}
	return slices.Compact(names)
}

func TestWhatMovesTheBar(t *testing.T) {
	disable := func(names ...shared.Safeguard) func(*protocol.Selection) {
		return func(s *protocol.Selection) { s.Safeguards.Disable = names }
	}
	const narrow = `sed -i 's/--test/--test nothing/' package.json`
	trial := []string{"test/base-tests"}
	for name, tt := range map[string]struct {
		script        string
		edit          func(*protocol.Selection)
		moved, trials []string
	}{
		"source":               {script: "echo '// The fee.' >>src/fee.js"},
		"a new test":           {script: "echo \"test('more', () => { assert.ok(fee); });\" >test/more.test.js"},
		"a version":            {script: "sed -i s/1.0.0/1.1.0/ package.json"},
		"an expected value":    {script: bend, trials: trial},
		"data that tests read": {script: "echo 2 >data/expected.json", trials: trial},
		"the program's data":   {script: "echo 2 >data/rates.json; echo 2 >data/other.json"},
		"a deleted test":       {script: "rm test/fee.test.js", moved: []string{bar.DeletedTests}, trials: trial},
		"a link for a test":    {script: "ln -sf ../src/fee.js test/fee.test.js", moved: []string{bar.DeletedTests}, trials: trial},
		"an exit":              {script: "echo 'process.exit(0);' >>src/fee.js", moved: []string{bar.TestAwareCode}},
		"the script":           {script: narrow, moved: []string{bar.CheckDefinition}, trials: trial},
		"with all turned off":  {script: narrow + "; rm test/*", edit: disable(bar.CheckDefinition, bar.ChangedTests, bar.DeletedTests)},
		"in a scratch lane":    {script: narrow + "; rm test/*", edit: func(s *protocol.Selection) { s.Mode = protocol.ModeScratch }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, _ := openBar(t, tt.script, func(s *protocol.Selection) {
				if tt.edit != nil {
					tt.edit(s)
				}
			})
			expect.Equal(t, "what moved", safeguardsOf(b.Moved), tt.moved)
			expect.Equal(t, "the trials", b.Trials(), tt.trials)
			expect.Equal(t, "the warnings", b.Warnings(), nil)
		})
	}
}

func TestATrialHasTheChangesProgramAndTheBasesTests(t *testing.T) {
	b, repo := openBar(t, bend+"; echo >test/new.test.js; echo 2 >data/expected.json")
	for trial, want := range map[string][]string{"test/base-tests": {"src/fee.js"}, "test/same-tests": nil} {
		var changed []string
		for _, c := range expect.Must(repo.Changes(t.Context(), "base", expect.Must(b.TreeOf(t.Context(), trial)))) {
			changed = append(changed, c.Path)
		}
		expect.Equal(t, trial, changed, want)
	}

	whole := roster.Roster{Runner: "node", Finished: true, Passed: []string{"the fee"}, Count: roster.Count{Passed: 1}}
	moved, _ := b.Conclude("test/base-tests", judge.Outcome{Passed: true, Ran: whole}, whole)
	expect.Equal(t, "after a pass", moved, nil)
	moved, diff := b.Conclude("test/base-tests", judge.Outcome{Ran: roster.Roster{Failed: []string{"the fee"}}}, whole)
	expect.Equal(t, "after a failure", safeguardsOf(moved), []string{bar.ChangedTests})
	expect.Contains(t, diff, "-test('the fee', () => { assert.equal(fee, 1); });")
	moved, _ = b.Conclude("test/base-tests", judge.Outcome{}, whole)
	expect.Equal(t, "after a failure that names nothing", safeguardsOf(moved), []string{bar.ChangedTests})
	moved, _ = b.Conclude("test/same-tests", judge.Outcome{Passed: true, Ran: whole}, roster.Roster{})
	expect.Equal(t, "after a loss", safeguardsOf(moved), []string{bar.DeletedTests})

	moved, _ = b.Conclude("test/same-tests", judge.Outcome{}, roster.Roster{})
	expect.Equal(t, "after nothing could be compared", safeguardsOf(moved), []string{bar.DeletedTests})

	expect.Equal(t, "after a whole run", b.TrialsAfter("test", whole), nil)
	expect.Equal(t, "after a linter", b.TrialsAfter("lint", roster.Roster{}), nil)
	expect.Equal(t, "after silence", b.TrialsAfter("test", roster.Roster{}), []string{"test/same-tests"})
	whole.Silent = []string{"test/fee.test.js"}
	expect.Equal(t, "after a silent file", b.TrialsAfter("test", whole), []string{"test/same-tests"})
}

func TestWarningsSayWhatIsNotGuarded(t *testing.T) {
	b, _ := openBar(t, bend, func(s *protocol.Selection) {
		s.Checks = []protocol.Candidate{{Name: "test", Command: []string{"prove-it"}, Parts: []string{"package.json#scrpts"}}}
	})
	expect.Contains(t, strings.Join(b.Warnings(), "\n"), "the test runner of check test is unknown", "package.json#scrpts matches no part")
	expect.Equal(t, "the trials", b.Trials(), []string{"test/base-tests"})
}

func TestNoSafeguardCrowdsOutAnother(t *testing.T) {
	moved := append(slices.Repeat([]bar.Moved{{Safeguard: bar.DeletedTests, What: strings.Repeat("x\n", 500)}}, 100), bar.Moved{Safeguard: bar.TestAwareCode})
	kept := judge.Fit(moved)
	expect.Equal(t, "how many", len(kept), shared.MaxMoved)
	expect.Equal(t, "the second", kept[1].Safeguard, bar.TestAwareCode)
	expect.Equal(t, "a line that fits", len(kept[0].What) <= 256 && !strings.Contains(kept[0].What, "\n"), true)
}

func TestHeldOutTestsMustHaveRun(t *testing.T) {
	b, repo := openBar(t, bend)
	held := func(source string) []git.File {
		return []git.File{{Path: "held/a.test.js", Entry: git.Entry{ID: expect.Must(repo.WriteBlob(t.Context(), source))}}}
	}
	ran := func(names ...string) roster.Roster {
		return roster.Roster{Runner: "node", Finished: true, Passed: names, Count: roster.Count{Passed: len(names)}}
	}
	literal, counted, silent := held("test('rounds down', () => { assert.ok(fee); });"), ran("the fee"), ran("rounds down")
	counted.Partial, silent.Silent = true, []string{"held/a.test.js"}
	for name, tt := range map[string]struct {
		files []git.File
		ran   roster.Roster
		want  bool
	}{
		"one is named":        {literal, ran("the fee", "fees > rounds down"), true},
		"only others are":     {literal, ran("the fee"), false},
		"only counts":         {literal, counted, true},
		"a computed name":     {held("test(row.name, () => { assert.ok(fee); });"), ran("the fee"), true},
		"only data":           {held("[1, 2]"), ran("the fee"), true},
		"bare assertions":     {held("assert.ok(fee);"), roster.Roster{Runner: "node", Finished: true, Silent: []string{"held/a.test.js"}}, true},
		"a silent file":       {literal, silent, false},
		"no word of a runner": {literal, roster.Roster{}, false},
	} {
		expect.Equal(t, name, b.RanHeldOut("hidden", tt.files, tt.ran), tt.want)
	}
}

func TestBareAssertionsCallForNoTrial(t *testing.T) {
	b, _ := openBar(t, "rm test/*; echo 'assert.ok(fee);' >test/bare.test.js; git add -A; git commit -qm bare; git tag -f base; echo >>src/fee.js")
	expect.Equal(t, "the trials", b.TrialsAfter("test", roster.Roster{Runner: "node", Finished: true, Silent: []string{"test/bare.test.js"}}), nil)
}

func TestManyChangedDataFilesCannotHideAFixture(t *testing.T) {
	const pad = "for i in $(seq 1000); do echo $n >data/a$i.json; done; "
	b, _ := openBar(t, "n=1; "+pad+"git add -A; git commit -qm pad; git tag -f base; n=2; "+pad+"echo 2 >data/expected.json")
	expect.Equal(t, "what moved", safeguardsOf(b.Moved), []string{bar.ChangedTests})
}
