//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

type names = []v1alpha1.Name

func TestTheChangeEscalatesAMisdeclaredScenario(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(fixture.Files{
		"CODEOWNERS":      "/deploy/ @acme/operations\n/src/ @acme/search\n",
		"deploy/app.yaml": "replicas: 1\n",
		"src/rank.js":     "// by date\n",
		"package.json":    `{"name": "shop"}`,
	}).Contract().AgentByAttempt(`
		grep 'Roll out slowly' "$LANE_PROMPT_FILE"
		for n in $(seq 50); do echo "replicas: $n" >deploy/region-$n.yaml; done`, `
		echo '// by score' >src/rank.js
		echo 'alter table orders add score int;' >deploy/score.sql
		echo '{"name": "shop", "dependencies": {"left-pad": "1.3.0"}}' >package.json`)
	for _, name := range []string{"lint", "unit", "rollout", "fitness", "layering", "migration"} {
		contract.Check(name, `true`)
	}
	contract.Spec.Checks[2].Inputs = []v1alpha1.Glob{"deploy/**"}
	contract.Spec.Scenarios = []v1alpha1.Scenario{
		{Name: "bugfix", Checks: names{"unit"}},
		{Name: "operations", Checks: names{"rollout"}, Reviewers: names{"on-call"}, Guidance: "Roll out slowly."},
		{Name: "algorithm", Checks: names{"fitness"}},
		{Name: "structural", Checks: names{"layering"}, Reviewers: names{"architect"}},
	}
	contract.Spec.Escalations = []v1alpha1.Escalation{
		{Name: "ranking", When: v1alpha1.Trigger{Paths: []v1alpha1.Glob{"src/rank*"}}, Scenarios: names{"algorithm"}},
		{Name: "two-teams", When: v1alpha1.Trigger{Ownership: v1alpha1.OwnershipCrossed}, Scenarios: names{"structural"}},
		{Name: "schema", When: v1alpha1.Trigger{Expression: `change.files.exists(f, f.status == "added" && f.path.endsWith(".sql"))`}, Checks: names{"migration"}},
		{Name: "packages", When: v1alpha1.Trigger{DependenciesChanged: true}, Reviewers: names{"security"}},
	}
	contract.Apply()
	expect.Error(t, contract.Lane("unknown").Scenario("cleanup").CreateAs(w.Requester), "cleanup", "operations")

	// Fifty files, all of the declared kind.
	lane := contract.Lane("scenario").Scenario("operations").Create().Await(v1alpha1.PhaseReviewing).ExpectStatus([]fixture.Row{
		{Name: "lint", State: v1alpha1.StatePassed, Why: "every change"},
		{Name: "rollout", State: v1alpha1.StatePassed, Why: "scenario is operations"},
		{Name: "unit", State: v1alpha1.StateSkipped, Why: "only scenario bugfix"},
		{Name: "fitness", State: v1alpha1.StateSkipped, Why: "only scenario algorithm"},
		{Name: "layering", State: v1alpha1.StateSkipped, Why: "only scenario structural"},
		{Name: "migration", State: v1alpha1.StateSkipped, Why: "only escalation schema"},
	}...)
	expect.Alike(t, "the wait", lane.Status.WaitingFor, "sign-off by on-call")

	lane.Retry("Change the ranking too.").Await(v1alpha1.PhaseReviewing).ExpectStatus([]fixture.Row{
		{Name: "rollout", State: v1alpha1.StatePassed, Why: "scenario is operations"},
		{Name: "unit", State: v1alpha1.StateSkipped, Why: "only scenario bugfix"},
		{Name: "fitness", State: v1alpha1.StatePassed, Why: "ranking adds scenario algorithm: the change touches src/rank.js"},
		{Name: "layering", State: v1alpha1.StatePassed, Why: "two-teams adds scenario structural: the changed files share no owner"},
		{Name: "migration", State: v1alpha1.StatePassed, Why: "schema: its expression holds"},
		{Name: "signoff/architect", State: v1alpha1.StatePending, Why: "@acme/search"},
		{Name: "signoff/maintainer", State: v1alpha1.StatePending, Why: "check unit would"},
		{Name: "signoff/security", State: v1alpha1.StatePending, Why: "package.json adds left-pad"},
	}...)
	expect.Alike(t, "the wait", lane.Status.WaitingFor, "sign-off by architect, maintainer, on-call, security")
	lane.ExpectResults("unit")
	lane.ExpectResults("fitness", passed)
}

func TestLoweringTheBarNeedsAMaintainer(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{
		".github/workflows/ci.yml": "on: push\n",
		"src/cart.js":              "// empty\n",
		"test/cart.test.js":        "test('totals', () => {})\n",
	})
	lane := repo.Contract().Review("lead").Check("test", `true`, fixture.Inputs("src/**", "test/**", ".github/**")).AgentByAttempt(`
		echo '// full' >src/cart.js
		echo "test('adds', () => {})" >>test/cart.test.js`, `
		echo 'on: workflow_dispatch' >.github/workflows/ci.yml
		rm test/cart.test.js
		echo 'exit 0' >release.sh`).Apply().Lane("safeguards").Create().Await(v1alpha1.PhaseReviewing)
	expect.Alike(t, "the wait after a covered edit and a new test", lane.Status.WaitingFor, "sign-off by lead")

	lane.Retry("Go further.").Await(v1alpha1.PhaseReviewing)
	expect.NoError(t, lane.SignOff(w.Reviewer("lead"), "lead"))
	expect.Alike(t, "the wait", lane.Status.WaitingFor, "sign-off by maintainer")
	expect.Contains(t, lane.Requirement("signoff/maintainer").Why,
		"CI: the change touches .github/workflows/ci.yml", "in test/cart.test.js is deleted", "no skip rule covers release.sh")

	expect.NoError(t, lane.SignOff(w.Reviewer(v1alpha1.RoleMaintainer), v1alpha1.RoleMaintainer))
	expect.Contains(t, lane.AwaitPublished().Trailers(), "signoff/maintainer by maintainer-reviewer")
}

func TestDocsAreReusedBesideCodeAndSkippedAlone(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(fixture.Files{"README.md": "A project.\n", "src/app": "0\n"}).Contract().Review("lead", "src/**").
		Check("test", `true`, fixture.Inputs("src/**")).Check("spelling", `true`, fixture.Inputs("*.md")).
		AgentByAttempt(`echo 1 >src/app`, `echo More. >>README.md`, `echo 2 >src/app`, `echo 0 >src/app`)
	contract.Spec.Skip = []v1alpha1.Skip{{Name: "docs", Paths: []v1alpha1.Glob{"**/*.md"}, Except: names{"spelling"}}}
	lane := contract.Apply().Lane("docs").Create().Await(v1alpha1.PhaseReviewing)
	lane.Retry("Edit the README.").Await(v1alpha1.PhaseReviewing)
	lane.Retry("Edit the source.").Await(v1alpha1.PhaseReviewing)
	lane.Retry("Keep only the README.").AwaitPublished().ExpectStatus([]fixture.Row{
		{Name: "policy", State: v1alpha1.StatePassed},
		{Name: "test", State: v1alpha1.StateSkipped, Why: "skip rule docs"},
		{Name: "spelling", State: v1alpha1.StatePassed, Why: "skip rule docs keeps it"},
		{Name: "scan/security", State: v1alpha1.StatePassed},
	}...)

	// The fourth revision has none.
	tests := lane.ExpectResults("test", passed, passed, passed)
	expect.Alike(t, "what the result after a README edit cites", tests[1].Spec.ReusedFrom, tests[0].Name)
	expect.Alike(t, "what the result after a source edit cites", tests[2].Spec.ReusedFrom, "")
	trailers := lane.Trailers()
	expect.Contains(t, trailers, "Lanekeeper-Skipped: test", "Lanekeeper-Passed: spelling")
	expect.Lacks(t, trailers, "Passed: test")
}
