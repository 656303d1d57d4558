package answer

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
)

const valid = `{"summary": "Split it.", "scenario": "structural", "risk": "High", "scope": ["src/cart/**"],
"acceptance": ["No cycle."], "evidence": ["layers", "signoff/architect"]}`

func parse(answer string) (*v1alpha1.Plan, error) {
	c := &v1alpha1.BackpressureContract{Spec: v1alpha1.ContractSpec{
		Checks:    []v1alpha1.Check{{Name: "layers"}},
		Scenarios: []v1alpha1.Scenario{{Name: "structural", Reviewers: []v1alpha1.Name{"architect"}}},
		Policy:    v1alpha1.Policy{Forbid: []v1alpha1.ForbidRule{{Name: "frozen", Paths: []v1alpha1.Glob{"src/legacy/**"}}}},
	}}
	return ParsePlan(answer, v1alpha1.LaneSpec{Scope: []v1alpha1.Glob{"src/**"}}, contract.Terms{Contract: c, Applied: []*v1alpha1.BackpressureContract{c}})
}

func TestAPlanIsReadHoweverItIsWrapped(t *testing.T) {
	want := &v1alpha1.Plan{
		Summary: "Split it.", Scenario: "structural", Risk: v1alpha1.RiskHigh, Scope: []v1alpha1.Glob{"src/cart/**"},
		Acceptance: []string{"No cycle."}, Evidence: []string{"layers", "signoff/architect"},
	}
	inProse := "The code now:\n```js\nimport x\n```\nSo my plan is:\n```json\n" + valid + "\n```\nShall I go on?"
	for name, answer := range map[string]string{
		"bare":             valid,
		"in prose":         inProse,
		"CRLF":             strings.ReplaceAll(inProse, "\n", "\r\n"),
		"byte-order mark":  "\ufeff" + valid,
		"other case":       strings.Replace(valid, "High", "HIGH", 1),
		"before a snippet": "```\n" + valid + "\n```\nFor example:\n```sh\nnpm test\n```",
	} {
		got, err := parse(answer)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestAPlanIsValidated(t *testing.T) {
	for _, tc := range []struct{ old, new, want string }{
		{valid, "I will split it.", "no plan"},
		{valid, "", "summary is missing"},
		{`"risk"`, `"skip": ["layers"], "risk"`, `unknown field "skip"`},
		{`"structural"`, `"other"`, "scenario must be one of structural"},
		{`"High"`, `"none"`, "risk must be"},
		{`["No cycle."]`, `[]`, "acceptance must list"},
		{`"layers"`, `"fuzz"`, `evidence "fuzz"`},
		{`src/cart/**`, `src/legacy/**`, "POLICY_DENIED"},
		{`src/cart/**`, `docs/**`, "outside the lane's"},
		{`src/cart/**`, `src/[`, "scope"},
	} {
		if plan, err := parse(strings.Replace(valid, tc.old, tc.new, 1)); plan != nil || err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("with %s: got %v, want an error with %q", tc.new, err, tc.want)
		}
	}
}
