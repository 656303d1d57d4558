package invariants

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
)

const branch = "lanekeeper/shop/fix"

// sound is a lane that lost a pod, ran its attempt again and was published, beside one that is blocked.
func sound() Record {
	revision := digest.Revision("base", "tree")
	done := v1alpha1.LaneStatus{Phase: v1alpha1.PhaseSucceeded, Revision: revision, Commit: "commit", Attempts: 1, History: []v1alpha1.Run{
		{Step: v1alpha1.StepAgent, Attempt: 1, Pod: "lost", Outcome: v1alpha1.OutcomeError},
		{Step: v1alpha1.StepAgent, Attempt: 1, Pod: "given-up", Outcome: v1alpha1.OutcomeInterrupted},
		{Step: v1alpha1.StepAgent, Attempt: 1, Pod: "kept", Outcome: v1alpha1.OutcomeCompleted},
	}}
	done.Usage.Requests = 2
	blocked := v1alpha1.LaneStatus{Phase: v1alpha1.PhaseBlocked, Conditions: []metav1.Condition{{Type: v1alpha1.ConditionStalled, Reason: "Restored", Message: "A copy."}}}
	lane := v1alpha1.LaneReference{UID: "one"}
	return Record{
		Lanes: []Lane{
			{Namespace: "shop", Name: "fix", UID: "one", States: []State{{20, v1alpha1.LaneStatus{Phase: v1alpha1.PhasePublishing, Revision: revision}}, {30, done}}},
			{Namespace: "shop", Name: "copy", UID: "two", States: []State{{40, blocked}}},
		},
		Evidence: []Evidence{
			{10, v1alpha1.EvidenceSpec{Lane: lane, Revision: revision, Check: "test", Result: v1alpha1.ResultPassed}},
			{12, v1alpha1.EvidenceSpec{Lane: lane, Revision: revision, Type: v1alpha1.EvidenceSignOff, Result: v1alpha1.ResultPassed, Producer: v1alpha1.Producer{User: "reviewer"}}},
		},
		Calls:    []Call{{"lost", "a"}, {"kept", "b"}},
		Base:     "base",
		Branches: []Branch{{branch, "commit", "tree", "base"}},
		Pulls:    []string{branch},
		SignOffs: []SignOff{{"one", revision, "reviewer"}},
		Files:    []string{"v1/artifacts/shop/one/1/log.blob", "v1/snapshots/shop/repository/base.blob"},
		Needs:    map[v1alpha1.Phase][]string{v1alpha1.PhasePublishing: {"test"}},
	}
}

func TestASoundRecordPasses(t *testing.T) {
	if violations := Check(sound()); len(violations) > 0 {
		t.Error(violations)
	}
}

func TestEachBreachIsFound(t *testing.T) {
	done := func(r *Record) *State { return &r.Lanes[0].States[1] }
	for _, c := range []struct {
		name   string
		spoil  func(*Record)
		want   Invariant
		detail string
	}{
		{"no Evidence", func(r *Record) { r.Evidence = r.Evidence[1:] }, NeedsEvidence, "test had not passed"},
		{"Evidence after the fact", func(r *Record) { r.Evidence[0].Version = 21 }, NeedsEvidence, "test had not passed"},
		{"another revision's Evidence", func(r *Record) { r.Evidence[0].Revision = "other" }, NeedsEvidence, "test had not passed"},
		{"a namesake's Evidence", func(r *Record) { r.Evidence[0].Lane.UID = "two" }, NeedsEvidence, "test had not passed"},
		{"a newer error", func(r *Record) {
			newer := r.Evidence[0]
			newer.Version, newer.Result = 11, v1alpha1.ResultError
			r.Evidence = slices.Insert(r.Evidence, 0, newer)
		}, NeedsEvidence, "test had not passed"},

		{"a pod that ran twice", func(r *Record) { r.Calls = append(r.Calls, Call{"kept", "c"}) }, RunsOnce, "more than once"},
		{"a pod off the books", func(r *Record) { r.Calls = append(r.Calls, Call{"stray", "c"}) }, RunsOnce, "no lane's run"},
		{"an ended attempt run again", func(r *Record) { done(r).History[1].Outcome = v1alpha1.OutcomeFailed }, RunsOnce, "ran again"},
		{"a request charged twice", func(r *Record) { done(r).Usage.Requests++ }, RunsOnce, "3 requests"},
		{"an error charged as an attempt", func(r *Record) { done(r).Attempts++ }, RunsOnce, "2 attempts"},
		{"a witness that saw nothing", func(r *Record) { r.Calls, done(r).Usage.Requests = nil, 0 }, RunsOnce, "never heard"},

		{"a second branch", func(r *Record) { r.Branches = append(r.Branches, Branch{Name: branch + "-2"}) }, PublishesOnce, "the branch"},
		{"a second pull request", func(r *Record) { r.Pulls = append(r.Pulls, branch) }, PublishesOnce, "a pull request from"},
		{"no branch", func(r *Record) { r.Branches = nil }, PublishesOnce, "no branch"},
		{"no pull request", func(r *Record) { r.Pulls = nil }, PublishesOnce, "no pull request"},
		{"another tree", func(r *Record) { r.Branches[0].Tree = "other" }, PublishesOnce, "is not commit"},
		{"another parent", func(r *Record) { r.Branches[0].Parents = "other" }, PublishesOnce, "is not commit"},
		{"another commit", func(r *Record) { r.Branches[0].Commit = "other" }, PublishesOnce, "is not commit"},

		{"a lost sign-off", func(r *Record) { r.Evidence = r.Evidence[:1] }, KeepsDecision, "no Evidence says so"},
		{"a sign-off in another's name", func(r *Record) { r.Evidence[1].Producer.User = "other" }, KeepsDecision, "no Evidence says so"},

		{"a lane under way", func(r *Record) { r.Lanes[1].States[0].Phase = v1alpha1.PhaseActing }, NeverStuck, "still Acting"},
		{"a block without a reason", func(r *Record) { r.Lanes[1].States[0].Conditions = nil }, NeverStuck, "still Blocked"},

		{"a pod", func(r *Record) { r.Pods = []string{"kept"} }, LeaksNothing, "pod kept"},
		{"a deleted lane's blob", func(r *Record) { r.Lanes[0].Deleted = true }, LeaksNothing, "belongs to no lane"},
		{"a deleted lane's copy", func(r *Record) { r.Files = []string{"v1/dossiers/shop/gone/lanes/7.blob"} }, LeaksNothing, "belongs to no lane"},
		{"a snapshot", func(r *Record) { r.Lanes[0].Deleted, r.Lanes[1].Deleted, r.Files = true, true, r.Files[1:] }, LeaksNothing, "snapshots"},
		{"half an upload", func(r *Record) { r.Files = []string{"v1/artifacts/shop/one/1/log.blob.1f.tmp"} }, LeaksNothing, "unfinished"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := sound()
			c.spoil(&r)
			if got := Check(r); len(got) != 1 || got[0].Invariant != c.want || !strings.Contains(got[0].Detail, c.detail) {
				t.Errorf("got %v, want one breach of %q with %q", got, c.want, c.detail)
			}
		})
	}
}
