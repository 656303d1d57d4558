package cli

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
)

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
