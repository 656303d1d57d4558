package integration

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// create makes a lane from YAML, as the author.
func (w *workspace) create(manifest string) (*v1alpha1.AgentLane, error) {
	w.t.Helper()
	lane := newLane(w.name)
	expect.NoError(w.t, yaml.UnmarshalStrict([]byte(manifest), lane))
	return lane, w.author.Create(w.t.Context(), lane)
}

const verifyOnly = `{brief: "", head: topic}`

func TestDecisionsByModeAndPhase(t *testing.T) {
	w := newWorkspace(t)
	publishing := func(run v1alpha1.Run) v1alpha1.LaneStatus {
		status := in(v1alpha1.PhasePublishing)
		run.Step, run.StartTime, status.Run = v1alpha1.StepPublish, metav1.Now(), &run
		return status
	}
	for _, tc := range []struct {
		name, spec string
		status     v1alpha1.LaneStatus
		kind       decisions.Kind
		refusal    []string
	}{
		{"rebase with a head", `{head: topic}`, in("Reviewing"), decisions.Rebase, nil},
		{"rebase without a base", `{}`, v1alpha1.LaneStatus{Phase: "Pending"}, decisions.Rebase, []string{"no base"}},
		{"rebase what is only verified", verifyOnly, in("Reviewing"), decisions.Rebase, []string{"VerifyOnly"}},
		{"retry what is only verified", verifyOnly, in("Reviewing"), decisions.Retry, []string{"only while it is Blocked"}},
		{"retry it once blocked", verifyOnly, in("Blocked"), decisions.Retry, nil},
		{"verify after success", `{}`, in("Succeeded"), decisions.Verify, nil},
		{"cancel before the publish pod", `{}`, publishing(v1alpha1.Run{}), decisions.Cancel, []string{"too late", "spec.suspend"}},
		{"cancel after it", `{}`, publishing(v1alpha1.Run{PodUID: "uid"}), decisions.Cancel, []string{"too late", "no more decisions"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			lane, err := w.create("spec: " + tc.spec)
			expect.NoError(t, err)
			w.setStatus(lane, tc.status)
			expect.Outcome(t, w.annotate(w.author, lane, "lanekeeper.dev/"+string(tc.kind), "1"), tc.refusal...)
			var want []decisions.Entry
			if tc.refusal == nil {
				want = []decisions.Entry{{Kind: tc.kind, Revision: revision, Note: "1", Author: "author"}}
			}
			w.wantEntries(t, lane, want...)
		})
	}

	lane := w.lane(w.author, in(v1alpha1.PhaseSucceeded))
	expect.Error(t, w.annotate(w.reviewer, lane, v1alpha1.AnnotationVerify, "1"), "lacks the verb update")
	expect.Error(t, w.patch(w.root, lane, `metadata: {annotations: {lanekeeper.dev/verify: a, lanekeeper.dev/cancel: b}}`), "takes only")
	expect.Error(t, w.patch(w.root, lane, `{metadata: {annotations: {lanekeeper.dev/verify: a}}, spec: {brief: More.}}`), "takes only")
}

func TestWhatIsFixedAtTheStart(t *testing.T) {
	w := newWorkspace(t)
	for _, tc := range []struct {
		spec, patch string
		refusal     []string
	}{
		{`{}`, `{head: topic}`, []string{"spec.head cannot change"}},
		{`{}`, `{dependsOn: [other]}`, []string{"spec.dependsOn cannot change"}},
		{`{mode: Scratch}`, `{mode: null}`, []string{"Scratch into Change"}},
		{verifyOnly, `{brief: Finish it.}`, []string{"VerifyOnly into Change"}},
		{`{head: topic}`, `{brief: null}`, []string{"Change into VerifyOnly"}},
		{`{}`, `{mode: Change}`, nil},
		{`{}`, `{fixes: [test]}`, nil},
	} {
		t.Run(tc.patch, func(t *testing.T) {
			early, err := w.create("spec: " + tc.spec)
			expect.NoError(t, err)
			expect.NoError(t, w.patch(w.author, early, "spec: "+tc.patch))

			started, err := w.create("spec: " + tc.spec)
			expect.NoError(t, err)
			w.setStatus(started, in(v1alpha1.PhaseVerifying))
			expect.Outcome(t, w.patch(w.owner, started, "spec: "+tc.patch), tc.refusal...)
		})
	}
}

func TestScenarioMustExist(t *testing.T) {
	w := newWorkspace(t)
	expect.NoError(t, w.patch(w.owner, w.shop(), `spec: {scenarios: [{name: bugfix, checks: [test]}, {name: style, checks: [lint]}]}`))
	lane, err := w.create(`spec: {scenario: style}`)
	expect.NoError(t, err)
	expect.Error(t, w.patch(w.author, lane, `spec: {scenario: bugfx}`), "spec.scenario", "bugfix, style")
}

func TestDependsOn(t *testing.T) {
	w := newWorkspace(t)
	create := func(name, dependsOn string) (*v1alpha1.AgentLane, error) {
		return w.create(`{metadata: {name: ` + name + `}, spec: {dependsOn: [` + dependsOn + `]}}`)
	}
	_, err := create("a", "a")
	expect.Error(t, err, "cycle, a -> a")
	_, err = create("a", "b")
	expect.NoError(t, err)
	w.author.wantWarning(t, `lane "b" does not exist yet`)
	_, err = create("c", "a")
	expect.NoError(t, err)
	_, err = create("b", "c")
	expect.Error(t, err, "cycle, b -> c -> a -> b")
	b, err := create("b", "")
	expect.NoError(t, err)
	expect.Error(t, w.patch(w.author, b, `spec: {dependsOn: [a]}`), "cycle, b -> a -> b")
	_, err = create("d", "a, b, c")
	expect.NoError(t, err)
	w.author.wantWarning(t)
}
