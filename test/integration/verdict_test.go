package integration

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func newEvidence(lane *v1alpha1.AgentLane) *v1alpha1.Evidence {
	return &v1alpha1.Evidence{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: lane.Namespace, GenerateName: "evidence-",
			Labels: map[string]string{v1alpha1.LabelLane: lane.Name},
		},
		Spec: v1alpha1.EvidenceSpec{
			Lane:     v1alpha1.LaneReference{Name: lane.Name, UID: lane.UID},
			Revision: revision, Check: "test", Type: v1alpha1.EvidenceCheck, Result: v1alpha1.ResultFailed,
		},
	}
}

func TestEvidence(t *testing.T) {
	w := newWorkspace(t)
	evidence := newEvidence(w.lane(w.author, in(v1alpha1.PhaseVerifying)))
	expect.Error(t, w.author.Create(t.Context(), evidence), "cannot create")
	expect.Error(t, w.root.Create(t.Context(), evidence), "only the controller")
	expect.NoError(t, w.controller.Create(t.Context(), evidence))

	for _, u := range []*user{w.root, w.controller} {
		expect.Error(t, w.patch(u, evidence, `spec: {result: Passed}`), "Evidence is immutable")
		expect.Error(t, w.patch(u, evidence, `metadata: {labels: {lanekeeper.dev/lane: other}}`), "cannot change")
		expect.Error(t, w.patch(u, evidence, `metadata: {labels: null}`), "cannot change")
	}
	expect.NoError(t, w.patch(w.root, evidence, `metadata: {labels: {backup: daily}}`))
}

func TestOnlyTheControllerWritesStatus(t *testing.T) {
	w := newWorkspace(t)
	lane := w.lane(w.author, in(v1alpha1.PhaseVerifying))
	lane.Status.Phase = v1alpha1.PhasePublishing
	expect.Error(t, w.author.Status().Update(t.Context(), lane), "cannot update")
	expect.Error(t, w.root.Status().Update(t.Context(), lane), "only the controller")
	expect.NoError(t, w.controller.Status().Update(t.Context(), lane))
}

func TestWhileTheWebhooksAreDown(t *testing.T) {
	w := newWorkspace(t)
	lane := w.lane(w.author, in(v1alpha1.PhaseReviewing))
	evidence := newEvidence(lane)
	expect.NoError(t, w.controller.Create(t.Context(), evidence))
	objects := []client.Object{lane, evidence, w.shop()}
	for _, object := range objects {
		expect.NoError(t, w.patch(w.root, object, `metadata: {finalizers: [example.com/hold], ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: a, uid: a}]}`))
	}

	expect.NoError(t, w.stopWebhooks())
	t.Cleanup(func() { expect.NoError(t, w.startWebhooks()) })

	const closed = "failed calling webhook"
	expect.Error(t, w.author.Create(t.Context(), newLane(w.name)), closed)
	expect.Error(t, w.annotate(w.security, lane, signOff, revision), closed)
	expect.Error(t, w.patch(w.root, lane, `metadata: {annotations: null}`), closed)
	expect.Error(t, w.patch(w.root, lane, `spec: {brief: More.}`), closed)
	expect.Error(t, w.root.Status().Update(t.Context(), lane), closed)
	expect.Error(t, w.root.Create(t.Context(), newEvidence(lane)), closed)
	expect.Error(t, w.ci.Create(t.Context(), newClaim(lane)), closed)
	expect.Error(t, w.try(`budget: {attempts: 9}`), closed)

	expect.NoError(t, w.controller.Status().Update(t.Context(), lane))
	expect.NoError(t, w.controller.Create(t.Context(), newEvidence(lane)))
	for _, object := range objects {
		expect.NoError(t, w.patch(w.root, object, `metadata: {ownerReferences: null}`))
		expect.NoError(t, w.root.Delete(t.Context(), object))
		expect.NoError(t, w.patch(w.root, object, `metadata: {finalizers: null}`))
		expect.Error(t, w.root.Get(t.Context(), client.ObjectKeyFromObject(object), object), "not found")
	}
}
