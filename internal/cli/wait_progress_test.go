package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func TestProgressOfALaterVerification(t *testing.T) {
	lane := &v1alpha1.AgentLane{Status: v1alpha1.LaneStatus{
		Phase:        v1alpha1.PhaseSucceeded,
		Conditions:   []metav1.Condition{condition(v1alpha1.ConditionSucceeded, metav1.ConditionTrue, "pushed")},
		Requirements: []v1alpha1.Requirement{{Name: "test", State: v1alpha1.StatePassed, Evidence: "test-1"}},
	}}
	status := &lane.Status
	end := func(state v1alpha1.RequirementState, verified metav1.ConditionStatus, message string) {
		status.Afterward, status.WaitingFor = v1alpha1.AfterwardVerified, ""
		if verified == metav1.ConditionFalse {
			status.Afterward = v1alpha1.AfterwardNotVerified
		}
		status.Requirements[0].State, status.Requirements[0].Evidence = state, "test-"+string(state)
		status.Conditions = append(status.Conditions[:1], condition(v1alpha1.ConditionVerified, verified, message))
	}
	var (
		news progress
		got  strings.Builder
	)
	for i, step := range []func(){
		func() {},
		func() { status.Afterward, status.WaitingFor = v1alpha1.AfterwardVerifying, "test" },
		func() {},
		func() { end(v1alpha1.StateFailed, metav1.ConditionFalse, "test no longer holds") },
		func() { end(v1alpha1.StatePassed, metav1.ConditionTrue, "all hold") },
	} {
		step()
		got.WriteString(news.since(lane, time.Duration(i)*time.Second))
	}
	const want = `    0s   Succeeded  pushed
    1s   Verifying  test
    3s      Failed  test
    3s      Failed  test no longer holds
    4s      Passed  test
    4s   Succeeded  all hold
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}
