//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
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
