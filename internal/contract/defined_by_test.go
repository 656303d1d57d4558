package contract

import (
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func TestAPartIsNoPathRule(t *testing.T) {
	entries := []v1alpha1.Glob{"C#/run", "package.json#scripts"}
	c := &v1alpha1.BackpressureContract{Spec: v1alpha1.ContractSpec{
		Checks:    []v1alpha1.Check{{Name: "test", Command: v1alpha1.Command{"x"}, Inputs: []v1alpha1.Glob{"src"}, DefinedBy: entries}},
		Committee: &v1alpha1.Committee{Members: []v1alpha1.Member{{Name: "m", DefinedBy: entries}}},
	}}
	terms := Terms{Contract: c, Applied: []*v1alpha1.BackpressureContract{c}}
	rules := terms.Rules().Require
	if !slices.Equal(rules[0].OnPaths, []string{"C#/run"}) || !slices.Contains(rules[1].OnPaths, "package.json") {
		t.Errorf("got the rules %+v", rules)
	}
	if got := terms.Selection(v1alpha1.LaneSpec{}).Checks[0]; !slices.Equal(got.Files, []string{"C#/run"}) || !slices.Equal(got.Parts, []string{"package.json#scripts"}) {
		t.Errorf("got the files %v and the parts %v", got.Files, got.Parts)
	}
	if got := terms.Commands()[0].Inputs; !slices.Contains(got, "package.json") {
		t.Errorf("got the inputs %v", got)
	}
	c.Spec.Checks[0].DefinedBy = []v1alpha1.Glob{"package.json#"}
	if len(ValidatePatterns(c.Spec)) != 1 || len(validateChecks(c.Spec, specPath)) != 1 {
		t.Error("an entry without keys is admitted")
	}
}
