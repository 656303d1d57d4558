package metrics

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func following(phase v1alpha1.Phase, why string, state shared.PullState, edits ...func(*status)) status {
	s := in(phase, 200_000)
	s.Until, s.Usage.Cost, s.Revision = v1alpha1.UntilMerged, "1.5", "a"
	s.PullRequest = &v1alpha1.PullRequest{State: state, Revision: "a", Rounds: 2}
	s.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: why}}
	for _, edit := range edits {
		edit(&s)
	}
	if s.Wait() != "" {
		s.WaitSince = ago(100_000)
	}
	return s
}

func TestTheLifeOfAPullRequest(t *testing.T) {
	const reviewing, succeeded, cancelled = v1alpha1.PhaseReviewing, v1alpha1.PhaseSucceeded, v1alpha1.PhaseCancelled
	awaitsApproval, awaitsMerge := following(reviewing, reason.AwaitingSignOff, shared.PullOpen), following(reviewing, reason.AwaitingMerge, shared.PullOpen)
	merged, abandoned := following(succeeded, reason.Merged, shared.PullMerged), following(cancelled, reason.Cancelled, shared.PullOpen)
	ends := func(phase, outcome string, more ...Sample) []Sample {
		return append([]Sample{
			{PhaseSeconds, "", "Open", 200_000}, {WaitSeconds, "", "merge", 100_000}, {EndedLanes, "", phase, 1},
			{Changes, "", outcome, 1}, {ChangeCost, "", outcome, 1.5},
		}, more...)
	}
	rounds := Sample{ChangeRounds, "", "", 2}
	for name, tt := range map[string]struct {
		old, next status
		want      []Sample
	}{
		"a look":            {awaitsMerge, following(reviewing, reason.AwaitingMerge, shared.PullOpen, func(s *status) { s.Run = &v1alpha1.Run{Step: v1alpha1.StepFollow} }), nil},
		"approved":          {awaitsApproval, awaitsMerge, []Sample{{WaitSeconds, "", "approval", 100_000}}},
		"merged":            {awaitsMerge, merged, ends("Succeeded", "Merged", rounds)},
		"merged unverified": {awaitsMerge, following(succeeded, reason.MergedUnverified, shared.PullMerged), ends("Succeeded", "MergedUnverified", rounds)},
		"closed":            {awaitsMerge, following(cancelled, reason.PullRequestClosed, shared.PullClosed), ends("Cancelled", "Closed")},
		"cancelled":         {awaitsMerge, abandoned, ends("Cancelled", "Abandoned")},
		"never opened":      {awaitsMerge, following(cancelled, reason.Cancelled, "", func(s *status) { s.PullRequest = nil }), ends("Cancelled", "NotOpened")},
		"counted once":      {merged, merged, nil},
		"a late cost": {abandoned, following(cancelled, reason.Cancelled, shared.PullOpen, func(s *status) { s.Usage.Cost = "2" }),
			[]Sample{{Cost, "", "", 0.5}, {ChangeCost, "", "Abandoned", 0.5}}},
	} {
		if diff := cmp.Diff(tt.want, OfTransition(&v1alpha1.AgentLane{Status: tt.old}, &tt.next, nil, now), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAnOpenPullRequestIsNotOverdue(t *testing.T) {
	r := newReplica(t, "shop", "ci")
	r.add("shop", following(v1alpha1.PhaseReviewing, reason.AwaitingSignOff, shared.PullOpen))
	r.add("shop", following(v1alpha1.PhaseReviewing, reason.AwaitingMerge, shared.PullOpen))
	// Nobody can approve on the forge what is not pushed before its sign-off.
	r.add("ci", following(v1alpha1.PhaseReviewing, reason.AwaitingSignOff, shared.PullOpen, func(s *status) { s.Revision = "b" }))
	r.shows(`lanes{phase="Reviewing",workspace="shop"} 2`,
		`longest_phase_seconds{phase="Reviewing",workspace="shop"} 0`, `longest_phase_seconds{phase="Open",workspace="shop"} 200000`,
		`longest_wait_seconds{wait="review",workspace="shop"} 0`, `longest_wait_seconds{wait="review",workspace="ci"} 100000`,
		`waiting_lanes{wait="approval",workspace="shop"} 1`, `waiting_lanes{wait="merge",workspace="shop"} 1`)
}
