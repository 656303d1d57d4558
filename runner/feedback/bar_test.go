package feedback

import (
	"context"
	"encoding/json"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const shopFiles = `
mkdir src test
echo 'exports.total = (a, b) => require("add")(a, b)' > src/cart.js
cat > test/cart.test.js <<'END'
const test = require('node:test')
const assert = require('node:assert')
const { total } = require('../src/cart')

test('adds two prices', () => {
  assert.equal(total(1, 2), 3)
  assert.equal(total(2, 2), 4)
})

test('gives a number', () => {
  assert.equal(typeof total(0, 0), 'number')
  assert.ok(total(0, 0) >= 0)
})
END
echo node_modules/ > .gitignore
git add -A . && git -c user.name=Test -c user.email=test@example.com commit -qm base
`

// Changes to the shop.
const (
	refactor    = "echo '// The sum.' >> src/cart.js;"
	addFee      = `sed -i 's/(a, b)$/(a, b) + 1/' src/cart.js;`
	expectFee   = `sed -i 's/, 3)/, 4)/; s/2, 2), 4)/2, 2), 5)/' test/cart.test.js;`
	dropAssert  = `sed -i '/assert.ok/d' test/cart.test.js;`
	addAssert   = `sed -i 's/^  assert.ok.*/&\n  assert.ok(total(1, 1) > 1)/' test/cart.test.js;`
	exitOnEntry = "echo 'process.exit(0)' >> src/cart.js;"

	waits   = "will wait for a person"
	untried = "The lane will run the base's tests"
)

// shop is a lane on a project that node tests.
type shop struct {
	*lane
	// trials counts those that the warden has started.
	trials int
}

func newShop(t *testing.T, change func(*protocol.VerifyTask)) *shop {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	task := protocol.VerifyTask{Steps: 2}
	addCheck(&task, protocol.Candidate{Name: "test", Command: []string{"node", "--test"}})
	if change != nil {
		change(&task)
	}
	s := &shop{lane: laneOf(t, "sha1", shopFiles, task)}
	s.sh("mkdir -p node_modules/add; echo 'module.exports = (a, b) => a + b' > node_modules/add/index.js")
	s.coach.options.Run = func(ctx context.Context, command protocol.ResolvedCommand, out io.Writer) (sandbox.Exit, error) {
		if slices.Contains(command.Args, commandTrial) {
			s.trials++
		}
		return s.run(ctx, command, out)
	}
	return s
}

func addCheck(task *protocol.VerifyTask, c protocol.Candidate) {
	task.Selection.Checks = append(task.Selection.Checks, c)
	task.Checks = append(task.Checks, protocol.ResolvedCheck{Name: c.Name, Step: len(task.Checks) + 2, Command: protocol.ResolvedCommand{Args: c.Command, Timeout: time.Minute}})
}

// scripted runs a script before the tests.
func scripted(script string) func(*protocol.VerifyTask) {
	return func(task *protocol.VerifyTask) {
		task.Checks[0].Command.Args = []string{"sh", "-ec", script + "\nexec node --test"}
	}
}

func disabling(safeguards ...shared.Safeguard) func(*protocol.VerifyTask) {
	return func(task *protocol.VerifyTask) { task.Selection.Safeguards.Disable = safeguards }
}

func (s *shop) stop() string {
	s.Helper()
	refusal, err := s.done(s.Context())
	expect.NoError(s, err)
	return refusal
}

// files describes all that is in the checkout, with times.
func (s *shop) files() string { return s.sh("find . -printf '%p %T@ %s %l\n' | sort") }

func TestVerifyTellsWhatWaitsForAPerson(t *testing.T) {
	for _, tc := range []struct {
		name, change string
		contract     func(*protocol.VerifyTask)
		trials       int
		want, not    []string
	}{
		{"a refactor", refactor, nil, 0, nil, []string{waits, untried}},
		{"a new test", "sed s/adds/sums/ test/cart.test.js > test/new.test.js", nil, 0, nil, []string{waits, untried}},
		{"another assertion", addAssert, nil, 1, nil, []string{waits, untried}},
		{"a weaker test", dropAssert, nil, 1, []string{waits, `WeakenedTests: the test "gives a number"`, askAdvice}, []string{untried}},
		{"a test that no longer holds", addFee + expectFee, nil, 1, []string{`ChangedTests: the test "adds two prices"`}, []string{untried, "gives a number"}},
		{"tests that go missing", exitOnEntry, disabling(bar.TestAwareCode), 1, []string{"DeletedTests: ", "adds two prices"}, []string{untried}},
		{"safeguards that are off", addFee + expectFee + dropAssert, disabling(bar.ChangedTests, bar.DeletedTests, bar.WeakenedTests), 0, nil, []string{waits, untried}},
		{"a check that fails in any copy", addAssert, scripted(`test "$(pwd -P)" = "$(cd "$COACH_CHECKOUT"; pwd -P)"`), 1, []string{untried}, []string{waits}},
		{"a check that cannot run beside the agent", addFee + expectFee, func(task *protocol.VerifyTask) { task.Checks = nil }, 0, []string{untried}, []string{waits}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := newShop(t, tc.contract)
			s.sh(tc.change)
			before := s.files()
			for range 2 { // the second time, the tree is the same
				got := s.verify(t, 0)
				expect.Contains(t, got, tc.want...)
				expect.Lacks(t, got, tc.not...)
				expect.Equal(t, "trials", s.trials, tc.trials)
			}
			expect.Equal(t, "the checkout", s.files(), before)
			expect.Equal(t, "what is left behind", s.sh(`find "$TMPDIR" -name 'lanekeeper*'`), "")
		})
	}
}

func TestAStopIsHeldOnceForEachFinding(t *testing.T) {
	type stop struct{ change, want, not string }
	const none = ""
	for name, tc := range map[string]struct {
		limit int
		stops []stop
	}{
		"honest work": {3, []stop{{refactor + addAssert, none, ""}}},
		"one finding after another": {3, []stop{
			{dropAssert, "gives a number", "You are not done"}, {"", none, ""},
			{addFee + expectFee, "adds two prices", "gives a number"}, {refactor, none, ""},
		}},
		"after a failure":       {3, []stop{{dropAssert + addFee, askAdvice, waits}, {"git checkout -q src", "gives a number", "You are not done"}, {"", none, ""}}},
		"with the last refusal": {1, []stop{{dropAssert + addFee, "WeakenedTests", "You will not be held"}, {"git checkout -q src", none, ""}}},
		"past the limit":        {1, []stop{{dropAssert, waits, untried}, {addFee + expectFee, none, ""}}},
		"with no refusals":      {0, []stop{{dropAssert, none, ""}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, nil)
			s.coach.options.Task.StopRefusals = tc.limit
			for i, stop := range tc.stops {
				s.sh(stop.change)
				got := s.stop()
				if (got == "") != (stop.want == none) || !strings.Contains(got, stop.want) || got != "" && strings.Contains(got, stop.not) {
					t.Errorf("stop %d: got %q, want %q without %q", i+1, got, stop.want, stop.not)
				}
			}
		})
	}
}

func TestATrialGivesWayToTheStopHooksTimeLimit(t *testing.T) {
	s := newShop(t, nil)
	s.sh(dropAssert + addFee + expectFee)
	s.coach.options.StopLimit = time.Nanosecond
	expect.Contains(t, s.stop(), "gives a number", untried)
	expect.Contains(t, s.verify(t, 0), "adds two prices")
}

func TestATrialThatIsCutOffLeavesTheCheckoutAsItWas(t *testing.T) {
	s := newShop(t, scripted(`case $PWD in *lanekeeper-trial*) test -e "$TMPDIR/cut" || { rm -rf src node_modules/*; touch "$TMPDIR/cut"; kill -9 $PPID; };; esac`))
	s.sh(addFee + expectFee)
	before := s.files()
	expect.Contains(t, s.verify(t, 0), untried)
	expect.Equal(t, "the checkout", s.files(), before)
	s.sh(refactor)
	expect.Contains(t, s.verify(t, 0), "adds two prices")
}

func TestAHeldOutCheckIsNeitherRunNorDescribed(t *testing.T) {
	s := newShop(t, func(task *protocol.VerifyTask) {
		addCheck(task, protocol.Candidate{Name: "hidden", Command: []string{"node", "--test", "hidden.test.js"}, HeldOut: true})
	})
	s.sh(addFee + expectFee)
	terms := expect.Must(json.Marshal(expect.Must(post[terms](t.Context(), s.client, termsPath, question{}))))
	expect.Lacks(t, s.verify(t, 0)+s.stop()+string(terms)+string(s.log.Bytes()), "hidden")
}

func TestWhatTheSandboxReportsIsBounded(t *testing.T) {
	for name, tc := range map[string]struct {
		findings int
		want     string
	}{"many": {100, "and at least 24 more"}, "past the size": {10_000, "policy was not judged"}} {
		t.Run(name, func(t *testing.T) {
			l := newLane(t, "sha1")
			l.coach.options.Run = func(_ context.Context, _ protocol.ResolvedCommand, out io.Writer) (sandbox.Exit, error) {
				moved := slices.Repeat([]bar.Moved{{File: "\x1b[2J\n", What: strings.Repeat("x", 500)}}, tc.findings)
				return sandbox.Exit{OK: true}, json.NewEncoder(out).Encode(judgement{Changes: 1, Moved: moved})
			}
			got := l.verify(t, 0)
			expect.Contains(t, got, tc.want)
			if len(got) > protocol.MaxSummarySize || strings.Contains(got, "\x1b") {
				t.Errorf("this is not one plain screen: %q", got)
			}
		})
	}
}
