package integration

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestCreateLane(t *testing.T) {
	w := newWorkspace(t)
	frozen := []string{"POLICY_DENIED", "shop/frozen-auth", "Frozen until the migration ends."}
	moment := []string{"POLICY_DENIED", "shop/forbid[1]", "Use Intl and fetch."}
	for _, tc := range []struct {
		spec             string
		refusal, warning []string
	}{
		{spec: `scope: ["src/auth/**"]`},
		{spec: `scope: ["src/legacy/login.js"]`, refusal: frozen},
		{spec: `scope: ["src/**"]`, warning: []string{"spec.scope[0]", "shop/frozen-auth"}},
		{spec: `scope: [ok, "src/[a"]`, refusal: []string{"spec.scope[1]", "bracket"}},
		{spec: `dependencies: [moment]`, refusal: moment},
		{spec: `dependencies: ["npm:moment@2"]`, refusal: moment},
		{spec: `dependencies: [momentum]`},
		{spec: "brief: Run `npm install moment` first.", refusal: moment},
		{spec: `brief: add the moment package`, refusal: moment},
		{spec: `brief: edit src/legacy/login.js`, refusal: frozen},
		{spec: `acceptance: [edit src/legacy/login.js]`, refusal: frozen},
		{spec: `context: {issue: {text: Add the moment package}}`, refusal: append(moment, "spec.context.issue")},
		{spec: `context: {issue: {text: npm install moment fails on CI}}`},
		{spec: `brief: Remove moment`},
		{spec: `brief: don't touch src/legacy`},
		{spec: `brief: handle the request`},
		{
			spec:    `{scope: [src/legacy, "{a"], dependencies: [request], brief: npm install moment}`,
			refusal: []string{"spec.scope[0]", "spec.scope[1]", "spec.dependencies[0]", "spec.brief"},
		},
		{spec: `repository: git@GIT.example.com:acme/shop`},
		{spec: `repository: https://git.example.com/acme/other`, refusal: []string{"no contract in workspace", "acme/other"}},
		{spec: `repository: https://me:hunter2@git.example.com/acme/shop`, refusal: []string{"spec.repository", "password"}},
		{spec: `agent: codemod`},
		{spec: `agent: other`, refusal: []string{"unknown agent", "codemod"}},
		{spec: `brief: " "`, refusal: []string{"spec.brief", "say what the agent should do"}},
		{spec: `ref: --force`, refusal: []string{"spec.ref"}},
		{spec: `ref: release/1.2`},
		{spec: `fixes: [test]`},
		{spec: `fixes: [test, tset]`, refusal: []string{"spec.fixes[1]", "lint, test"}},
		{spec: `scenario: bugfix`, refusal: []string{"spec.scenario", "it has: none"}},
		{spec: `{mode: ReadOnly, brief: edit src/legacy/login.js}`, refusal: frozen},
		{spec: `{mode: ReadOnly, brief: Explain the login.}`},
		{spec: `{brief: "", head: topic}`},
		{spec: `brief: ""`, refusal: []string{"spec.brief", "say what the agent should do"}},
		{spec: `mode: VerifyOnly`, refusal: []string{"spec.head", "name the branch"}},
		{spec: `{head: topic, dependsOn: [other]}`, refusal: []string{"either from a branch"}},
	} {
		t.Run(tc.spec, func(t *testing.T) {
			lane := newLane(w.name)
			expect.NoError(t, yaml.UnmarshalStrict([]byte(tc.spec), &lane.Spec))
			err := w.author.Create(t.Context(), lane)
			expect.Outcome(t, err, tc.refusal...)
			w.author.wantWarning(t, tc.warning...)
			if err != nil && strings.Contains(err.Error(), "hunter2") {
				t.Errorf("the refusal repeats a password: %v", err)
			}
		})
	}
}

func TestLaneSchema(t *testing.T) {
	w := newWorkspace(t)
	for name, refusal := range map[string][]string{
		strings.Repeat("a", 63): nil,
		strings.Repeat("a", 64): {"at most 63 characters"},
		"main.lock":             {"not ending in .lock"},
	} {
		lane := newLane(w.name)
		lane.Name = name
		expect.Outcome(t, w.author.Create(t.Context(), lane), refusal...)
	}
	lane := newLane(w.name)
	lane.Spec.Brief = strings.Repeat("a", 16385)
	expect.Error(t, w.author.Create(t.Context(), lane), "spec.brief", "16384")

	_, err := w.kubectl(`---
{apiVersion: lanekeeper.dev/v1alpha1, kind: AgentLane, metadata: {name: typed}, spec: {brief: Fix it., scope: src}}`,
		"create", "-n", w.name, "-f", "-")
	expect.Error(t, err, "spec.scope", "must be of type array")
}

func TestPoliciesAddUp(t *testing.T) {
	w := newWorkspace(t)
	create := func() error {
		lane := newLane(w.name)
		lane.Spec.Scope = []v1alpha1.Glob{".github/workflows/ci.yml"}
		return w.author.Create(t.Context(), lane)
	}
	for namespace, refusal := range map[string][]string{
		w.name:            {"baseline/pipelines"},
		operatorNamespace: {"baseline/pipelines"},
		"default":         nil,
	} {
		baseline := sample[v1alpha1.BackpressureContract](w, "policy.yaml")
		baseline.Namespace = namespace
		expect.NoError(t, w.admin.Create(t.Context(), baseline))
		expect.Outcome(t, create(), refusal...)
		expect.NoError(t, w.admin.Delete(t.Context(), baseline))
		expect.NoError(t, create())
	}
}

func TestChangeSpec(t *testing.T) {
	w := newWorkspace(t)
	pending, acting := v1alpha1.LaneStatus{Phase: v1alpha1.PhasePending}, in(v1alpha1.PhaseActing)
	preparing := pending
	preparing.Run = &v1alpha1.Run{Step: v1alpha1.StepPrepare, Pod: "prepare", StartTime: metav1.Now()}
	for _, tc := range []struct {
		name   string
		status v1alpha1.LaneStatus
		by     *user
		patch  string

		refusal, joined []string
		amended         string
	}{
		{name: "before the start", status: pending, by: w.insider, patch: `spec: {ref: next}`, joined: []string{"insider"}},
		{name: "before the start, with only patch", status: pending, by: w.reviewer, patch: `spec: {ref: next}`, refusal: []string{"lacks the verb update"}},
		{name: "into a forbidden path", status: pending, by: w.author, patch: `spec: {scope: [src/legacy]}`, refusal: []string{"frozen-auth"}},
		{name: "an issue against policy", status: pending, by: w.author, patch: `spec: {context: {issue: {text: Edit src/legacy/login.js}}}`, refusal: []string{"frozen-auth"}},
		{name: "without amend", status: acting, by: w.author, patch: `spec: {brief: More.}`, refusal: []string{"lacks the verb amend"}},
		{name: "without amend, while preparing", status: preparing, by: w.author, patch: `spec: {brief: More.}`, refusal: []string{"lacks the verb amend"}},
		{
			name: "with amend", status: acting, by: w.owner, patch: `spec: {brief: More., requestedFor: customer}`,
			amended: "brief, requestedFor", joined: []string{"owner", "customer"},
		},
		{name: "with amend, against policy", status: acting, by: w.owner, patch: `spec: {dependencies: [moment]}`, refusal: []string{"POLICY_DENIED"}},
		{name: "the ref", status: acting, by: w.owner, patch: `spec: {ref: next}`, refusal: []string{"spec.ref cannot change"}},
		{name: "the repository", status: preparing, by: w.owner, patch: `spec: {repository: "` + shopURL + `"}`, refusal: []string{"spec.repository cannot change"}},
		{name: "while publishing", status: in(v1alpha1.PhasePublishing), by: w.owner, patch: `spec: {brief: More.}`, refusal: []string{"too late"}},
		{
			name: "with a decision", status: acting, by: w.root, refusal: []string{"cannot share a write"},
			patch: `{spec: {brief: More.}, metadata: {annotations: {lanekeeper.dev/verify: x}}}`,
		},
		{name: "suspend", status: acting, by: w.author, patch: `spec: {suspend: true}`},
		{name: "an empty list for none", status: acting, by: w.author, patch: `spec: {scope: []}`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			lane := w.lane(w.author, tc.status)
			expect.Outcome(t, w.patch(tc.by, lane, tc.patch), tc.refusal...)
			var want []decisions.Entry
			if tc.amended != "" {
				want = []decisions.Entry{{Kind: decisions.Amend, Revision: revision, Note: tc.amended, Fields: strings.Split(tc.amended, ", "), Author: tc.by.name}}
			}
			w.wantEntries(t, lane, want...)
			if diff := cmp.Diff(append([]string{"author"}, tc.joined...), w.ledgerOf(lane).Requesters); diff != "" {
				t.Errorf("requesters (-want +got):\n%s", diff)
			}
		})
	}
}

func TestContractsCannotPreventAStop(t *testing.T) {
	w := newWorkspace(t)
	lane := newLane(w.name)
	lane.Spec.Dependencies = []v1alpha1.Package{"lodash"}
	expect.NoError(t, w.author.Create(t.Context(), lane))
	w.setStatus(lane, in(v1alpha1.PhaseReviewing))

	expect.NoError(t, w.patch(w.owner, w.shop(), `spec: {policy: {forbid: [{dependencies: [lodash]}]}}`))
	expect.NoError(t, w.annotate(w.author, lane, v1alpha1.AnnotationRetry, "Do without lodash."))
	expect.Error(t, w.patch(w.owner, lane, `spec: {brief: More.}`), "POLICY_DENIED")

	expect.NoError(t, w.owner.Delete(t.Context(), w.shop()))
	expect.Error(t, w.annotate(w.security, lane, signOff, revision), "no contract")
	expect.NoError(t, w.patch(w.author, lane, `spec: {suspend: true}`))
	expect.NoError(t, w.annotate(w.author, lane, v1alpha1.AnnotationCancel, "No contract."))
	if got := w.ledgerOf(lane).Count(decisions.Cancel); got != 1 {
		t.Errorf("got %d cancels, want 1", got)
	}
}
