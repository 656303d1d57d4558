//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAnAuthorReadsAndOverridesTheBundleBeforeTheAgentRuns(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{
		"pay/package.json":      `{"dependencies": {"stripe": "1"}}`,
		"pay/charge.js":         "old\n",
		"mail/package.json":     `{"dependencies": {"nodemailer": "1"}}`,
		"CODEOWNERS":            "/pay/ @acme/payments\n/mail/ @acme/growth\n",
		"docs/refunds.md":       "Refunds take five days.\n",
		".lanekeeper/style.md":  "# Naming\n\nUse nouns.\n\n# HTTP clients\n\nWrap each error with its URL.\n",
		".lanekeeper/system.md": "Payments talks to the ledger.\n",
	})
	lane := repo.Contract().Agent(callTool + `
		cat "$LANE_PROMPT_FILE"
		tool style '{"query": "error handling for HTTP clients"}'
		echo new >pay/charge.js`).Apply().
		Lane("briefed").Scope("pay/**").With(func(s *v1alpha1.LaneSpec) {
		s.Suspend = true
		s.Context.Documents = []v1alpha1.Document{{Path: "docs/refunds.md"}, {Path: "docs/missing.md"}}
	}).Create()
	lane.Until("the bundle", func() bool { return lane.Status.Context.Bundle != nil && lane.Why().Reason == "Suspended" })
	first := *lane.Status.Context.Bundle
	expect.Alike(t, "the phase", lane.Status.Phase, v1alpha1.PhasePending)
	expect.Contains(t, strings.Join(lane.Status.Context.Notes, "\n"), "docs/missing.md")

	shown := w.Requester.Kubectl("lane", "context", lane.Name)
	expect.Contains(t, shown, first.Digest, "Refunds take five days.", "charge.js", "@acme/payments", "stripe", "Payments talks to the ledger.", "style")
	expect.Lacks(t, shown, "nodemailer", "@acme/growth")

	_, err := w.Requester.Try("patch", "lane", lane.Name, "--type=merge", `--patch={"spec": {"scope": ["**"]}}`)
	expect.Error(t, err, "amend")
	w.Requester.Kubectl("patch", "lane", lane.Name, "--type=merge", `--patch={"spec": {"context": {"overrides": {"system": "Only the till matters."}}}}`)
	expect.Contains(t, w.Requester.Kubectl("lane", "context", lane.Name), "Only the till matters.")
	w.Requester.Kubectl("patch", "lane", lane.Name, "--type=merge", `--patch={"spec": {"suspend": false}}`)
	lane.AwaitPublished()

	expect.Alike(t, "runs", lane.Runs(), "prepare prepare agent verify publish")
	expect.Contains(t, lane.Logs(), "Only the till matters.", "Refunds take five days.", "Wrap each error with its URL.")
	expect.Lacks(t, lane.Logs(), "Payments talks to the ledger.")
	expect.Contains(t, w.Person("viewer", fixture.Viewer).Kubectl("lane", "context", lane.Name, "--attempt=1"), "Only the till matters.", "# Task")
	expect.Contains(t, repo.Git("log", "-1", "--format=%(trailers)", lane.Status.Branch), "Lanekeeper-Context: "+lane.Status.Context.Bundle.Digest)
}

// teamDirectives is a directives repository. Only titles and names may be in every prompt.
var teamDirectives = fixture.Files{
	"context_modules/constitution.md": "---\nversion: 1\n---\n1. **Small Steps Always**\n   Each change can be reverted.\n",
	"CDR.md": "| ID | Target Module | Type | Status | Descriptor |\n|---|---|---|---|---|\n" +
		"| rule-http | context_modules/rules/http.md | Rule | Accepted | Calling other services |\n| broken |\n",
	"context_modules/rules/http.md": "Give every call a timeout.\n",
	".skills.json":                  `{"default": ["migrate", "deploy"], "blocked": [{"id": "deploy", "reason": "Not from a lane."}]}`,
	"skills/migrate/SKILL.md":       "Expand first, then contract.\n",
	"skills/deploy/SKILL.md":        "Press the button.\n",
}

func withDirectives(team *fixture.Repository) func(*v1alpha1.ContractSpec) {
	return func(s *v1alpha1.ContractSpec) {
		s.Context.Directives = &v1alpha1.Directives{URL: team.HTTPS, Credentials: &v1alpha1.SecretReference{Name: fixture.ReaderSecret}}
	}
}

func TestDirectivesReachTheAgentAndItsDraftsTravelWithTheChange(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	contract := repo.Contract().Agent(callTool + `
		cat "$LANE_CONTEXT_FILE" "$LANE_PROMPT_FILE"
		echo "-- on demand --"
		tool read_directive '{"id": "rule-http"}'
		tool read_directive '{"id": "deploy"}'
		tool record_decision '{"class": "adr", "title": "Queue mail", "context": "It is slow.", "decision": "Use a queue.", "reason": "Speed."}'
		mkdir -p src; echo new >src/mail
		echo Queued. >"$LANE_REPORT_FILE"`).With(withDirectives(w.Repository(teamDirectives))).With(func(s *v1alpha1.ContractSpec) {
		s.Scenarios = []v1alpha1.Scenario{{Name: "schema", Skills: []string{"migrate"}}}
	}).Apply()
	lane := contract.Lane("directed").Scope("src/**").Create().AwaitPublished()

	prompt, onDemand, _ := strings.Cut(lane.Logs(), "-- on demand --")
	expect.Alike(t, "how often the constitution is told", strings.Count(prompt, "Small Steps Always"), 1)
	expect.Contains(t, prompt, "rule-http", "Expand first, then contract.")
	expect.Lacks(t, prompt, "Each change can be reverted.", "Give every call a timeout.", "deploy")
	expect.Contains(t, onDemand, "Give every call a timeout.", "Not from a lane.")
	expect.Lacks(t, onDemand, "Press the button.")

	expect.Contains(t, repo.Git("diff", "--name-only", "main", lane.Status.Branch), ".adlc/drafts/adr/ADR-queue-mail", "src/mail")
	expect.Contains(t, lane.Logs("--report"), "Queued.", "Team Context & Decisions", "rule-http", "migrate", "in use", "Queue mail", "/architect-clarify", "Unclarified: 1 captured")
	trailers := repo.Git("log", "-1", "--format=%(trailers)", lane.Status.Branch)
	expect.Contains(t, trailers, "Lanekeeper-Used: rule-http")
	expect.Lacks(t, trailers, ".adlc")

	// Directives only advise.
	contract.With(func(s *v1alpha1.ContractSpec) { s.Context.Directives.Ref = "gone" }).Agent(`echo new >other`).Apply()
	undirected := contract.Lane("undirected").Create().AwaitPublished()
	expect.Contains(t, strings.Join(undirected.Status.Context.Notes, "\n"), "the directives repository cannot be read")
}
