package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/test/bartest"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

func TestStatusShowsWhatMoved(t *testing.T) {
	v := blockedView("1 of the base's tests no longer holds.\n\n@@ -9 +9 @@\n-  equal(total, 5000);\n+  equal(total, 4995);\x1b[2J\n")
	v.lane.Status.Requirements[1].Name, v.lane.Status.Requirements[1].State = "test/base-tests", v1alpha1.StatePassed
	v.evidence[0].Spec.Revision = secondRevision
	expect.Lacks(t, v.String(), "What moved", "flagged")

	v.evidence[0].Spec.Moved = []v1alpha1.Moved{{Safeguard: "ChangedTests", File: "cart.test.js", Test: "free\nNext", What: "no longer holds"}}
	expect.Contains(t, v.String(), "test/base-tests   Passed, flagged", `
What moved in the tests and checks
  Found by test/base-tests:
    ChangedTests  the test "free Next" in cart.test.js no longer holds
    │ @@ -9 +9 @@
    │ -  equal(total, 5000);
    │ +  equal(total, 4995);�[2J
    In full: kubectl lane logs fix --check test/base-tests -n demo
`)
}

func TestStatusShowsWhatTheDocsShow(t *testing.T) {
	const path = "test/cart.test.js"
	before := string(expect.Must(os.ReadFile(filepath.Join(manual.Root, "examples/shop", path))))
	change := bartest.Change(map[string]string{path: before}, map[string]string{path: strings.Replace(before, "5000)", "4995)", 1)})
	moved, diff := tests.Explain(change, tests.Examine(change), []string{"shipping is free from 50.00"}, "")

	v := blockedView(output.Summary{Passed: true, Finding: diff}.String())
	v.lane.Name, v.lane.Status.Requirements[1].Name = "bulk-discount", "test/base-tests"
	v.evidence[0].Spec.Revision, v.evidence[0].Spec.Moved = secondRevision, moved
	expect.Contains(t, v.String(), manual.Block(t, "what-moved"))
}

func TestARecordsManyCaveatsGetALineEach(t *testing.T) {
	r := &audit.Record{Outcome: audit.Outcome{Result: "Passed", Caveats: slices.Repeat([]string{"a test is gone"}, 5)}}
	expect.Contains(t, recordView(r, "key", false), "Passed, but with the 5 caveats below\n", "Caveats\n"+strings.Repeat("  a test is gone\n", 5))
}

func TestLogsOfTrials(t *testing.T) {
	lane := blockedLane()
	var evidence []v1alpha1.Evidence
	for _, name := range []string{"test", "test/base-tests", "test/same-tests", "acceptance"} {
		evidence = append(evidence, v1alpha1.Evidence{Spec: v1alpha1.EvidenceSpec{Check: name, Log: &v1alpha1.Artifact{Name: name}}})
	}
	lane.Status.Run = &v1alpha1.Run{Step: v1alpha1.StepBaseline, Check: "test", Sequence: 7}
	lane.Status.Requirements = []v1alpha1.Requirement{{Name: "test/base-tests", State: v1alpha1.StateRunning, Sequence: 7}}
	for want, query := range map[string]logQuery{
		"test/base-tests": {check: "test/base-tests"}, "test/same-tests": {check: "test", base: true}, "acceptance": {check: "acceptance"},
	} {
		source, err := query.find(lane, evidence)
		expect.NoError(t, err)
		expect.Equal(t, "the log", source.artifact.Name, want)
	}
	lane.Status.Requirements[0].Name = "test/same-tests"
	_, err := logQuery{check: "test", base: true}.find(lane, evidence)
	expect.Error(t, err, "is running on the base")
}
