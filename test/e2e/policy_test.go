//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var (
	frozen  = v1alpha1.ForbidRule{Name: "frozen", Paths: []v1alpha1.Glob{"src/legacy/**"}, Reason: "Frozen until the migration ends."}
	retired = v1alpha1.ForbidRule{Name: "retired", Dependencies: []v1alpha1.Package{"moment"}, Reason: "Use Intl."}
)

func TestPolicyFailsAnEmptyChangeAndReportsEveryViolation(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{"src/legacy/login.js": "old\n", "src/app.js": "old\n", "package.json": "{}\n"})
	w.Policy("everywhere").Forbid(retired).Apply()
	lane := repo.Contract().Forbid(frozen).Agent(`
		case $LANE_ATTEMPT in
		2)
			echo new | tee src/app.js src/legacy/new.js stray.txt
			echo '{"dependencies": {"moment": "2.30.1"}}' >package.json ;;
		3)
			cat "$LANE_PROMPT_FILE"
			rm src/legacy/new.js stray.txt
			echo '{"dependencies": {"momentum": "1.0.0"}}' >package.json ;;
		esac`).Apply().
		Lane("policy").Scope("src/**", "package.json").Create().AwaitPublished()

	results := lane.ExpectResults("policy", failed, failed, passed)
	expect.Contains(t, results[0].Spec.Summary, "nothing changed")

	denial := results[1].Spec.Summary
	violations := []string{
		"POLICY_DENIED rule repo1/frozen: src/legacy/new.js",
		"POLICY_DENIED rule everywhere/retired: package.json",
		"POLICY_DENIED rule scope: stray.txt",
	}
	expect.Alike(t, "violations", strings.Count(denial, "POLICY_DENIED"), len(violations))
	expect.Contains(t, denial, append(violations, frozen.Reason, retired.Reason)...)
	expect.Contains(t, lane.Logs(), violations...)

	lane.ExpectResults("test", passed) // no check ran on a tree that policy denied
	expect.Alike(t, "the pushed change", repo.Git("diff", "--name-only", "main", lane.Status.Branch), "package.json\nsrc/app.js")
}

func TestRefusedLaneStartsNoPod(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().Forbid(frozen).Forbid(retired).Agent(fixture.Pause).Apply()

	expect.Error(t, contract.Lane("scope").Scope("src/legacy/auth/**").CreateAs(w.Requester), "POLICY_DENIED", "repo1/frozen", frozen.Reason)
	expect.Error(t, contract.Lane("brief").Brief("Run npm install moment.").CreateAs(w.Requester), "POLICY_DENIED", "repo1/retired", retired.Reason)

	// Once a later lane has a pod, the refused ones have had their turn.
	admitted := contract.Lane("admitted").Brief("Remove moment, and don't touch src/legacy.").Create()
	admitted.Until("a pod", func() bool { return len(admitted.Pods()) > 0 })
	expect.Alike(t, "lanes", w.Kubectl("get", "agentlanes", "--output=name"), "agentlane.lanekeeper.dev/admitted\n")
	expect.Alike(t, "other pods", w.Kubectl("get", "pods", "--output=name", "--selector="+v1alpha1.LabelLane+"!=admitted"), "")
}

func TestNewRuleReachesALaneInReview(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().Review("security").Attempts(1).
		Agent(`mkdir -p src/legacy; echo new >src/legacy/login.js`).Apply()
	lane := contract.Lane("late-rule").Create().Await(v1alpha1.PhaseReviewing)
	revision := lane.Status.Revision

	contract.Forbid(frozen).Apply()
	// The sign-off may land before the controller has seen the rule, and must not outrun it.
	expect.NoError(t, lane.SignOff(w.Reviewer("security"), "security"))
	lane.AwaitBlocked("AttemptsExhausted", "policy failed")

	denial := lane.ExpectResults("policy", passed, failed)[1].Spec
	expect.Alike(t, "the revision denied", denial.Revision, revision)
	expect.Contains(t, denial.Summary, "POLICY_DENIED rule repo1/frozen")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify verify")
}
