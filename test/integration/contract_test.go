package integration

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// try sends a merge patch of the sample contract's spec, and stores nothing.
func (w *workspace) try(spec string) error {
	data, err := yaml.YAMLToJSON([]byte("spec: {" + spec + "}"))
	expect.NoError(w.t, err)
	return w.owner.Patch(w.t.Context(), w.shop(), client.RawPatch(types.MergePatchType, data), client.DryRunAll)
}

func TestContractAdmission(t *testing.T) {
	w := newWorkspace(t)
	for _, tc := range []struct {
		spec             string
		refusal, warning []string
	}{
		{spec: `reviewers: [{name: security}, {name: maintainer}]`},
		{spec: `reviewers: [{name: securty}]`, refusal: []string{"spec.reviewers[0].name", "maintainer, security"}},
		{spec: `policy: {forbid: [{paths: [ok, "src/[a"]}]}`, refusal: []string{"spec.policy.forbid[0].paths[1]"}},
		{spec: `checks: [{name: a, command: [x]}, {name: a, command: [x]}]`, refusal: []string{"spec.checks[1]", "Duplicate"}},
		{spec: `checks: null, agents: null`, refusal: []string{"spec.checks: Required"}},
		{spec: `repositories: null`, refusal: []string{"spec.checks", "holds only policy"}},
		{spec: `repositories: [{url: /srv/shop.git}]`, refusal: []string{"spec.repositories[0].url"}},
		{spec: `repositories: [{url: "http://git.example.com/shop"}]`, warning: []string{"spec.repositories[0].url", "encrypted"}},
		{spec: `policy: {require: [{testCoverageDelta: ">= 0"}]}`, warning: []string{"will block"}},
		{spec: `sandbox: {resources: {requests: {cpu: 2}, limits: {cpu: 500m}}}`, refusal: []string{"spec.sandbox.resources.requests.cpu"}},

		{spec: `agents: [{name: a, harness: Custom}]`, refusal: []string{"spec.agents[0].command", "needs a command"}},
		{spec: `agents: [{name: a, harness: Other, command: [x]}]`, refusal: []string{"spec.agents[0].harness"}},
		{spec: `checks: [{name: Lint, command: [x]}]`, refusal: []string{"spec.checks[0].name"}},
		{spec: `checks: [{name: a, command: []}]`, refusal: []string{"spec.checks[0].command"}},
		{spec: `checks: [{name: a, command: [x], timeout: 90s}]`},
		{spec: `checks: [{name: a, command: [x], timeout: 25h}]`, refusal: []string{"spec.checks[0].timeout", "from 1s to 24h"}},
		{spec: `budget: {timeout: 1d}`, refusal: []string{"spec.budget.timeout"}},
		{spec: `budget: {attempts: 0}`, refusal: []string{"spec.budget.attempts"}},
		{spec: `budget: {retries: 0}`},
	} {
		t.Run(tc.spec, func(t *testing.T) {
			expect.Outcome(t, w.try(tc.spec), tc.refusal...)
			w.owner.wantWarning(t, tc.warning...)
		})
	}
}

func TestOneContractPerRepository(t *testing.T) {
	w := newWorkspace(t)
	second := sample[v1alpha1.BackpressureContract](w, "contract.yaml")
	second.Name = "second"
	second.Spec.Repositories[0].URL = "git@git.example.com:Acme/Shop"
	expect.Error(t, w.owner.Create(t.Context(), second), "spec.repositories[0].url", "contract shop already lists")

	second.Spec.Repositories[0].URL = "git@git.example.com:acme/warehouse"
	expect.NoError(t, w.owner.Create(t.Context(), second))
	expect.Error(t, w.author.Create(t.Context(), newLane(w.name)), "name one in spec.repository")
	expect.NoError(t, w.author.Create(t.Context(), sample[v1alpha1.AgentLane](w, "lane.yaml")))
}

// The CLI has no API server, so ValidatePolicy repeats the schema's rules.
func TestValidatePolicyAgreesWithTheSchema(t *testing.T) {
	w := newWorkspace(t)
	agree := func(t *testing.T, written string, valid bool) {
		t.Helper()
		var p v1alpha1.Policy
		expect.NoError(t, yaml.UnmarshalStrict([]byte(written), &p))
		if errs := contract.ValidatePolicy(p, field.NewPath("policy")); (len(errs) == 0) != valid {
			t.Errorf("ValidatePolicy returned %v, want valid = %t", errs, valid)
		}
		err := w.try("policy: " + written)
		if (err == nil) != valid || err != nil && strings.Contains(err.Error(), "admission webhook") {
			t.Errorf("the API server returned %.300v, want valid = %t by the schema", err, valid)
		}
	}
	for written, valid := range map[string]bool{
		`{forbid: [{name: A_b.c-1, paths: [a]}]}`:                true,
		`{forbid: [{name: a b, paths: [a]}]}`:                    false,
		`{forbid: [{reason: Nothing.}]}`:                         false,
		`{forbid: [{paths: [], dependencies: [a]}]}`:             false,
		`{forbid: [{paths: [a], dependencies: []}]}`:             false,
		`{forbid: [{paths: [""]}]}`:                              false,
		`{forbid: [{dependencies: [""]}]}`:                       false,
		`{require: [{}]}`:                                        false,
		`{require: [{reviewer: Security}]}`:                      false,
		`{require: [{reviewer: a, onPaths: []}]}`:                false,
		`{require: [{reviewer: a, testCoverageDelta: ">= 0"}]}`:  false,
		`{require: [{onPaths: [a], testCoverageDelta: ">= 0"}]}`: false,
		`{require: [{testCoverageDelta: ">-0.5%"}]}`:             true,
		`{require: [{testCoverageDelta: "<= 0"}]}`:               false,
	} {
		t.Run(written, func(t *testing.T) { agree(t, written, valid) })
	}
	for _, tc := range []struct {
		format, unit string
		limit        int
	}{
		{`{forbid: [%s]}`, "{paths: [a]},", 2000},
		{`{require: [%s]}`, "{reviewer: a},", 200},
		{`{forbid: [{paths: [%s]}]}`, "a,", 256},
		{`{forbid: [{dependencies: [%s]}]}`, "a,", 1024},
		{`{require: [{reviewer: a, onPaths: [%s]}]}`, "a,", 256},
		{`{forbid: [{paths: [%s]}]}`, "é", 512},
		{`{forbid: [{dependencies: [%s]}]}`, "a", 256},
		{`{forbid: [{paths: [a], reason: %s}]}`, "é", 512},
		{`{forbid: [{paths: [a], name: %s}]}`, "a", 63},
		{`{require: [{reviewer: %s}]}`, "a", 40},
		{`{require: [{testCoverageDelta: ">%s0"}]}`, " ", 14},
	} {
		t.Run(fmt.Sprintf(tc.format, tc.unit), func(t *testing.T) {
			agree(t, fmt.Sprintf(tc.format, strings.Repeat(tc.unit, tc.limit)), true)
			agree(t, fmt.Sprintf(tc.format, strings.Repeat(tc.unit, tc.limit+1)), false)
		})
	}
}
