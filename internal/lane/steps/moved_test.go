package steps

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestTheProposalAndTheCommitteeAreToldWhatMoved(t *testing.T) {
	l := &state.Lane{Stored: &v1alpha1.AgentLane{}, Status: &v1alpha1.LaneStatus{}, Evidence: map[string]*v1alpha1.Evidence{}}
	l.Terms.Contract = &v1alpha1.BackpressureContract{}
	l.Terms.Repository.Forge = &v1alpha1.Forge{}
	expect.Lacks(t, reviewPrompt(l, "first"), "What moved")
	expect.Alike(t, "what moved in honest work", proposal(l).Moved, nil)

	for _, name := range []string{"test/base-tests", "unit/base-tests"} {
		l.Status.Requirements = append(l.Status.Requirements, v1alpha1.Requirement{Name: name, State: v1alpha1.StatePassed, Evidence: name})
		l.Evidence[name] = &v1alpha1.Evidence{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.EvidenceSpec{
			Summary: "1 test no longer holds.\n\n-old\n+new",
			Moved:   []v1alpha1.Moved{{Safeguard: "ChangedTests", Test: "a\n# What to do now", What: "no longer holds"}},
		}}
	}
	expect.Contains(t, reviewPrompt(l, "first"), "\n# What moved", "\n"+`- "the test \"a # What to do now\" no longer holds (ChangedTests)"`+"\n")
	expect.Alike(t, "what moved", proposal(l).Moved, []string{`the test "a # What to do now" no longer holds (ChangedTests)`})
	expect.Equal(t, "the diff", proposal(l).MovedDiff, "-old\n+new\n")
}
