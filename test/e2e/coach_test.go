//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

func TestFeedbackLeadsToAPassInOneAttempt(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{"src/app.txt": "broken\n", "src/legacy/auth.txt": "frozen\n"})
	contract := repo.Contract().
		Forbid(v1alpha1.ForbidRule{Name: "frozen", Paths: []v1alpha1.Glob{"src/legacy/**"}, Reason: "Frozen until the migration ends."}).
		Check("test", `grep fixed src/app.txt || { echo "FAIL: still $(cat src/app.txt)"; exit 1; }`).
		Agent(`
			coach() { /lanekeeper/runner coach "$@" && echo "$1: yes" || echo "$1: status $?"; }
			tool() {
				curl --silent --show-error --fail "$LANE_MCP_URL" \
					-H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' \
					-d '{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "verify"}}'
				echo
			}
			coach shell 'cd src && rm legacy/auth.txt'
			coach write src/app.txt
			coach verify
			echo stray >notes.txt
			coach verify
			rm notes.txt
			echo half-done >src/app.txt
			tool
			echo fixed >src/app.txt
			coach verify`).Apply()

	lane := contract.Lane("coached").Scope("src/**").Create().AwaitPublished()

	rule := contract.Name + "/frozen"
	expect.Contains(t, lane.Logs(),
		"[lanekeeper] POLICY_DENIED rule "+rule+": src/legacy/auth.txt: deletes a file at a forbidden path. Frozen until the migration ends.",
		"shell: status 1", "write: yes",
		"policy found that nothing changed", "POLICY_DENIED rule scope: notes.txt", "verify: status 1",
		`"text":"Step 2 of 4 failed: test exited with status 1`, "FAIL: still half-done",
		"Step 2 of 4 passed: test", "verify: yes")
	expect.Alike(t, "denials", lane.Status.Denials.Items, []v1alpha1.Tallied{{Name: rule, Count: 1}})
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify publish")
	lane.ExpectResults("policy", passed)
	lane.ExpectResults("test", passed)
}

func TestAnAgentHearsWhatWaitsForAPersonBeforeItStops(t *testing.T) {
	t.Parallel()
	const broken = "in test/cart.test.js" // no prompt or tool call has these words
	for _, cli := range agentCLIs {
		t.Run(string(cli.harness), func(t *testing.T) {
			w := fixture.New(t)
			exchanges := []exchange{
				{"a change to the program", cli.shell("sed -i 's/(a, b)$/(a, b) + 1/' src/cart.js"), nil},
				{"a failing check", cli.finish("Done."), []string{"You are not done", "If a test contradicts your brief"}},
				{"a change to the test", cli.shell("sed -i 's/, 3)/, 4)/' test/cart.test.js"), nil},
				{"verify", cli.verify, []string{"exited with status 0", "will wait for a person", broken}},
				{"the stop is held", cli.finish("Done."), []string{"will wait for a person", broken}},
				{"only once", cli.finish("The test now expects the fee."), nil},
			}
			script := modelserver.Script{Model: cli.model}
			for _, e := range exchanges {
				script.Steps = append(script.Steps, e.answer)
			}
			model := w.Model("model", script)
			lane := w.Repository(fixture.Files{
				".gitignore":  "node_modules/\n",
				"src/cart.js": "exports.total = (a, b) => require('add')(a, b)\n",
				"test/cart.test.js": `const test = require('node:test')
const assert = require('node:assert')
const { total } = require('../src/cart')

test('adds two prices', () => {
  assert.equal(total(1, 2), 3)
})
`,
			}).Contract().
				Setup("mkdir -p node_modules/add; echo 'module.exports = (a, b) => a + b' >node_modules/add/index.js").
				With(func(spec *v1alpha1.ContractSpec) {
					spec.Checks = []v1alpha1.Check{{Name: "test", Command: v1alpha1.Command{"node", "--test"}}}
					spec.Agents = []v1alpha1.Agent{{
						Name: cli.program, Harness: cli.harness, Image: agentsImage, Model: model.Spec(cli.api, cli.model), StopRefusals: new(int32(3)),
					}}
				}).
				Apply().Lane("fee").Brief("Add a fee of 1.").Create().Await(v1alpha1.PhaseReviewing)

			requests := model.Requests()
			expectExchanges(t, requests, exchanges)
			expect.Contains(t, requests[0].Body, "What waits for a person", "If a test contradicts the task, ask.")
			expect.Contains(t, lane.Requirement("signoff/maintainer").Why, "adds two prices")
			expect.Contains(t, lane.Diff(), "total(1, 2), 4)")
		})
	}
}
