package integration

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestARequesterCannotSignOffACopy(t *testing.T) {
	w := newWorkspace(t)
	lane := newLane(w.name)
	lane.Spec.RequestedFor = "security"
	expect.NoError(t, w.author.Create(t.Context(), lane))
	expect.NoError(t, w.patch(w.author, lane, `spec: {requestedFor: null}`))

	lane.Name, lane.ResourceVersion = lane.Name+"-copy", ""
	expect.NoError(t, w.root.Create(t.Context(), lane))
	w.setStatus(lane, in(v1alpha1.PhaseReviewing))
	expect.Error(t, w.annotate(w.security, lane, signOff, revision), "requested this lane")
}

func TestNobodySignsOffForAnUnmappedLogin(t *testing.T) {
	w := newWorkspace(t)
	asked := func() *v1alpha1.AgentLane {
		lane := newLane(w.name)
		lane.Spec.AskedBy = []v1alpha1.Asker{{Login: "dana"}}
		expect.NoError(t, w.author.Create(t.Context(), lane))
		w.setStatus(lane, in(v1alpha1.PhaseReviewing))
		return lane
	}
	const named = `spec: {askedBy: [{login: dana, user: "oidc:dana"}]}`
	lane := asked()
	expect.Error(t, w.annotate(w.security, lane, signOff, revision), "nobody can sign off", "dana=NAME", "*=*")
	expect.NoError(t, w.annotate(w.security, lane, reject, revision+" No."))
	expect.Error(t, w.patch(w.security, lane.DeepCopy(), named), "lacks the verb amend")
	expect.Error(t, w.patch(w.author, lane.DeepCopy(), `spec: {askedBy: null}`), "lacks the verb amend")
	expect.NoError(t, w.patch(w.owner, lane, named))
	expect.NoError(t, w.annotate(w.security, lane, signOff, revision))

	expect.NoError(t, w.patch(w.owner, w.shop(), `spec: {reviewers: [{name: security, allowSelfSignOff: true}]}`))
	expect.NoError(t, w.annotate(w.security, asked(), signOff, revision))
}
