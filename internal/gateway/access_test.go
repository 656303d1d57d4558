package gateway

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var base, otherCommit = strings.Repeat("a", 40), strings.Repeat("b", 40)

func TestAuthorize(t *testing.T) {
	lane := func(edit func(*v1alpha1.LaneStatus)) *v1alpha1.AgentLane {
		l := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: "demo"}, Status: v1alpha1.LaneStatus{
			BaseCommit: base,
			Run:        &v1alpha1.Run{Sequence: 3, Step: v1alpha1.StepAgent, Pod: "agent", PodUID: "uid"},
		}}
		edit(&l.Status)
		return l
	}
	var (
		acting    = lane(func(*v1alpha1.LaneStatus) {})
		preparing = lane(func(s *v1alpha1.LaneStatus) { s.Run.Step = v1alpha1.StepPrepare })
		unseen    = lane(func(s *v1alpha1.LaneStatus) { s.Run.PodUID = "" })
		idle      = lane(func(s *v1alpha1.LaneStatus) { s.Run = nil })
		reviewing = lane(func(s *v1alpha1.LaneStatus) {
			s.Run, s.Reviews = nil, []v1alpha1.Run{{Sequence: 4, Step: v1alpha1.StepReview, Pod: "first"}, {Sequence: 5, Step: v1alpha1.StepReview, Pod: "second", PodUID: "uid"}}
		})
		member = pod{"demo", "second", "uid"}
		run    = pod{"demo", "agent", "uid"}
	)
	for _, tc := range []struct {
		what   string
		who    pod
		method string
		kind   kind
		name   string
		lane   *v1alpha1.AgentLane
		want   error
	}{
		{"a run reads an earlier run's artifact", run, "GET", artifact, "1/log", acting, nil},
		{"a run writes its own", run, "PUT", artifact, "3/log", acting, nil},
		{"a run writes an earlier run's", run, "PUT", artifact, "2/log", acting, errOtherRun},
		{"a run writes where its number is a prefix", run, "PUT", artifact, "30/log", acting, errOtherRun},
		{"a pod whose UID is not recorded yet", run, "PUT", artifact, "3/log", unseen, errUnrecorded},
		{"another pod before the UID is recorded", pod{"demo", "other", "uid"}, "GET", artifact, "1/log", unseen, errWrongPod},
		{"a namesake in another namespace", pod{"else", "agent", "uid"}, "GET", artifact, "1/log", unseen, errWrongPod},
		{"a later pod of the same name", pod{"demo", "agent", "new"}, "GET", artifact, "1/log", acting, errWrongPod},
		{"a reviewer writes its own", member, "PUT", artifact, "5/log", reviewing, nil},
		{"a reviewer writes another's", member, "PUT", artifact, "4/log", reviewing, errOtherRun},
		{"the author's pod during a review", run, "GET", artifact, "1/log", reviewing, errWrongPod},
		{"a run that has ended", run, "GET", artifact, "1/log", idle, errWrongPod},
		{"a pod and no lane", run, "GET", artifact, "1/log", nil, errWrongPod},
		{"a run gets the base", run, "GET", snapshot, base, acting, nil},
		{"a run gets the base's history", run, "GET", snapshot, protocol.SnapshotName(base, "history"), acting, nil},
		{"a run gets another commit's history", run, "GET", snapshot, protocol.SnapshotName(otherCommit, "history"), acting, errNotBaseRead},
		{"a run gets another commit", run, "GET", snapshot, otherCommit, acting, errNotBaseRead},
		{"a run looks for the base", run, "HEAD", snapshot, base, acting, errNotBaseRead},
		{"a run writes the base", run, "PUT", snapshot, base, acting, errNotBaseRead},
		{"prepare looks for any commit", run, "HEAD", snapshot, otherCommit, preparing, nil},
		{"prepare gets any commit", run, "GET", snapshot, otherCommit, preparing, nil},
		{"prepare writes any commit", run, "PUT", snapshot, otherCommit, preparing, nil},
	} {
		if got := authorize(tc.who, request{method: tc.method, kind: tc.kind, name: tc.name}, tc.lane); !errors.Is(got, tc.want) {
			t.Errorf("%s: got %v, want %v", tc.what, got, tc.want)
		}
	}
}

func TestReviewedPod(t *testing.T) {
	type status = authenticationv1.TokenReviewStatus
	for name, edit := range map[string]func(*status){
		"valid":             func(*status) {},
		"not authenticated": func(s *status) { s.Authenticated = false },
		"no audience":       func(s *status) { s.Audiences = nil },
		"a person":          func(s *status) { s.User.Username = "demo:default" },
		"no pod name":       func(s *status) { delete(s.User.Extra, extraPodName) },
		"no pod UID":        func(s *status) { delete(s.User.Extra, extraPodUID) },
	} {
		s := status{Authenticated: true, Audiences: []string{protocol.Audience}, User: authenticationv1.UserInfo{
			Username: "system:serviceaccount:demo:default",
			Extra:    map[string]authenticationv1.ExtraValue{extraPodName: {"agent"}, extraPodUID: {"uid"}},
		}}
		edit(&s)
		if got, ok := reviewedPod(s); ok != (name == "valid") || ok && got != (pod{"demo", "agent", "uid"}) {
			t.Errorf("%s: got %v, %v", name, got, ok)
		}
	}
}

func TestValidate(t *testing.T) {
	check := func(valid bool, kind kind, names ...string) {
		for _, name := range names {
			if err := (request{lane: protocol.Lane{Namespace: "demo", Name: "fix.v2"}, kind: kind, name: name}).validate(); (err == nil) != valid {
				t.Errorf("%q: got %v", name, err)
			}
		}
	}
	check(true, artifact, "1/log", "2147483647/check-unit_2.log", "1/"+strings.Repeat("x", 100))
	check(false, artifact, "", "log", "1/", "01/log", "-1/log", "1/..", "1/.log", "1/a/b", "1/../2/log", "1/log\n", "1/lög", "1/"+strings.Repeat("x", 101))
	check(true, snapshot, base, strings.Repeat("0", 64), protocol.SnapshotName(base, "history"))
	check(false, snapshot, "", "main", base[1:], base+"a", strings.ToUpper(base), "../"+base, base+".", base+".tmp")
	for _, lane := range []protocol.Lane{{Namespace: "..", Name: "fix"}, {Namespace: "demo", Name: "fix/status"}} {
		if (request{lane: lane, name: "1/log"}).validate() == nil {
			t.Errorf("%v was accepted", lane)
		}
	}
}

func TestRefusalsHidePaths(t *testing.T) {
	cause := errors.New("write /var/lib/lanekeeper/v1: failed")
	for err, want := range map[error]int{
		fmt.Errorf("%w: %w", store.ErrFull, cause): 507,
		fmt.Errorf("%w: %w", errCluster, cause):    503,
		cause:                                      500,
	} {
		if got := refusalFor(err); got.status != want || strings.Contains(got.message, "/var") {
			t.Errorf("%v: got %d %s", err, got.status, got.message)
		}
	}
}
