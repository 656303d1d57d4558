package audit

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestTheOutcomeSaysWhatMovedAndWhoAcceptedIt(t *testing.T) {
	const clause = `the test "adds" no longer holds (ChangedTests), signed off by `
	for want, signers := range map[string]map[string]v1alpha1.Producer{
		"ann (as maintainer)":                           {"maintainer": {User: "ann"}},
		"the agent codex, not a person (as maintainer)": {"maintainer": {Agent: "codex"}},
		"nobody": nil,
	} {
		in := published()
		in.Evidence[0].Spec.Moved = []v1alpha1.Moved{{Safeguard: "ChangedTests", Test: "adds", What: "no longer holds"}}
		status := &in.Lane.Status
		status.Requirements = append(status.Requirements, v1alpha1.Requirement{Name: "signoff/legal", State: v1alpha1.StateSkipped})
		for role, by := range signers {
			status.Requirements = append(status.Requirements, v1alpha1.Requirement{Name: "signoff/" + role, State: v1alpha1.StatePassed, Evidence: role})
			in.Evidence = append(in.Evidence, v1alpha1.Evidence{ObjectMeta: metav1.ObjectMeta{Name: role}, Spec: v1alpha1.EvidenceSpec{Producer: by}})
		}
		expect.Equal(t, "the outcome", Compose(in).Predicate.Outcome, Outcome{Result: passed, Caveats: []string{clause + want}})

		status.Revision = "a later one"
		expect.Equal(t, "the outcome of a revision that moved nothing", Compose(in).Predicate.Outcome, Outcome{Result: passed})
	}
}
