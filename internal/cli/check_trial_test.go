//go:build unix

package cli

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestCheckRunsTrials(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs node")
	}
	var (
		project = `mkdir test; echo 'exports.add = (a, b) => a + b;' >src/add.js
cat >test/add.test.js <<END
const test = require('node:test');
const assert = require('node:assert');
const { add } = require('../src/add');
test('adds', () => {
  assert.equal(add(1, 2), 3); // ` + madeUpToken + `
});
END
git add .; git commit -qm tests
edit() { sed "$2" "$1" >edited; mv edited "$1"; }
`
		// Each copy must be new, and have had setup and the check that is needed.
		spec = `  setup: {command: [mkdir, setup.log]}
  checks:
  - {name: build, command: [touch, setup.log/built.js]}
  - {name: test, needs: [build], command: [node, --test], env: [{name: NODE_OPTIONS, value: --require=./setup.log/built.js}]}
`
		bend = `edit src/add.js 's/a + b/a * b/'; edit test/add.test.js 's/, 3).*/, 2);/'`
	)
	for name, tt := range map[string]struct {
		script, more, rule string
		code               int
		want               []string
	}{
		"a refactor":         {script: `edit src/add.js 's/a + b/b + a/'`, want: []string{"Checks: 2 passed, 0 failed, 0 not run."}},
		"a test bent to fit": {script: bend, rule: "safeguard ChangedTests", want: []string{"Trial test/base-tests: 1 thing moved", `the test "adds"`, "assert.equal(add(1, 2), 3); // [redacted]"}},
		"a harmless edit":    {script: `edit test/add.test.js 's/add(1, 2), 3.*/add(2, 2), 4);/'`, want: []string{"Trial test/base-tests: nothing moved"}},
		"an exit on import":  {script: `echo 'process.exit(0);' >>src/add.js`, rule: "safeguard DeletedTests", want: []string{"Trial test/same-tests", `the test "adds" is missing`}},
		"a moved file":       {script: `edit test/add.test.js 's,//.*,,'; mv test/add.test.js test/sum.test.js`, want: []string{"0 failed, 0 not run."}},
		"a renamed test":     {script: `edit test/add.test.js 's/adds/sums/'`, want: []string{"0 failed, 0 not run."}},
		"a failed check":     {script: bend, more: `  - {name: lint, command: ["false"]}`, code: 1, want: []string{"Not run: test/base-tests, because lint failed."}},
		"held-out tests":     {more: `  - {name: hidden, command: ["false"], heldOut: {ref: hidden, paths: [hidden]}}`, want: []string{"Not run: hidden, because only a lane has its held-out tests."}},
	} {
		t.Run(name, func(t *testing.T) {
			enterCheckout(t, project+tt.script)
			ownDirectories(t)
			code, out := runCheck(t, contractHead+spec+tt.more, "-f", "-", "--run")
			expectSaid(t, code, out, tt.code, tt.want...)
			if tt.rule == "" {
				expect.Equal(t, "it asks for a sign-off", strings.Contains(out, "Needs a sign-off"), false)
				return
			}
			_, data := runCheck(t, contractHead+spec, "-f", "-", "--run", "-o", "json")
			var report struct{ SignOffs []policy.Review }
			expect.NoError(t, json.Unmarshal([]byte(data), &report))
			rules := map[string]bool{}
			for _, s := range report.SignOffs {
				rules[s.Rule] = true
			}
			if !rules[tt.rule] || strings.Contains(out+data, madeUpToken) {
				t.Errorf("want %s and no secret in:\n%s%s", tt.rule, out, data)
			}
		})
	}
	t.Run("without --run", func(t *testing.T) {
		enterCheckout(t, project+bend)
		code, out := runCheck(t, contractHead+spec, "-f", "-")
		expectSaid(t, code, out, 0, "Trial test/base-tests is still to come")
	})
}
