//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// arithmetic is fully covered by its test, which Node.js runs.
var arithmetic = fixture.Files{
	"src/double.js": "exports.double = (n) => n * 2\n",
	"test/double.test.js": `const { test } = require('node:test'), assert = require('node:assert'), m = require('../src/double')
test('doubles a number', () => assert.equal(m.double(2), 4))
`,
}

func TestCoverageIsComparedWithTheBaseWhichIsMeasuredOnce(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(arithmetic)
	// The check prints nothing, so the name of a test can come only from its JUnit report.
	contract := repo.Contract().Check("test", `
		node --test --experimental-test-coverage --test-reporter=junit --test-reporter-destination=junit.xml \
			--test-reporter=lcov --test-reporter-destination=lcov.info
		if [ -e no-report ]; then rm lcov.info; fi`,
		func(c *v1alpha1.Check) {
			c.Reports = v1alpha1.Reports{JUnit: []v1alpha1.Glob{"junit.xml"}, Coverage: "lcov.info"}
		},
	).AgentByAttempt(`
		sed -i 's/2/3/' src/double.js`, `
		sed -i 's/3/2/' src/double.js
		printf 'exports.half = (n) => {\n  return n / 2\n}\n' >>src/double.js`, `
		{ grep require test/double.test.js; echo "test('halves a number', () => assert.equal(m.half(2), 1))"; } >test/half.test.js
		touch no-report`, `
		rm no-report`)
	contract.Spec.Policy.Require = []v1alpha1.RequireRule{{TestCoverageDelta: ">= 0"}}

	lane := contract.Apply().Lane("coverage").Create().AwaitAttempt(4).AwaitPublished()
	expect.Contains(t, lane.ExpectResults("test", failed, passed, passed, passed)[0].Spec.Summary, "doubles a number")
	coverage := lane.ExpectResults("policy/coverage", failed, failed, passed)
	expect.Contains(t, coverage[0].Spec.Summary, "from 100.00% (1 of 1) to 50.00% (2 of 4)")
	expect.Contains(t, coverage[1].Spec.Summary, "no readable report at lcov.info")
	expect.Alike(t, "the figure of a missing report", coverage[1].Spec.Coverage, nil)
	expect.Alike(t, "the last figure", coverage[2].Spec.Coverage, &v1alpha1.Coverage{Covered: 4, Total: 4})
	expect.Alike(t, "runs on the base", strings.Count(lane.Runs(), "baseline"), 1)

	second := contract.Lane("second").Brief("").Head(lane.Status.Branch).Create().Await(v1alpha1.PhaseSucceeded)
	expect.Contains(t, second.ExpectResults("policy/coverage", passed)[0].Spec.Summary, "from 100.00% (1 of 1)")
	expect.Alike(t, "runs of a second lane on that base", second.Runs(), "prepare verify")
}

func TestRegressionTestMustFailOnTheBase(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"src/total": "41\n", "test/exists.sh": "test -e src/total\n"}).Contract().
		Check("regression", `for t in test/*.sh; do sh "$t"; done`, func(c *v1alpha1.Check) { c.FailsOnBaseWith = []v1alpha1.Glob{"test/**"} }).
		AgentByAttempt(`
			echo 42 >src/total
			echo 'grep 4 src/total' >test/total.sh`, `
			echo 'grep 42 src/total' >test/total.sh`).Apply().Lane("bugfix").Create().AwaitAttempt(2).AwaitPublished()

	lane.ExpectResults("regression", passed, passed)
	expect.Contains(t, lane.ExpectResults("regression/fails-on-base", failed, passed)[0].Spec.Summary, "on the base")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify baseline agent verify baseline publish")
}

func TestCheckRunsInItsOwnImageAgainstRedis(t *testing.T) {
	const redisImage = "local.test/redis:1"
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"visit.redis": "INCR visits\n"}).Contract().
		Setup(`node --eval 'console.log("SET visits 40")' >seed.redis`).
		Check("unit", `if command -v redis-cli; then exit 1; fi`).
		Check("integration", `
			if command -v node; then exit 1; fi
			cat seed.redis visit.redis | redis-cli
			test "$(redis-cli GET visits)" = 41`,
			func(c *v1alpha1.Check) {
				c.Image, c.Services = redisImage, []v1alpha1.Service{{Name: "redis", Image: redisImage, Port: 6379}}
			}).
		AgentByAttempt(`echo 'LPUSH visits 1' >visit.redis`, `echo 'INCRBY visits 1' >visit.redis`).Apply().
		Lane("redis").Create().AwaitAttempt(2).AwaitPublished()

	integration := lane.ExpectResults("integration", failed, passed)
	expect.Contains(t, integration[0].Spec.Summary, "WRONGTYPE")
	if own, usual := integration[1].Spec.Producer.Image, lane.ExpectResults("unit", passed, passed)[1].Spec.Producer.Image; own == "" || own == usual {
		t.Errorf("the Evidence names the image %q, and that of the other check %q", own, usual)
	}
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify baseline agent verify publish")
}

func TestExternalCheckIsAttestedByWhoeverHoldsTheVerb(t *testing.T) {
	w := fixture.New(t)
	ci := w.CISystem("ci")
	w.Grant(ci, "attest", "checks", "another")
	contract := w.Repository(readme).Contract().Check("test", `true`).
		AgentByAttempt(`echo first >work.txt`, `grep 'The tablet crashed' "$LANE_PROMPT_FILE" >work.txt`)
	contract.Spec.Checks = append(contract.Spec.Checks, v1alpha1.Check{Name: "devices", External: true})
	lane := contract.Apply().Lane("external").Create().AwaitReason("AwaitingExternalCheck", "devices")

	expect.Error(t, lane.Attest(ci, "devices", passed, "All is well."), "lacks the verb attest")
	w.Grant(ci, "attest", "checks", "devices")
	expect.NoError(t, lane.Attest(ci, "devices", failed, "The tablet crashed."))

	lane.Until("a second request", func() bool { return lane.Status.Attempts == 2 && lane.Why().Reason == "AwaitingExternalCheck" })
	expect.NoError(t, lane.Attest(ci, "devices", passed, "All is well."))
	lane.AwaitPublished()
	expect.Contains(t, lane.File("work.txt"), "The tablet crashed.")
	expect.Alike(t, "who attested", lane.ExpectResults("devices", failed, passed)[1].Spec.Producer.User, ci.Name)
	expect.Contains(t, lane.Trailers(), "Lanekeeper-Passed: devices by "+ci.Name)
}
