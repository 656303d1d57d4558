package view

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestALaneThatFollowsItsPullRequest(t *testing.T) {
	type status = v1alpha1.LaneStatus
	const url, signOffs = "https://git.example.com/acme/shop/pulls/1", "[{signoff x} {reject x} {cancel }]"
	run := func(step v1alpha1.Step) func(*status) {
		return func(s *status) { s.Run = &v1alpha1.Run{Step: step} }
	}
	in := func(phase v1alpha1.Phase) func(*status) {
		return func(s *status) { s.Phase, s.Requirements = phase, nil }
	}
	for name, tc := range map[string]struct {
		reason               string
		edit                 func(*status)
		outcome, untilMerged Outcome
		shown, next          string
	}{
		"awaiting a sign-off": {reason.AwaitingSignOff, func(*status) {}, Open, Underway, "warning " + signOffs, url},
		"being read":          {reason.AwaitingSignOff, run(v1alpha1.StepFollow), Open, Underway, "warning " + signOffs, url},
		"awaiting the merge":  {reason.AwaitingMerge, in("Reviewing"), Open, Underway, "warning [{cancel }]", url},
		"being merged":        {reason.AwaitingMerge, func(s *status) { in("Reviewing")(s); run(v1alpha1.StepMerge)(s) }, Underway, Underway, "info []", ""},
		"pushing again":       {"Publishing", in("Publishing"), Underway, Underway, "info [{cancel }]", ""},
		"held before a push":  {reason.AwaitingSignOff, func(s *status) { s.Revision = "b" }, AwaitsReview, AwaitsReview, "warning " + signOffs, "kubectl lane signoff fix --role x"},
		"blocked":             {reason.AgentAsked, in("Blocked"), Blocked, Blocked, "blocked [{cancel }]", "kubectl lane retry fix -m 'YOUR ANSWER'"},
		"merged":              {reason.Merged, in("Succeeded"), Succeeded, Succeeded, "success []", ""},
		"merged unverified":   {reason.MergedUnverified, in("Succeeded"), MergedUnverified, MergedUnverified, "warning []", "kubectl lane audit fix"},
		"closed":              {reason.PullRequestClosed, in("Cancelled"), Cancelled, Cancelled, "neutral []", ""},
		"only opened":         {reason.Published, func(s *status) { in("Succeeded")(s); s.Until = "" }, Succeeded, Open, "success []", ""},
	} {
		s := awaiting()
		s.Until, s.PullRequest = v1alpha1.UntilMerged, &v1alpha1.PullRequest{URL: url, Revision: s.Revision}
		s.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: tc.reason}}
		tc.edit(&s)
		lane := laneWith(s)
		expect.Alike(t, name+": outcomes", []Outcome{Goal{}.Outcome(lane), Goal{Merged: true}.Outcome(lane)}, []Outcome{tc.outcome, tc.untilMerged})
		expect.Alike(t, name, fmt.Sprint(StandingOf(lane).Tone, " ", Offers(lane)), tc.shown)
		expect.Alike(t, name+": the first step", append(Adviser{Lane: lane}.NextSteps(), NextStep{})[0].Command, tc.next)
		phase, _ := Progress(s)
		expect.Alike(t, name+": warnings", []bool{phase == "MergedUnverified", Caption(s, true) == mergedUnverified}, []bool{tc.outcome == MergedUnverified, tc.outcome == MergedUnverified})
	}
}
