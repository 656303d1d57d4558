package selection_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestSelect(t *testing.T) {
	for _, tt := range []struct {
		name, mode, scenario, files string
		planned                     protocol.Demand
		coverage                    bool
		checks, roles               string
	}{
		{name: "a scenario and what it needs", scenario: "fix", files: "src/a.js", checks: "lint build test"},
		{name: "a chain of needs", scenario: "speed", files: "src/a.js", checks: "lint build test bench"},
		{name: "a scenario without the tests", scenario: "ops", files: "deploy/a", checks: "lint rollout", roles: "operator"},
		{name: "a lane that only verifies", mode: protocol.ModeVerifyOnly, scenario: "fix", files: "src/a.js", checks: "lint build test"},
		{name: "coverage", scenario: "ops", coverage: true, files: "deploy/a", checks: "lint build test rollout", roles: "operator"},
		{name: "an escalation", scenario: "fix", files: "deploy/a", checks: "lint build test rollout", roles: "operator"},
		{name: "an escalation in another case", scenario: "fix", files: "Deploy/a", checks: "lint build test rollout", roles: "operator"},
		{name: "a link in place of a directory", scenario: "fix", files: "src/a.js docs@", checks: "lint build test links", roles: "writer"},
		{name: "a plan's scenario", scenario: "fix", planned: protocol.Demand{Scenarios: list("ops")}, files: "a", checks: "lint build test rollout", roles: "operator"},
		{name: "a plan's check and role", scenario: "fix", planned: protocol.Demand{Checks: list("links"), Reviewers: list("legal")}, files: "a", checks: "lint build test links", roles: "legal"},
		{name: "a plan's unknown names", scenario: "fix", planned: protocol.Demand{Scenarios: list("x"), Checks: list("y")}, files: "a", checks: "lint build test"},

		{name: "docs", scenario: "fix", coverage: true, files: "README.md docs/a.png"},
		{name: "docs and code", scenario: "fix", files: "README.md src/a.js", checks: "lint build test"},
		{name: "docs in another case", scenario: "fix", files: "README.MD", checks: "lint build test"},
		{name: "an empty change", scenario: "fix", checks: "lint build test"},
		{name: "two skip rules and an exception", scenario: "fix", files: "README.md a.svg", checks: "build test"},
		{name: "a skip keeps the reviewers", scenario: "ops", files: "README.md", roles: "operator"},
		{name: "a skip keeps an escalation's check", scenario: "fix", files: "docs/api/a.md", checks: "links", roles: "writer"},
		{name: "a skip keeps an escalation's scenario", scenario: "ops", files: "deploy/a.md", checks: "rollout", roles: "operator"},
		{name: "a skip keeps a plan's check", scenario: "fix", planned: protocol.Demand{Checks: list("bench")}, files: "a.md", checks: "build test bench"},
		{name: "a skip waives a plan's scenario", scenario: "fix", planned: protocol.Demand{Scenarios: list("ops")}, files: "a.md", roles: "operator"},
		{name: "a skip keeps the safeguards", scenario: "fix", files: "AGENTS.md", roles: "maintainer"},

		{name: "read-only", mode: protocol.ModeReadOnly, scenario: "ops", files: "deploy/a AGENTS.md"},
		{name: "scratch", mode: protocol.ModeScratch, scenario: "ops", files: "deploy/a AGENTS.md"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := shop()
			s.Mode, s.Scenario, s.Planned, s.Checks[2].Coverage = tt.mode, tt.scenario, tt.planned, tt.coverage
			v := selection.Select(s, touching(tt.files))
			var checks, roles []string
			for i, c := range s.Checks {
				if v.Choices[i].Check != c.Name || v.Choices[i].Why == "" {
					t.Errorf("the choice for %s is %+v", c.Name, v.Choices[i])
				}
				if v.Choices[i].Applies {
					checks = append(checks, c.Name)
				}
			}
			for _, r := range v.Reviews {
				roles = append(roles, r.Role)
			}
			expect.Equal(t, "the result", []string{strings.Join(checks, " "), strings.Join(slices.Compact(roles), " ")}, []string{tt.checks, tt.roles})
		})
	}
}

func TestSelectSaysWhy(t *testing.T) {
	expect.Equal(t, "the result", selection.Select(shop(), touching(".ci/\x1b[2J bench/a deploy/a deploy/b")), selection.Needs{
		Choices: []protocol.Choice{
			{Check: "lint", Applies: true, Why: "the contract asks for it on every change"},
			{Check: "build", Applies: true, Why: "check test needs it"},
			{Check: "test", Applies: true, Why: "the lane's scenario is fix"},
			{Check: "bench", Why: "only scenario speed asks for it, and the lane's scenario is fix; nothing in the change escalates to it"},
			{Check: "rollout", Applies: true, Why: "escalation deploy adds scenario ops: the change touches deploy/a and 1 more file"},
			{Check: "links", Why: "only escalation api asks for it, and the lane's scenario is fix; nothing in the change escalates to it"},
		},
		Reviews: []policy.Review{
			{Role: "maintainer", Rule: "safeguard CI", Why: `safeguard CI: the change touches ".ci/\x1b[2J"`},
			{Role: "maintainer", Rule: "safeguard Uncovered", Why: "safeguard Uncovered: no check that applies and no skip rule covers bench/a (check bench would)"},
			{Role: "operator", Rule: "escalation deploy", Why: "escalation deploy adds scenario ops: the change touches deploy/a and 1 more file"},
		},
	})

	expect.Equal(t, "the result", selection.Select(shop(), touching("README.md")).Choices[0].Why, "skip rule docs covers the whole change: README.md")
}

func TestDeclared(t *testing.T) {
	for mode, want := range map[string]string{protocol.ModeChange: "lint build test links", protocol.ModeReadOnly: "", protocol.ModeScratch: ""} {
		s := shop()
		s.Mode, s.Planned.Checks = mode, list("links")
		s.Escalations[0].Paths, s.Escalations[0].Expression = nil, "true"
		expect.Equal(t, "the result", strings.Join(selection.Declared(s), " "), want)
	}
}

func TestAllOfAnEscalationsConditionsMustHold(t *testing.T) {
	s := asking(protocol.ResolvedEscalation{Paths: list("web/**"), DependenciesChanged: true})
	for _, tt := range []struct{ files, dependencies, want string }{
		{"web/a", "", ""},
		{"api/a", "a lock is added", ""},
		{"web/a", "a lock is added", "the change touches web/a, and a lock is added"},
	} {
		change := touching(tt.files)
		change.Dependencies.Changed = tt.dependencies
		wantReview(t, selection.Select(s, change), "asked", tt.want)
	}
	wantReview(t, selection.Select(asking(protocol.ResolvedEscalation{Paths: list("[")}), touching("a")), "asked", "touches a")
}
