package laneview

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func repaired() (*v1alpha1.AgentLane, []v1alpha1.Evidence) {
	live := ran(6, "agent", 3, "")
	live.Outcome, live.EndTime = "", nil
	status := v1alpha1.LaneStatus{Revision: "b", Run: &live, History: []v1alpha1.Run{
		ran(1, "prepare", 0, ""), ran(2, "agent", 1, "a"), ran(3, "verify", 1, "a"), ran(4, "agent", 2, "b"), ran(5, "verify", 2, "b"),
	}}
	// The rejection comes later than the start of the run that it leads to, which is rounded down.
	rejection := decisions.Entry{Kind: decisions.Reject, Subject: "x", Author: "ann", Revision: "b", Time: second(60).Add(time.Millisecond)}
	return laneWith(status, rejection, decisions.Entry{Kind: decisions.Cancel, Author: "bo", Time: second(60)}),
		[]v1alpha1.Evidence{proof(3, "a", "lint", "Failed"), proof(3, "a", "policy", "Passed"), proof(5, "b", "lint", "Passed")}
}

func TestTimeline(t *testing.T) {
	var got []string
	for _, stage := range TimelineOf(repaired()).Stages {
		got = append(got, strings.TrimSpace(fmt.Sprint("# ", stage.Attempt, " ", stage.Revision)))
		for _, e := range stage.Events {
			got = append(got, fmt.Sprintf("%s: %s, took %q, log %d", e.Title, e.Label, e.Took, e.Log))
		}
	}
	expect.Equal(t, "the timeline", got, []string{
		"# 3", `bo cancelled the lane: Cancelled, took "", log 0`, `Agent: Running, took "", log 6`,
		"# 2 b", `ann rejected as x: Rejected, took "", log 0`, `Verification: Passed, took "5s", log 0`, `Agent: Completed, took "5s", log 4`,
		"# 1 a", `Verification: Failed, took "5s", log 0`, `Agent: Completed, took "5s", log 2`,
		"# 0", `Preparation: Completed, took "5s", log 0`,
	})
	if problem := TimelineOf(&v1alpha1.AgentLane{}, nil).Problem; !strings.Contains(problem, "no ledger") {
		t.Errorf("without a ledger, the problem is %q", problem)
	}
}

func TestLogIndex(t *testing.T) {
	var got []string
	for _, group := range LogIndex(repaired()) {
		for _, e := range group.Entries {
			got = append(got, strings.Join([]string{group.Title, e.Title, e.Label, e.Route()}, " | "))
		}
	}
	expect.Equal(t, "the index", got, []string{
		"Runs | Agent, attempt 3 | Running | /logs/6", "Runs | Agent, attempt 2 | Completed | /logs/4", "Runs | Agent, attempt 1 | Completed | /logs/2",
		"Attempt 2 · b | lint | Passed | /evidence/lint5",
		"Attempt 1 · a | lint | Failed | /evidence/lint3", "Attempt 1 · a | policy | Passed | /evidence/policy3",
	})
}

func TestCaveat(t *testing.T) {
	status := v1alpha1.LaneStatus{Revision: "b", Requirements: []v1alpha1.Requirement{
		{Name: "lint", State: "Passed", Evidence: "lint3"}, {Name: "test", State: "Stale", Evidence: "test3"},
	}}
	for _, tc := range []struct {
		evidence v1alpha1.Evidence
		want     string
	}{
		{proof(3, "b", "lint", "Passed"), ""},
		{proof(1, "a", "lint", "Passed"), "not the current one"},
		{proof(2, "b", "lint", "Failed"), "does not rest on this"},
		{proof(3, "b", "test", "Passed"), "stale"},
	} {
		if got := Caveat(status, tc.evidence); !strings.Contains(got, tc.want) || (got == "") != (tc.want == "") {
			t.Errorf("%s: got %q, want %q", tc.evidence.Name, got, tc.want)
		}
	}
}
