package audit

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// judged returns the record of a lane whose policy passed in run 3, after some changes to it.
func judged(changes ...func(*Record)) *Record {
	r := &Compose(published()).Predicate
	r.Lane.Status.Requirements = []v1alpha1.Requirement{{Name: protocol.PolicyCheck, State: v1alpha1.StatePassed, Sequence: 3}}
	for _, change := range changes {
		change(r)
	}
	r.Outcome = factsOf(&v1alpha1.AgentLane{Spec: r.Lane.Spec, Status: r.Lane.Status}, r.Ledger, nil).outcome(r)
	return r
}

func withStatus(state v1alpha1.CommitState) func(*Record) {
	return func(r *Record) { r.Lane.Status.CommitStatus = &v1alpha1.CommitStatus{State: state} }
}

func TestVouches(t *testing.T) {
	asked := func(r *Record) { r.Ledger.Entries = []decisions.Entry{{Kind: decisions.Verify}} }
	begun := func(r *Record) {
		r.Lane.Status.ObservedDecisions, r.Lane.Status.Afterward = 1, v1alpha1.AfterwardVerifying
	}
	ran := func(r *Record) { r.Lane.Status.Afterward = v1alpha1.AfterwardVerified }
	failed := func(r *Record) {
		r.Lane.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionVerified, Status: metav1.ConditionFalse}}
	}
	merged := func(why string) func(*Record) {
		return func(r *Record) {
			r.Lane.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Status: metav1.ConditionTrue, Reason: why}}
			r.Lane.Status.PullRequest = &v1alpha1.PullRequest{MergedBy: "eve"}
		}
	}
	pending := func(r *Record) { r.Lane.Status.Requirements[0].State = v1alpha1.StatePending }
	for name, tt := range map[string]struct {
		record *Record
		want   string
	}{
		"merged":                        {judged(merged(reason.Merged), withStatus(v1alpha1.CommitSuccess)), ""},
		"merged too early":              {judged(merged(reason.MergedUnverified), pending), "eve merged the pull request without a green gate: policy was Pending"},
		"merged with more":              {judged(merged(reason.MergedUnverified), withStatus(v1alpha1.CommitSuccess)), "had not passed the commit that was merged"},
		"published":                     {judged(), ""},
		"earned the status":             {judged(withStatus(v1alpha1.CommitSuccess)), ""},
		"on an unverified base":         {judged(withStatus(v1alpha1.CommitFailure)), "did not earn its status"},
		"against an unlisted branch":    {judged(withStatus(v1alpha1.CommitWithheld)), "did not earn its status"},
		"passed again":                  {judged(asked, begun, ran), ""},
		"failed the second time":        {judged(asked, begun, ran, failed), "did not pass when"},
		"deleted as soon as asked":      {judged(asked), "deleted before"},
		"deleted, for want of contract": {judged(asked, begun), "deleted before"},
	} {
		if err := tt.record.Vouches(); (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", name, err, tt.want)
		}
	}
}

func TestCaveats(t *testing.T) {
	with := func(name string, state v1alpha1.RequirementState) func(*Record) {
		return func(r *Record) {
			r.Lane.Status.Requirements = append(r.Lane.Status.Requirements, v1alpha1.Requirement{Name: name, State: state})
		}
	}
	onTopic := func(r *Record) { r.Lane.Spec.Ref = "topic" }
	for name, tt := range map[string]struct {
		record *Record
		want   []string
	}{
		"none":                 {judged(with("docs", v1alpha1.StateSkipped)), nil},
		"a bypass":             {judged(with("test", v1alpha1.StateBypassed)), []string{"the check test was bypassed"}},
		"a reviewer added":     {judged(with("signoff/legal", v1alpha1.StatePending)), []string{"the requirement signoff/legal was Pending when the lane was verified again"}},
		"a ref, on plain git":  {judged(onTopic), []string{`the lane's author chose the ref "topic", and what the base already held was not judged`}},
		"a ref that did count": {judged(onTopic, withStatus(v1alpha1.CommitSuccess)), nil},
	} {
		if diff := cmp.Diff(tt.want, tt.record.Outcome.Caveats); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
