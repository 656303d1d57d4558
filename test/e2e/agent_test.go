//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAgentGetsItsBriefItsWorkAndTheLastFailure(t *testing.T) {
	const brief = "Keep $(HOME), $$(HOME), $HOME and `id` as they are.\n\n\"double\" 'single' \\n 100% リダイレクトを直す"
	w := fixture.New(t)
	lane := w.Repository(readme).Contract().Agent(`
		printf '%s\n' "$LANE_BRIEF" >brief.txt
		echo "$LANE_ATTEMPT" >>attempts.txt
		echo "Report of attempt $LANE_ATTEMPT." >"$LANE_REPORT_FILE"
		cat "$LANE_PROMPT_FILE"
		echo "$SHARED/$OWN" >env.txt
		if [ "$LANE_ATTEMPT" = 2 ]; then cp /lanekeeper/logs/test.log log.txt; fi
		exit 3 # the checks judge the work, whatever the agent says of it`).
		Check("test", `echo "$SHARED/$OWN"; echo "found $(wc -l <attempts.txt) lines"; grep -qx 2 attempts.txt`).
		With(func(s *v1alpha1.ContractSpec) {
			s.Env = []v1alpha1.EnvVar{{Name: "SHARED", Value: "$(HOME) $$"}, {Name: "OWN", Value: "nobody"}}
			s.Agents[0].Env, s.Checks[0].Env = []v1alpha1.EnvVar{{Name: "OWN", Value: "agent"}}, []v1alpha1.EnvVar{{Name: "OWN", Value: "check"}}
		}).Apply().
		Lane("custom").Brief(brief).With(func(s *v1alpha1.LaneSpec) { s.Acceptance = []string{"Nothing is expanded."} }).
		Create().AwaitPublished()

	lane.ExpectResults("test", failed, passed)
	expect.Alike(t, "LANE_BRIEF", lane.File("brief.txt"), brief)
	expect.Alike(t, "what both attempts appended", lane.File("attempts.txt"), "1\n2")

	first, second := lane.Logs("--attempt=1"), lane.Logs()
	expect.Contains(t, first, brief, "Nothing is expanded.", "exited with status 3")
	expect.Lacks(t, first, "found 1 lines")
	expect.Contains(t, second, brief, "Step 2 of 4 failed: test", "found 1 lines", "> Report of attempt 1.", "/lanekeeper/logs/test.log")
	expect.Alike(t, "the agent's variables", lane.File("env.txt"), "$(HOME) $$/agent")
	expect.Contains(t, lane.File("log.txt"), "$(HOME) $$/check", "found 1 lines")

	expect.Alike(t, "the first report", lane.Logs("--report", "--attempt=1"), "Report of attempt 1.\n")
	expect.Alike(t, "the last report", lane.Logs("--report"), "Report of attempt 2.\n")
}

func TestSetupRunsBeforeTheAgentAndBeforeTheChecks(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(fixture.Files{".gitignore": "deps/\n", "lock": "sound\n"}).Contract().
		Setup(`grep sound lock; mkdir deps; echo installed >deps/library`).
		Agent(`
			if [ "$LANE_ATTEMPT" = 1 ]; then
				cp deps/library seen.txt
				echo broken >lock
			else
				echo sound >lock
				mkdir deps && touch deps/leftover
			fi`).
		Check("test", `test "$(ls deps)" = library`).Apply()
	lane := contract.Lane("setup").Create().AwaitPublished()

	results := lane.ExpectResults("test", failed, passed)
	expect.Contains(t, results[0].Spec.Summary, "did not run, because setup exited with status 1")
	expect.Alike(t, "what the agent found installed", lane.File("seen.txt"), "installed")
	expect.Lacks(t, lane.Diff(), "deps/")
}
