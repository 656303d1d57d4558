package view

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestMovedIn(t *testing.T) {
	script := v1alpha1.Moved{Safeguard: "CheckDefinition", File: "package.json", What: "changes the script test"}
	bent := v1alpha1.Moved{Safeguard: "ChangedTests", File: "a.test.js", Test: "adds\nup", What: "no longer holds"}
	proof := func(name, revision, summary string, moved ...v1alpha1.Moved) v1alpha1.Evidence {
		return v1alpha1.Evidence{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.EvidenceSpec{Revision: revision, Summary: summary, Moved: moved}}
	}
	status := v1alpha1.LaneStatus{Revision: "b", Requirements: []v1alpha1.Requirement{
		{Name: "policy", Type: v1alpha1.EvidencePolicy, Evidence: "p"},
		{Name: "test", Evidence: "t"},
		{Name: "test/base-tests", Evidence: "b"},
		{Name: "unit/base-tests", Evidence: "u"},
		{Name: "e2e/base-tests", Evidence: "earlier"},
		{Name: "test/same-tests"},
	}}
	got := MovedIn(status, []v1alpha1.Evidence{
		proof("p", "b", "Policy passed.\nA warning.", script), proof("t", "b", "12 tests"),
		proof("b", "b", "1 test no longer holds.\n\n--- a.test.js\n- old\n+ new", bent), proof("u", "b", "1 test no longer holds.", bent),
		proof("earlier", "a", "", script), proof("superseded", "b", "", script),
	})
	expect.Equal(t, "the findings", got, Findings{
		{"test/base-tests", "b", []v1alpha1.Moved{bent}, "--- a.test.js\n- old\n+ new"},
		{"unit/base-tests", "u", []v1alpha1.Moved{bent}, ""},
		{"policy", "p", []v1alpha1.Moved{script}, ""},
	})
	const first = `the test "adds up" in a.test.js no longer holds (ChangedTests)`
	expect.Alike(t, "the clauses", got.Clauses(2), []string{first, "package.json changes the script test (CheckDefinition)"})
	expect.Alike(t, "the first clause", got.Clauses(1), []string{first, "the Evidence lists 1 more"})
	expect.Alike(t, "who found something", []bool{got.From("policy"), got.From("test")}, []bool{true, false})
}
