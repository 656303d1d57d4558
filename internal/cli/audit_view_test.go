package cli

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestARecordsSummaryShowsWhatHappenedOnTheForge(t *testing.T) {
	lane := &v1alpha1.AgentLane{Status: v1alpha1.LaneStatus{PullRequest: &v1alpha1.PullRequest{MergeCommit: "3e", MergedBy: "eve"}}}
	ledger := decisions.Ledger{Entries: []decisions.Entry{
		{Kind: decisions.SignOff, Revision: "r1", Subject: "security", Author: "ann@example.com", Forge: &decisions.Origin{Login: "ann"}},
		{Kind: decisions.Withdraw, Subject: "security", Author: "ann@example.com", Forge: &decisions.Origin{Login: "ann"}},
		{Kind: decisions.Request, Author: "bob", Note: "Rename it.", Forge: &decisions.Origin{Login: "bob", Text: &v1alpha1.Artifact{Name: "7/review"}}},
	}}
	var evidence []v1alpha1.Evidence
	for _, revision := range []string{"r1", "r2"} {
		evidence = append(evidence, v1alpha1.Evidence{Spec: v1alpha1.EvidenceSpec{
			Check: "signoff/security", Revision: revision, Result: v1alpha1.ResultPassed, Producer: v1alpha1.Producer{User: "ann@example.com"},
		}})
	}
	view := recordView(&audit.Compose(audit.Input{Lane: lane, Ledger: ledger, Evidence: evidence}).Predicate, "key", false)
	expect.Contains(t, strings.Join(strings.Fields(view), " "), "Merge commit: 3e Merged by: eve",
		"r1 signoff/security Passed ann@example.com r2 signoff/security Passed ann@example.com, carried over a rebase",
		"ann@example.com (ann on the forge) "+string(decisions.SignOff)+" security", "(ann on the forge) withdraw security", "(bob on the forge) request Rename it.", "7/review")
}

func TestARecordsSummaryGivesItsVerdictBesideThePhase(t *testing.T) {
	for want, status := range map[string]v1alpha1.LaneStatus{
		"Verdict: Passed Commit:":                          {},
		"Verdict: Passed, but the check test was bypassed": {Requirements: []v1alpha1.Requirement{{Name: "test", State: v1alpha1.StateBypassed}}},
		"Verdict: Not passed: the commit did not earn":     {CommitStatus: &v1alpha1.CommitStatus{State: v1alpha1.CommitFailure}},
		"Pull request: https://git.example.com/pull/7":     {PullRequest: &v1alpha1.PullRequest{URL: "https://git.example.com/pull/7"}},
	} {
		status.Phase, status.Commit = v1alpha1.PhaseSucceeded, "c0"
		lane := &v1alpha1.AgentLane{Spec: v1alpha1.LaneSpec{Brief: "Fix it."}, Status: status}
		view := recordView(&audit.Compose(audit.Input{Lane: lane}).Predicate, "key", false)
		if !strings.Contains(strings.Join(strings.Fields(view), " "), want) {
			t.Errorf("want %q in:\n%s", want, view)
		}
	}
}
