package selection_test

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func list(words string) []string { return strings.Fields(words) }

// shop has a check of each kind: for every change, by scenario, by escalation, and needed by another.
func shop() protocol.Selection {
	return protocol.Selection{
		Mode:     protocol.ModeChange,
		Scenario: "fix",
		Checks: []protocol.Candidate{
			{Name: "lint"},
			{Name: "build", Inputs: list("src/**")},
			{Name: "test", Inputs: list("src/** test/**"), Needs: list("build")},
			{Name: "bench", Inputs: list("bench/**"), Needs: list("test")},
			{Name: "rollout", Inputs: list("deploy/**")},
			{Name: "links", Inputs: list("docs/**")},
		},
		Scenarios: []protocol.ScenarioDemand{
			{Name: "fix", Demand: protocol.Demand{Checks: list("test")}},
			{Name: "speed", Demand: protocol.Demand{Checks: list("build bench")}},
			{Name: "ops", Demand: protocol.Demand{Checks: list("rollout"), Reviewers: list("operator")}},
		},
		Escalations: []protocol.ResolvedEscalation{
			{Name: "deploy", Paths: list("deploy/**"), Demand: protocol.Demand{Scenarios: list("ops")}},
			{Name: "api", Paths: list("docs/api/**"), Demand: protocol.Demand{Checks: list("links"), Reviewers: list("writer")}},
		},
		Skips: []protocol.Skip{
			{Name: "docs", Paths: []shared.Glob{"docs/**", "**/*.md"}},
			{Name: "art", Paths: []shared.Glob{"**/*.svg"}, Except: []shared.Name{"test"}},
		},
		Safeguards: protocol.Safeguards{Reviewer: "maintainer"},
	}
}

// touching is a change to some files. One that ends in @ is a link.
func touching(paths string) selection.Change {
	var change selection.Change
	for _, path := range list(paths) {
		path, link := strings.CutSuffix(path, "@")
		change.Files = append(change.Files, selection.File{Path: path, Status: selection.Modified, Link: link})
	}
	return change
}

// asking has one escalation, for the role asked.
func asking(e protocol.ResolvedEscalation) protocol.Selection {
	e.Name, e.Reviewers = "rule", list("asked")
	return protocol.Selection{
		Scenario: "fix", Checks: []protocol.Candidate{{Name: "lint"}}, Escalations: []protocol.ResolvedEscalation{e},
		Safeguards: protocol.Safeguards{Reviewer: "maintainer"},
	}
}

// wantReview fails unless the reason for a role holds want. If that is empty, the role must not be asked.
func wantReview(t *testing.T, v selection.Needs, role, want string) {
	t.Helper()
	var why []string
	for _, r := range v.Reviews {
		if r.Role == role {
			why = append(why, r.Why)
		}
	}
	if got := strings.Join(why, ""); (want == "") != (got == "") || !strings.Contains(got, want) {
		t.Errorf("%s is asked because of %q, want %q", role, got, want)
	}
}
