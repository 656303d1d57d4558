package integration

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// asking creates a lane that waits for the external check staging, and returns the name reserved for the answer.
func (w *workspace) asking(phase v1alpha1.Phase, state v1alpha1.RequirementState) (lane *v1alpha1.AgentLane, reserved string) {
	w.t.Helper()
	lane = w.lane(w.author, in(phase))
	status, reserved := lane.Status, lane.Name+"-7-staging"
	status.Requirements = []v1alpha1.Requirement{
		{Name: "test", Type: v1alpha1.EvidenceCheck, State: v1alpha1.StateRunning, Sequence: 6, Evidence: lane.Name + "-6-test"},
		{Name: "staging", Type: v1alpha1.EvidenceExternal, State: state, Sequence: 7, Evidence: reserved},
		{Name: "load", Type: v1alpha1.EvidenceExternal, State: v1alpha1.StateRunning, Sequence: 8, Evidence: lane.Name + "-8-load"},
	}
	w.setStatus(lane, status)
	return lane, reserved
}

func newClaim(lane *v1alpha1.AgentLane) *v1alpha1.Evidence {
	claim := newEvidence(lane)
	claim.Labels, claim.Spec.Check, claim.Spec.Type = nil, "staging", v1alpha1.EvidenceExternal
	return claim
}

func TestWhatMayBeAttested(t *testing.T) {
	w := newWorkspace(t)
	for _, tc := range []struct {
		name    string
		by      *user
		edit    string
		refusal []string
	}{
		{name: "failed", by: w.ci},
		{name: "passed", by: w.ci, edit: `spec: {result: Passed}`},
		{name: "under the reserved name", by: w.ci, edit: `metadata: {generateName: "", name: RESERVED}`},
		{name: "under another name", by: w.ci, edit: `metadata: {name: mine}`, refusal: []string{"metadata.name", "-7-staging"}},
		{name: "an error", by: w.ci, edit: `spec: {result: Error}`, refusal: []string{"Passed or Failed"}},
		{name: "a bypass", by: w.ci, edit: `spec: {result: Bypassed}`, refusal: []string{"Passed or Failed"}},
		{name: "another type", by: w.ci, edit: `{metadata: {name: RESERVED}, spec: {type: Check}}`, refusal: []string{"only the controller"}},
		{name: "a stale revision", by: w.ci, edit: `spec: {revision: ` + otherRevision + `}`, refusal: []string{"stale", revision}},
		{name: "an earlier lane", by: w.ci, edit: `spec: {lane: {uid: earlier}}`, refusal: []string{"spec.lane.uid"}},
		{name: "an unknown lane", by: w.ci, edit: `spec: {lane: {name: absent}}`, refusal: []string{`has no lane "absent"`}},
		{name: "no check", by: w.root, edit: `spec: {check: ""}`, refusal: []string{"name the lane"}},
		{name: "a check that is not granted", by: w.ci, edit: `spec: {check: load}`, refusal: []string{"lacks the verb attest", "named load"}},
		{name: "a check that is", by: w.root, edit: `spec: {check: load}`},
		{name: "a check that is not external", by: w.root, edit: `spec: {check: test}`, refusal: []string{"no external check", "staging, load"}},
		{name: "with the role alone", by: w.attester, refusal: []string{"lacks the verb attest"}},
		{name: "as an author", by: w.author, refusal: []string{"cannot create"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			lane, reserved := w.asking(v1alpha1.PhaseVerifying, v1alpha1.StateRunning)
			claim := newClaim(lane)
			expect.NoError(t, yaml.UnmarshalStrict([]byte(strings.ReplaceAll(tc.edit, "RESERVED", reserved)), claim))
			expect.Outcome(t, tc.by.Create(t.Context(), claim), tc.refusal...)
		})
	}
}

func TestWhenToAttest(t *testing.T) {
	w := newWorkspace(t)
	for _, tc := range []struct {
		phase   v1alpha1.Phase
		state   v1alpha1.RequirementState
		refusal []string
	}{
		{phase: "Blocked", state: "Running"},
		{phase: "Succeeded", state: "Running"},
		{"Cancelled", "Running", []string{"too late"}},
		{"Verifying", "Pending", []string{"has not asked"}},
		{"Reviewing", "Skipped", []string{"has not asked"}},
		{"Reviewing", "Bypassed", []string{"has not asked"}},
		{"Acting", "Failed", []string{"already has its answer"}},
	} {
		lane, _ := w.asking(tc.phase, tc.state)
		expect.Outcome(t, w.ci.Create(t.Context(), newClaim(lane)), tc.refusal...)
	}
}

func TestAttestationIsCompleted(t *testing.T) {
	w := newWorkspace(t)
	lane, reserved := w.asking(v1alpha1.PhaseVerifying, v1alpha1.StateRunning)
	claim := newClaim(lane)
	expect.NoError(t, yaml.UnmarshalStrict([]byte(`
metadata:
  labels: {lanekeeper.dev/lane: other, pipeline: nightly}
  ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: a, uid: a}]
spec:
  sequence: 99
  producer: {user: security, pod: p, image: i}
  inputs: {version: 1}
  log: {name: 2/log, digest: "sha256:`+revision+revision+`"}
  reusedFrom: earlier
  coverage: {covered: 1, total: 1}
  choices: [{check: test, applies: false, why: none}]
  reviews: [{role: security, why: none}]
  fingerprint: checkout-500
`), claim))
	claim.Spec.Summary = "a\x1b[2J\r\n" + strings.Repeat("b", 5000)
	expect.NoError(t, w.ci.Create(t.Context(), claim))

	var got v1alpha1.Evidence
	expect.NoError(t, w.admin.Get(t.Context(), client.ObjectKey{Namespace: w.name, Name: reserved}, &got))
	got.ObjectMeta = metav1.ObjectMeta{Labels: got.Labels, OwnerReferences: got.OwnerReferences}
	want := v1alpha1.Evidence{
		TypeMeta: got.TypeMeta,
		ObjectMeta: metav1.ObjectMeta{
			Labels: map[string]string{v1alpha1.LabelLane: lane.Name, "pipeline": "nightly"},
			OwnerReferences: []metav1.OwnerReference{
				{APIVersion: "lanekeeper.dev/v1alpha1", Kind: "AgentLane", Name: lane.Name, UID: lane.UID, Controller: new(true)},
			},
		},
		Spec: v1alpha1.EvidenceSpec{
			Lane: v1alpha1.LaneReference{Name: lane.Name, UID: lane.UID}, Revision: revision, Check: "staging",
			Type: v1alpha1.EvidenceExternal, Result: v1alpha1.ResultFailed, Sequence: 7, Producer: v1alpha1.Producer{User: w.ci.name},
			Summary: "a�[2J\n" + strings.Repeat("b", 4085) + "…", Fingerprint: "checkout-500",
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("Evidence (-want +got):\n%s", diff)
	}

	expect.Error(t, w.ci.Create(t.Context(), newClaim(lane)), "already exists")
	expect.Error(t, w.ci.Delete(t.Context(), claim), "cannot delete")
	// The owner was set although this API server does enforce the right to set one.
	expect.Error(t, w.patch(w.reviewer, lane, `metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: a, uid: a}]}`), "cannot set an ownerRef")
}

func TestAttestCommand(t *testing.T) {
	w := newWorkspace(t)
	lane, reserved := w.asking(v1alpha1.PhaseVerifying, v1alpha1.StateRunning)
	for _, tc := range []struct {
		args string
		code int
		want string
	}{
		{"--revision " + revision + " --result passed", 2, "name a lane and a check"},
		{"staging --result passed", 2, "give --revision"},
		{"staging --revision " + revision + " --result RESULT", 2, "passed or failed"},
		{"staging --revision " + revision[:8] + " --result passed", 2, "stale or incomplete"},
		{"load --revision " + revision + " --result passed", 2, "lacks the verb attest"},
		{"staging --revision " + revision + " --result Failed --summary slow", 0, reserved + ": staging Failed for revision " + revision + ", attested by " + w.ci.name},
		{"staging --revision " + revision + " --result passed", 2, "the first one stands"},
	} {
		var out strings.Builder
		args := []string{"attest", lane.Name, "-n", w.name, "--as", w.ci.name, "--kubeconfig", filepath.Join(w.dir, "kubeconfig")}
		code := cli.Run(t.Context(), append(args, strings.Fields(tc.args)...), genericiooptions.IOStreams{Out: &out, ErrOut: &out})
		if code != tc.code || !strings.Contains(out.String(), tc.want) {
			t.Errorf("%s: exit %d, want %d and %q in:\n%s", tc.args, code, tc.code, tc.want, &out)
		}
	}
	var got v1alpha1.Evidence
	expect.NoError(t, w.admin.Get(t.Context(), client.ObjectKey{Namespace: w.name, Name: reserved}, &got))
	if got.Spec.Result != v1alpha1.ResultFailed || got.Spec.Summary != "slow" {
		t.Errorf("stored %+v", got.Spec)
	}
}
