package queue

import (
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

type lanes = []v1alpha1.AgentLane

func publishedTo(branch string) edit {
	return func(l *v1alpha1.AgentLane) {
		succeeded(l)
		l.Status.Branch, l.Status.Commit = branch, "commit-"+l.Name
	}
}

func endedAs(why string) edit {
	return func(l *v1alpha1.AgentLane) {
		l.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: why}}
	}
}

func following(l *v1alpha1.AgentLane) {
	l.Status.Until, l.Status.PullRequest = v1alpha1.UntilMerged, &v1alpha1.PullRequest{URL: "https://git.example.com/pulls/1"}
}

func TestUnmerged(t *testing.T) {
	failing := func(l *v1alpha1.AgentLane) {
		l.Status.CommitStatus = &v1alpha1.CommitStatus{State: v1alpha1.CommitFailure}
	}
	for name, tc := range map[string]struct {
		peers lanes
		want  string
	}{
		"newest first":           {lanes{lane("a", 1, publishedTo("a")), lane("b", 2, publishedTo("b"))}, "b a"},
		"apart":                  {lanes{lane("a", 1, publishedTo("a"), scope("docs/**")), lane("b", 2, publishedTo("b"), elsewhere)}, ""},
		"merged":                 {lanes{lane("a", 1, publishedTo("a"), endedAs("Merged")), lane("b", 2, publishedTo("b"), endedAs("MergedUnverified"))}, ""},
		"closed, or not passing": {lanes{lane("a", 1, publishedTo("a"), in(v1alpha1.PhaseCancelled, "")), lane("b", 2, publishedTo("b"), failing)}, ""},
		"a branch's last lane":   {lanes{lane("a", 1, publishedTo("a")), lane("b", 2, publishedTo("a"), scope("docs/**"))}, "b"},
		"merged by a follow-up":  {lanes{lane("a", 1, publishedTo("a")), lane("b", 2, publishedTo("a"), endedAs("Merged"))}, ""},
	} {
		var got []string
		for _, l := range Unmerged(new(lane("me", 10, waiting, scope("src/**"))), tc.peers) {
			got = append(got, l.Name)
		}
		expect.Equal(t, name, strings.Join(got, " "), tc.want)
	}
	var many lanes
	for i := range 1000 {
		many = append(many, lane(fmt.Sprint("l", i), i, publishedTo(fmt.Sprint(i))))
	}
	expect.Equal(t, "of a thousand", len(Unmerged(new(lane("me", 1000)), many)), maxUnmerged)
}

func TestAMergedDependencyOnlySetsTheOrder(t *testing.T) {
	me := lane("me", 10, after("a", "b"))
	for why, want := range map[string]string{"Published": "[commit-a commit-b] false", "Merged": "[commit-b] true", "MergedUnverified": "[commit-b] true"} {
		peers := lanes{lane("a", 1, publishedTo("a"), endedAs(why)), lane("b", 2, publishedTo("b"))}
		commits, _ := Dependencies(&me, peers)
		expect.Equal(t, why, fmt.Sprint(commits, NeedsRef(&me, peers)), want)
	}
}

func TestALaneThatWaitsForAPersonGivesWay(t *testing.T) {
	since := func(l *v1alpha1.AgentLane) { l.Status.PhaseSince = new(metav1.NewTime(noon)) }
	suspended := func(l *v1alpha1.AgentLane) { l.Spec.Suspend = true }
	ranLater := func(l *v1alpha1.AgentLane) {
		l.Status.History = []v1alpha1.Run{{EndTime: new(metav1.NewTime(noon.Add(time.Minute)))}}
	}
	looked := func(l *v1alpha1.AgentLane) { l.Status.History[0].Step = v1alpha1.StepFollow }
	for name, tc := range map[string]struct {
		peer v1alpha1.AgentLane
		want string
	}{
		"blocked, and still looking": {lane("a", 1, blocked, since, ranLater, looked), ""},
		"blocked":                    {lane("a", 1, blocked, since), ""},
		"suspended":                  {lane("a", 1, in(v1alpha1.PhaseActing, ""), suspended, since), ""},
		"suspended a while later":    {lane("a", 1, in(v1alpha1.PhaseActing, ""), suspended, since, ranLater), "ScopeOverlaps"},
		"suspended, with a pod":      {lane("a", 1, active, suspended, since), "ScopeOverlaps"},
		"waiting for its reviewer":   {lane("a", 1, reviewing, since), "ScopeOverlaps"},
	} {
		apart := contract(v1alpha1.Pace{Overlap: v1alpha1.OverlapQueue, GiveWayAfter: &metav1.Duration{Duration: 10 * time.Minute}})
		at := func(d time.Duration) string {
			return reasonOf(Turn(new(lane("me", 10)), apart, lanes{tc.peer}, noon.Add(d)))
		}
		expect.Equal(t, name, []string{at(10*time.Minute - time.Second), at(10 * time.Minute)}, []string{"ScopeOverlaps", tc.want})
	}
}

func TestAnOpenPullRequestCountsOnceAsAwaitingReview(t *testing.T) {
	reworks := in(v1alpha1.PhaseActing, v1alpha1.SlotQueued)
	for name, state := range map[string]edit{"waiting": reviewing, "queued for rework": reworks, "at work": active} {
		peers := lanes{lane("a", 1, state, following)}
		under := func(limit int32, me v1alpha1.AgentLane) string {
			return reasonOf(Turn(&me, contract(v1alpha1.Pace{MaxAwaitingReview: limit}), peers, noon))
		}
		got := []string{under(1, lane("me", 10)), under(2, lane("me", 10)), under(1, lane("me", 10, reworks, following))}
		expect.Equal(t, name, got, []string{"ReviewQueueFull", "", ""})
	}
}
