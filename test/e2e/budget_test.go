//go:build e2e

package e2e

import (
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestRetryRenewsTheAttemptsAndGuidesTheAgent(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	lane := repo.Contract().Attempts(1).
		Agent(`grep -o 'The answer is [0-9]*' "$LANE_PROMPT_FILE" >answer || echo unknown >answer`).
		Check("test", `grep -q 42 answer`).Apply().
		Lane("stuck").Create().AwaitBlocked("AttemptsExhausted", "test failed", v1alpha1.AnnotationRetry)
	expect.Alike(t, "runs", lane.AwaitNoPods().Runs(), "prepare agent verify baseline")
	expect.Alike(t, "branches", repo.Branches(), []string{"main"})

	lane.Retry("The answer is 42.").AwaitPublished()
	expect.Alike(t, "attempts", lane.Status.Attempts, 2)
	expect.Alike(t, "answer", lane.File("answer"), "The answer is 42")
}

func TestRunningOutOfTimeKeepsTheWork(t *testing.T) {
	timeout := func(d time.Duration) func(*v1alpha1.ContractSpec) {
		return func(s *v1alpha1.ContractSpec) { s.Budget.Timeout = fixture.Duration(d) }
	}
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().With(timeout(10 * time.Second)).Agent(`
		if [ ! -e work.txt ]; then
			echo first half >work.txt
			sleep 600
		fi
		echo second half >>work.txt`).Apply()
	lane := contract.Lane("slow").Create().AwaitBlocked("TimeExhausted", "budget.timeout")
	expect.Contains(t, lane.Diff(), "+first half")

	contract.With(timeout(time.Hour)).Apply()
	lane.AwaitResumed().AwaitPublished()
	expect.Alike(t, "work.txt", lane.File("work.txt"), "first half\nsecond half")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Interrupted agent verify publish")
	expect.Alike(t, "attempts", lane.Status.Attempts, 1)
}
