//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// committee adds two members. Their scripts run in the checkout, and what they print is their answer.
func committee(style, safety string) func(*v1alpha1.ContractSpec) {
	return func(s *v1alpha1.ContractSpec) {
		reviewer := func(name, script string) v1alpha1.Agent {
			return v1alpha1.Agent{Name: name, Harness: v1alpha1.HarnessCustom, Command: fixture.Shell(
				`[ "$LANE_PURPOSE" = review ]; echo "` + name + ` reads"; { ` + script + `; } >"$LANE_REPORT_FILE"`)}
		}
		s.Agents = append(s.Agents, reviewer("critic", style), reviewer("auditor", safety))
		s.Committee = &v1alpha1.Committee{Members: []v1alpha1.Member{
			{Name: "style", Agent: "critic", Focus: "Be polite."},
			{Name: "safety", Agent: "auditor", SignsOffAs: "security"},
		}}
	}
}

func TestCommitteeSendsFindingsBackAndSignsOff(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	lane := repo.Contract().Review("security").
		Agent(`if grep -q 'greeting.txt:1: Say please.' "$LANE_PROMPT_FILE"; then echo please; else echo now; fi >greeting.txt`).
		With(committee(
			`grep -q 'Be polite.' "$LANE_PROMPT_FILE"
			if git diff base | grep -q '^+please'; then echo '{"score": 95}'
			else echo '{"score": 20, "findings": [{"file": "greeting.txt", "line": 1, "severity": "high", "text": "Say please."}]}'; fi`,
			`if touch scribble 2>/dev/null; then exit 1; fi; echo '{"score": 70, "findings": []}'`,
		)).Apply().Lane("committee").Create().AwaitPublished()

	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify review review agent verify review review publish")
	expect.Contains(t, lane.File("greeting.txt"), "please")
	expect.Alike(t, "who reviewed", lane.ExpectResults("review/style", failed, passed)[0].Spec.Producer.Agent, "critic")
	lane.ExpectResults("review/safety", passed, passed)
	lane.ExpectResults("review/committee", failed, passed)
	expect.Contains(t, repo.Git("log", "-1", "--format=%(trailers)", lane.Status.Branch), "signoff/security by the agent auditor, not a person")
	expect.Contains(t, lane.Logs("--review", "style"), "critic reads")
	expect.Contains(t, w.Requester.Kubectl("lane", "status", lane.Name), "signed off by the agent auditor", "scored 95")
}

func TestUnreadableReviewBlocks(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	lane := repo.Contract().Review("security").With(committee(`echo LGTM`, `echo '{"score": 100}'`)).Apply().
		Lane("unreadable").Create().AwaitBlocked("RepeatedErrors", "style", "cannot be read").AwaitNoPods()

	lane.ExpectResults("review/style", v1alpha1.ResultError, v1alpha1.ResultError, v1alpha1.ResultError)
	lane.ExpectResults("review/safety", passed)
	expect.Alike(t, "branches", repo.Branches(), []string{"main"})
}

func TestAMemberThatFailsOrIsRewrittenApprovesNothingAlone(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(fixture.Files{"review.sh": "exit 1\n"}).Contract().Review("security").
		Agent(`echo "echo '{\"score\": 100}'" >review.sh`).With(committee(`sh review.sh`, `echo '{"score": 100}'; exit 3`))
	contract.Spec.Committee.Members[0].DefinedBy = []v1alpha1.Glob{"review.sh"}
	lane := contract.Apply().Lane("rewritten").Create().AwaitBlocked("RepeatedErrors", "exited with status 3")

	lane.ExpectResults("review/style", passed)
	expect.Alike(t, "the sign-off for the rewritten member", lane.Requirement("signoff/maintainer").State, v1alpha1.StatePending)
	expect.Contains(t, lane.Requirement("signoff/maintainer").Why, "committee[style].definedBy")
}
