package selection_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestSafeguards(t *testing.T) {
	for safeguard, paths := range map[string]string{
		"CI": `.github/workflows/a.yml .GitHub/actions/a/run.sh .github@ .gitlab-ci.yml ci/build.gitlab-ci.yml .gitea/workflows/a.yml
			.circleci/config.yml web/Jenkinsfile azure-pipelines.yml .azure-pipelines/a.yml .buildkite/a.yml .travis.yml .drone.yml
			bitbucket-pipelines.yml .tekton/a.yaml .ci/run`,
		"CodeOwners": `CODEOWNERS .github/CODEOWNERS docs/CODEOWNERS .gitlab/CODEOWNERS`,
		"AgentInstructions": `AGENTS.md a/b/agents.md CLAUDE.md docs/GEMINI.md .claude/settings.json a/.codex/config.toml .claude@ .clinerules
			.clinerules/a.md a/.cursor/rules/a.mdc .cursorrules .mcp.json .github/copilot-instructions.md .github/instructions/a.instructions.md
			.lanekeeper/a .sprintloop/a .adlc/a.md .adlc/drafts@ .adlc/Drafts/a.md .adlc/drafts/AGENTS.md .adlc/a/.adlc/drafts/a.md`,
		"Uncovered": `bench/a Bench/a`,
	} {
		for _, path := range list(paths) {
			t.Run(safeguard+" "+path, func(t *testing.T) {
				s, change := shop(), touching(path)
				s.Escalations, s.Safeguards.Reviewer = nil, "lead"
				wantReview(t, selection.Select(s, change), "lead", "safeguard "+safeguard+": ")
				if s.Safeguards.Disable = []shared.Safeguard{shared.Safeguard(safeguard)}; path != ".github@" { // which holds instructions too
					wantReview(t, selection.Select(s, change), "lead", "")
				}
			})
		}
	}
}

func TestSafeguardsLeaveOrdinaryFilesAlone(t *testing.T) {
	change := touching(`src/agents.js src/ci/run.js .github/ISSUE_TEMPLATE/bug.yml .adlc/drafts/a.md a/.adlc/drafts/b/c.md src/cursor.js Makefile src/link@`)
	wantReview(t, selection.Select(shop(), change), "maintainer", "")
}

func TestUncovered(t *testing.T) {
	for _, tt := range []struct{ name, scenario, lintInputs, files, want string }{
		{"the inputs of a check that applies", "fix", "", "test/a.js", ""},
		{"the inputs of a check that does not", "ops", "", "test/a.js", "covers test/a.js (check test would)"},
		{"the inputs of both", "ops", "test/**", "test/a.js", ""},
		{"a check of the whole tree", "ops", "", "Makefile", ""},
		{"no check of the whole tree", "ops", "src/**", "Makefile", "covers Makefile"},
		{"inputs in another case", "fix", "src/**", "SRC/a.js", "covers SRC/a.js"},
		{"a skip rule", "ops", "src/**", "deploy/a test/README.md", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := shop()
			s.Scenario, s.Checks[0].Inputs = tt.scenario, list(tt.lintInputs)
			wantReview(t, selection.Select(s, touching(tt.files)), "maintainer", tt.want)
		})
	}
}

func TestDeclaringAScenarioGetsNoLessThanDeclaringNone(t *testing.T) {
	s := protocol.Selection{
		Mode:       protocol.ModeChange,
		Checks:     []protocol.Candidate{{Name: "lint"}, {Name: "test"}, {Name: "config", Inputs: list("deploy/**")}},
		Safeguards: protocol.Safeguards{Reviewer: "maintainer"},
		Scenarios: []protocol.ScenarioDemand{
			{Name: "fix", Demand: protocol.Demand{Checks: list("test")}},
			{Name: "ops", Demand: protocol.Demand{Checks: list("config")}},
		},
	}
	for _, tt := range []struct{ scenario, file, want string }{
		{"fix", "src/a.js", ""}, {"ops", "deploy/a", ""}, {"ops", "src/a.js", "covers src/a.js (check test would)"},
	} {
		s.Scenario = tt.scenario
		wantReview(t, selection.Select(s, touching(tt.file)), "maintainer", tt.want)
	}
}
