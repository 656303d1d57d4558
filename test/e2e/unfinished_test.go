//go:build e2e

package e2e

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestWorkOfAnAgentThatDiesIsKeptAndNotJudged(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().
		With(func(s *v1alpha1.ContractSpec) { s.Sandbox.Resources.Limits.Memory = new(resource.MustParse("128Mi")) }).
		Agent(`
			echo run >>runs.txt
			case $(wc -l <runs.txt) in
			1) kill -SEGV $$ ;;
			2) dd if=/dev/zero of=/dev/null bs=512M count=1 || exit 1 ;;
			3) kill -ABRT 1; sleep 60 ;;
			esac
			cp "$LANE_PROMPT_FILE" prompt.txt`).Apply()
	lane := contract.Lane("dying").Create().AwaitBlocked("AgentKeepsDying", "container")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Died agent:Died agent:Died")
	expect.Contains(t, w.Requester.Kubectl("lane", "status", lane.Name), "Died", "SIGSEGV", "memory")

	lane.Retry("Go on.").AwaitPublished()
	expect.Alike(t, "attempts", lane.Status.Attempts, 1)
	expect.Alike(t, "what the runs left", lane.File("runs.txt"), "run\nrun\nrun\nrun")
	expect.Contains(t, lane.File("prompt.txt"), "In your last run, the agent took its whole container down")
}

func TestLaneWithNothingToChangeMaySucceed(t *testing.T) {
	w := fixture.New(t)
	w.Repository(readme).Contract().Check("test", `false`).Agent(`/lanekeeper/runner coach verify; echo 'It is up to date.' >"$LANE_REPORT_FILE"`).Apply()
	out := w.Requester.Kubectl("lane", "run", "Update it if it is stale.", "--name=stale", "--if-unchanged=succeed", "--wait")
	expect.Contains(t, out, "Succeeded", "nothing to change")
	expect.Alike(t, "the branch", w.Requester.Kubectl("get", "agentlane", "stale", "--output=jsonpath={.status.branch}"), "")
	expect.Contains(t, w.Requester.Kubectl("lane", "logs", "stale", "--report"), "It is up to date.")
}

func TestSetupThatIsRefusedAHostNamesIt(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(readme).Contract().Setup(`curl -sf http://packages.unlisted.test/`).Apply().Lane("offline").Create()
	lane.Until("setup has failed", func() bool { return len(lane.Status.History) > 1 })
	expect.Contains(t, lane.Status.History[1].Message, "packages.unlisted.test:80", "sandbox.egress")
}
