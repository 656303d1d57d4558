package cli

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

const pastContract = contractHead + `  policy:
    forbid: [{name: frozen, paths: [src/legacy]}]
    require: [{reviewer: maintainer, onPaths: [.ci]}]
  checks: [{name: test, command: [a]}]
`

// past adds five commits by first parents to the root, which adds a forbidden path.
var past = `commit() { git add .; git commit -q --allow-empty --allow-empty-message -m "$1"; }
echo >a; commit honest
git switch -qc topic; echo >src/legacy/undone; commit 'on the side'; rm src/legacy/undone; mkdir .ci; echo >.ci/a; commit more
git switch -q main; commit ''
git merge -q --no-ff -m merged topic
echo ` + madeUpToken + ` | tee b >c; commit "$(printf 'leak \033[2J %s' ` + madeUpToken + `)"
echo >.ci/b; commit pipeline
echo >src/legacy/uncommitted
`

func TestCheckHistory(t *testing.T) {
	const all = "Of 6 commits, 2 would fail, 2 would need a sign-off and 2 neither."
	for name, tt := range map[string]struct {
		script, dir, args string
		code              int
		want              []string
	}{
		"all": {args: "--history 200", code: 1, want: []string{
			all, " merged\n  Needs a sign-off", " base\n  POLICY_DENIED rule shop/frozen", "!on the side", "!undone", "!uncommitted", "!honest", `
COMMITS  WOULD            BY
1        fail             rule shop/frozen
1        fail             scan github-pat
2        need maintainer  rule shop/require[0]
2        need maintainer  safeguard CI
`}},
		"the last":       {args: "--history 1", want: []string{"Of 1 commit, 0 would fail, 1 would need"}},
		"from elsewhere": {args: "--history 2 --base topic", code: 1, want: []string{"on the side\n  POLICY_DENIED"}},
		"a bare clone":   {script: "git clone -q --bare . bare", dir: "bare", args: "--history 6", code: 1, want: []string{all}},
		"a shallow clone": {script: `git clone -q --depth 2 "file://$PWD" shallow`, dir: "shallow", args: "--history 6", want: []string{
			"Of 1 commit, 0 would fail", "1 more could not be judged", "--deepen", "!DENIED",
		}},
		"a lost object": {script: `rm -f .git/objects/$(git rev-parse HEAD:b | sed 's|..|&/|')`, args: "--history 6", code: 2, want: []string{
			"Of 5 commits, 1 would fail", "1 more could not be judged", "error: commit",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := enterCheckout(t, past+tt.script)
			t.Chdir(filepath.Join(dir, tt.dir))
			before := checkoutContents(t, dir)
			code, out := runCheck(t, pastContract, append([]string{"-f", "-"}, strings.Fields(tt.args)...)...)
			expectSaid(t, code, out, tt.code, tt.want...)
			expect.Equal(t, "the checkout", checkoutContents(t, dir), before)
		})
	}
}

func TestCheckHistoryPrintsData(t *testing.T) {
	enterCheckout(t, past)
	code, out := runCheck(t, pastContract, "-f", "-", "--history", "2", "-o", "json")
	expectSaid(t, code, out, 1)
	var got struct {
		Summary map[string]int
		Rules   []map[string]any
		Commits []struct{ Subject, Result string }
	}
	expect.NoError(t, json.Unmarshal([]byte(out), &got))
	expect.Equal(t, "summary", got.Summary, map[string]int{"failed": 1, "needSignOff": 1, "needNobody": 0, "notJudged": 0})
	expect.Equal(t, "last rule", got.Rules[2], map[string]any{"rule": "safeguard CI", "role": "maintainer", "commits": 1.0})
	expect.Equal(t, "commits", got.Commits, []struct{ Subject, Result string }{{"pipeline", "Passed"}, {"leak \x1b[2J [redacted]", "Failed"}})
}
