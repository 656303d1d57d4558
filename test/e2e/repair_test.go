//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestPlanIsValidatedSignedOffAndOnlyAddsRequirements(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().Check("layering", `true`).Check("unit", `true`).Check("load", `true`).Check("fitness", `true`).Agent(`
		touch "by-$LANE_PURPOSE"
		if [ "$LANE_PURPOSE" = change ]; then cp "$LANE_PROMPT_FILE" prompt.txt; exit; fi
		risk=Unknown
		if grep 'risk must be' "$LANE_PROMPT_FILE"; then risk=High; fi
		echo '{"summary": "Split the cart.", "scenario": "bugfix", "risk": "'$risk'", "scope": ["**"],
			"acceptance": ["Totals stay the same."], "evidence": ["load"]}' >"$LANE_REPORT_FILE"`)
	contract.Spec.Scenarios = []v1alpha1.Scenario{
		{Name: "structural", Checks: names{"layering"}, Plan: &v1alpha1.PlanRule{Reviewer: "architect"}},
		{Name: "bugfix", Checks: names{"unit"}},
		{Name: "algorithm", Checks: names{"load", "fitness"}},
	}
	lane := contract.Apply().Lane("planned").Scenario("structural").Create().AwaitReason("AwaitingSignOff", "plan", "architect")
	expect.Alike(t, "the phase", lane.Status.Phase, v1alpha1.PhasePlanning)
	expect.Alike(t, "runs before the sign-off", lane.Runs(), "prepare plan plan")
	expect.Contains(t, lane.ExpectResults("plan/valid", failed, passed)[0].Spec.Summary, "risk must be")
	expect.Contains(t, w.Requester.Kubectl("lane", "status", lane.Name), "Split the cart.")

	expect.NoError(t, lane.SignOff(w.Reviewer("architect"), "architect"))
	lane.AwaitPublished().ExpectStatus([]fixture.Row{
		{Name: "layering", State: v1alpha1.StatePassed, Why: "scenario is structural"},
		{Name: "unit", State: v1alpha1.StatePassed, Why: "the plan adds scenario bugfix"},
		{Name: "load", State: v1alpha1.StatePassed, Why: "the plan asks for it"},
		{Name: "fitness", State: v1alpha1.StateSkipped},
	}...)
	expect.Contains(t, lane.File("prompt.txt"), "Split the cart.", "Totals stay the same.")
	expect.Contains(t, lane.Diff(), "b/by-change")
	expect.Lacks(t, lane.Diff(), "b/by-plan")
}

func TestRepeatedFailureIsDiagnosedOnceAndTheAgentMayAsk(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"port": "80\n"}).Contract().Attempts(9).Check("test", `grep -qx -e 80 -e 8443 port`).Agent(`
		echo "$LANE_PURPOSE $LANE_ATTEMPT" >>runs.txt
		if [ "$LANE_PURPOSE" = diagnose ]; then echo 'The port is wrong.' >"$LANE_REPORT_FILE"
		elif grep -q 'Take 8443' "$LANE_PROMPT_FILE"; then echo 8443 >port
		elif grep -q 'Ask if in doubt' "$LANE_PROMPT_FILE"; then echo 'Which port is free?' >"$LANE_QUESTION_FILE"
		else echo 1 >port; grep -o 'The port is wrong' "$LANE_PROMPT_FILE" >>runs.txt || true
		fi`).Apply().Lane("stuck").Create().AwaitAttempt(3).AwaitBlocked("RepeatedFailure", "test")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify baseline agent verify diagnose agent verify")

	lane.Retry("Ask if in doubt.").AwaitBlocked("AgentAsked", "Which port is free?")
	lane.Retry("Take 8443.").AwaitPublished()
	expect.Alike(t, "what the runs left", lane.File("runs.txt"), "change 1\nchange 2\nchange 3\nThe port is wrong\nchange 4\nchange 4")
}

func TestCheckThatIsBrokenOnTheBaseBlocksUnlessTheLaneFixesIt(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"build": "broken\n"}).Contract().Check("build", `cat build; grep -q sound build`).
		AgentByAttempt(`echo done >done.txt`, `echo sound >build`).Apply().
		Lane("broken").Create().AwaitBlocked("BrokenOnBase", "check build", "spec.fixes")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify baseline")

	w.Person("owner", fixture.ContractOwner).Kubectl("patch", "agentlane", lane.Name, "--type=merge", `--patch={"spec": {"fixes": ["build"]}}`)
	lane.AwaitResumed().AwaitPublished().ExpectResults("build", failed, passed)
}
