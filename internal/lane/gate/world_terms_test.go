package gate_test

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// The edits of the contract in this file undo themselves when repeated.

// withScenarios makes layers and the architect apply only to a structural change,
// which any change to src/auth is, and spares docs from every check.
func withScenarios(s *v1alpha1.ContractSpec) {
	toggleList(&s.Scenarios,
		v1alpha1.Scenario{Name: "feature", Guidance: "Keep it small."},
		v1alpha1.Scenario{Name: "structural", Checks: []v1alpha1.Name{"layers"}, Reviewers: []v1alpha1.Name{"architect"}})
	toggleList(&s.Escalations, v1alpha1.Escalation{Name: "auth", When: v1alpha1.Trigger{Paths: []v1alpha1.Glob{"src/auth/**"}}, Scenarios: []v1alpha1.Name{"structural"}})
	toggleList(&s.Skip, v1alpha1.Skip{Name: "docs", Paths: []v1alpha1.Glob{"docs/**"}})
	toggleCheck(v1alpha1.Check{Name: "layers", Command: v1alpha1.Command{"make", "layers"}, Inputs: []v1alpha1.Glob{"src/**"}})(s)
	if i := slices.IndexFunc(s.Checks, func(c v1alpha1.Check) bool { return c.Name == "layers" }); i > 0 {
		s.Checks = slices.Concat(s.Checks[i:], s.Checks[:i]) // first, so that checks follow one that is skipped
	}
}

// withPlan makes every scenario ask for a plan. The reviewer may be empty.
func withPlan(reviewer v1alpha1.Name) func(*v1alpha1.ContractSpec) {
	return func(s *v1alpha1.ContractSpec) {
		for i := range s.Scenarios {
			toggle(&s.Scenarios[i].Plan, nil, &v1alpha1.PlanRule{Reviewer: reviewer})
		}
	}
}

func withCoverage(s *v1alpha1.ContractSpec) {
	n := len(s.Policy.Require)
	if s.Policy.Require = slices.DeleteFunc(s.Policy.Require, func(r v1alpha1.RequireRule) bool { return r.Reviewer == "" }); len(s.Policy.Require) == n {
		s.Policy.Require = append(s.Policy.Require, v1alpha1.RequireRule{TestCoverageDelta: ">= 0"})
	}
}

var (
	withRegression = toggleCheck(v1alpha1.Check{
		Name: "regression", Command: v1alpha1.Command{"make", "spec"}, FailsOnBaseWith: []v1alpha1.Glob{"src/spec/**"}, Bypassable: true,
	})
	withHeldOut = toggleCheck(v1alpha1.Check{
		Name: "hidden", Command: v1alpha1.Command{"make", "accept"}, HeldOut: &v1alpha1.HeldOut{Ref: "acceptance", Paths: []v1alpha1.Glob{"accept/**"}},
	})
	withExternal = toggleCheck(v1alpha1.Check{Name: "ci", External: true, Bypassable: true})
)

func oneAtATime(s *v1alpha1.ContractSpec) { toggle(&s.Pace.MaxActive, 0, 1) }

func withModel(s *v1alpha1.ContractSpec) {
	toggle(&s.Agents[0].Model, nil, &v1alpha1.Model{Name: "model", API: v1alpha1.ModelAPIChat, Prices: &v1alpha1.Prices{Input: "1", Output: "1"}})
}

func toggleCheck(check v1alpha1.Check) func(*v1alpha1.ContractSpec) {
	return func(s *v1alpha1.ContractSpec) {
		n := len(s.Checks)
		if s.Checks = slices.DeleteFunc(s.Checks, func(c v1alpha1.Check) bool { return c.Name == check.Name }); len(s.Checks) == n {
			s.Checks = append(s.Checks, *check.DeepCopy())
		}
	}
}

func toggle[T comparable](value *T, a, b T) {
	if *value == a {
		a = b
	}
	*value = a
}

func toggleList[T any](list *[]T, items ...T) {
	if len(*list) > 0 {
		items = nil
	}
	*list = items
}

// under edits the contract before the controller has seen the lane.
func (w *world) under(edits ...func(*v1alpha1.ContractSpec)) *world {
	for _, edit := range edits {
		edit(w.shop())
	}
	return w
}

// begun returns a world that has its base, under an edited contract.
func begun(t tester, edits ...func(*v1alpha1.ContractSpec)) *world {
	t.Helper()
	return newWorld(t).under(edits...).settle().prepare()
}

func inMode(mode v1alpha1.Mode) func(*v1alpha1.AgentLane) {
	return func(lane *v1alpha1.AgentLane) {
		if lane.Spec.Mode = mode; mode == v1alpha1.ModeVerifyOnly {
			lane.Spec.Mode, lane.Spec.Brief, lane.Spec.Head = "", "", "topic"
		}
	}
}

func fromHead(lane *v1alpha1.AgentLane)   { lane.Spec.Head = "topic" }
func structural(lane *v1alpha1.AgentLane) { lane.Spec.Scenario = "structural" }
func dependent(lane *v1alpha1.AgentLane)  { lane.Spec.DependsOn = []string{"other"} }

// setPeer puts an older lane, named other, in the workspace.
func (w *world) setPeer(status v1alpha1.LaneStatus) *world {
	w.t.Helper()
	status.Repository = repositoryURL
	w.peers = []v1alpha1.AgentLane{{
		ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "other", UID: types.UID("uid-other")},
		Spec:       v1alpha1.LaneSpec{Brief: "Something else"},
		Status:     status,
	}}
	return w.settle()
}

var (
	activePeer    = v1alpha1.LaneStatus{Phase: v1alpha1.PhaseActing, BaseCommit: baseCommit, Queue: v1alpha1.Queue{Slot: v1alpha1.SlotActive}}
	succeededPeer = v1alpha1.LaneStatus{Phase: v1alpha1.PhaseSucceeded, BaseCommit: baseCommit, Commit: "2222222222222222222222222222222222222222"}
)
