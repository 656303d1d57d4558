package contract

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func TestOnlyTheClustersRulesAreShared(t *testing.T) {
	var terms Terms
	for _, namespace := range []string{"operator", "team"} {
		terms.Contract = &v1alpha1.BackpressureContract{}
		terms.Contract.Namespace = namespace
		terms.Contract.Spec.Policy = v1alpha1.Policy{
			Forbid:  []v1alpha1.ForbidRule{{Paths: []v1alpha1.Glob{"a"}}},
			Require: []v1alpha1.RequireRule{{Reviewer: "b"}},
		}
		terms.Applied = append(terms.Applied, terms.Contract)
	}
	want := terms.Rules()
	want.Forbid[0].Shared, want.Require[0].Shared = true, true
	if diff := cmp.Diff(want, terms.MarkedRules()); diff != "" {
		t.Error(diff)
	}
}
