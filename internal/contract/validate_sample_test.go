package contract

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
)

func sample(t *testing.T, file string) v1alpha1.BackpressureContract {
	t.Helper()
	data, err := os.ReadFile("../../config/samples/" + file)
	if err != nil {
		t.Fatal(err)
	}
	var c v1alpha1.BackpressureContract
	if err := yaml.UnmarshalStrict(data, &c); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWorkedContractIsSoundBesideTheOtherSamples(t *testing.T) {
	c, shop := sample(t, "scenarios.yaml"), sample(t, "contract.yaml")
	errs, warnings := Validate(&c, []v1alpha1.BackpressureContract{shop, sample(t, "policy.yaml")}, selection.ValidateExpression), Warnings(&c)
	if len(errs) > 0 || len(warnings) > 0 || c.Name == shop.Name {
		t.Errorf("contract %s: errors %v, warnings %v", c.Name, errs, warnings)
	}
}

func TestWorkedContractSelects(t *testing.T) {
	c := sample(t, "scenarios.yaml")
	terms := Terms{Contract: &c, Applied: []*v1alpha1.BackpressureContract{&c}}
	const (
		bugfix     = "lint typecheck build test regression"
		structural = "lint typecheck build test integration interfaces layering"
		both       = "lint typecheck build test regression integration interfaces layering"
	)
	for _, tt := range []struct {
		name, scenario, files string
		facts                 selection.Change
		checks, roles         string
	}{
		{name: "no scenario", files: "src/cart.ts", checks: bugfix},
		{name: "bugfix", scenario: "bugfix", files: "src/cart.ts test/regression/cart.test.ts", checks: bugfix},
		{name: "algorithm", scenario: "algorithm", files: "src/ranking/score.ts", checks: "lint typecheck build test fitness performance"},
		{name: "structural", scenario: "structural", files: "src/cart.ts", checks: structural, roles: "architect"},
		{name: "operations", scenario: "operations", files: "deploy/web.yaml", checks: "lint typecheck configuration rollout", roles: "operator"},
		{name: "docs", scenario: "bugfix", files: "README.md docs/cart.png"},
		{
			name: "an algorithm declared as operations", scenario: "operations", files: "src/ranking/score.ts",
			checks: "lint typecheck build test fitness performance configuration rollout", roles: "operator",
		},
		{name: "operations declared as a bugfix", scenario: "bugfix", files: "Dockerfile", checks: bugfix + " configuration rollout", roles: "operator"},
		{name: "a benchmark that nothing runs", scenario: "bugfix", files: "bench/cart.ts", checks: bugfix, roles: "maintainer"},
		{name: "an interface that shrinks", scenario: "bugfix", files: "api/cart.d.ts", checks: both, roles: "architect"},
		{
			name: "two teams", scenario: "bugfix", files: "src/a.ts src/b.ts", checks: both, roles: "architect",
			facts: selection.Change{Ownership: selection.Ownership{Owners: map[string][]string{"src/a.ts": {"@a"}, "src/b.ts": {"@b"}}}},
		},
		{
			name: "new owners", scenario: "bugfix", files: "CODEOWNERS", checks: bugfix, roles: "architect maintainer",
			facts: selection.Change{Ownership: selection.Ownership{Changed: "CODEOWNERS is added"}},
		},
		{
			name: "a new package", scenario: "bugfix", files: "package.json", checks: bugfix + " integration", roles: "security",
			facts: selection.Change{Dependencies: selection.Dependencies{Changed: "package.json adds zod"}},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			for path := range strings.FieldsSeq(tt.files) {
				tt.facts.Files = append(tt.facts.Files, selection.File{Path: path, Status: selection.Modified, Additions: 1, Deletions: 1})
			}
			verdict := selection.Select(terms.Selection(v1alpha1.LaneSpec{Brief: "Change it.", Scenario: v1alpha1.Name(tt.scenario)}), tt.facts)
			var checks, roles []string
			for _, choice := range verdict.Choices {
				if choice.Applies {
					checks = append(checks, choice.Check)
				}
			}
			for _, review := range verdict.Reviews {
				roles = append(roles, review.Role)
			}
			if diff := cmp.Diff([]string{tt.checks, tt.roles}, []string{strings.Join(checks, " "), strings.Join(slices.Compact(roles), " ")}); diff != "" {
				t.Errorf("checks and roles (-want +got):\n%s", diff)
			}
		})
	}
}
