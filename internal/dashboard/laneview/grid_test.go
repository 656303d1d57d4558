package laneview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func drawn(grid Grid) []string {
	lines := []string{fmt.Sprint(grid.Earlier, " earlier")}
	for _, c := range grid.Columns {
		lines[0] += strings.TrimRight(" | "+c.Origin+" "+c.ID, " ")
	}
	for _, row := range grid.Rows {
		line := []string{row.Name}
		for _, c := range row.Cells {
			line = append(line, strings.Join(strings.Fields(c.Label+" "+c.Note+" "+c.Evidence), " "))
		}
		lines = append(lines, strings.Join(line, " | "))
	}
	return lines
}

func TestGrid(t *testing.T) {
	const pass, fail = v1alpha1.ResultPassed, v1alpha1.ResultFailed
	type (
		requirements = []v1alpha1.Requirement
		runs         = []v1alpha1.Run
	)
	reuse := func(e *v1alpha1.EvidenceSpec) { e.ReusedFrom = "earlier" }
	byAnn := func(e *v1alpha1.EvidenceSpec) {
		e.Type, e.Producer = v1alpha1.EvidenceSignOff, v1alpha1.Producer{User: "ann"}
	}
	skipLoad := func(e *v1alpha1.EvidenceSpec) {
		e.Choices = []v1alpha1.Choice{{Check: "load"}, {Check: "test", Applies: true}}
	}
	var many runs
	for i := range int32(7) {
		many = append(many, ran(i+1, v1alpha1.StepAgent, i+1, fmt.Sprint("r", i+1)))
	}
	for name, tc := range map[string]struct {
		status   v1alpha1.LaneStatus
		evidence []v1alpha1.Evidence
		want     []string
	}{
		"before a revision": {
			v1alpha1.LaneStatus{Requirements: requirements{{Name: "policy", State: "Pending"}}}, nil,
			[]string{"0 earlier | No revision yet", "policy | Pending"},
		},
		"a repair": {
			v1alpha1.LaneStatus{Revision: "b", History: runs{ran(1, "agent", 1, "a"), ran(2, "verify", 1, "a"), ran(5, "agent", 2, "b")}, Requirements: requirements{
				{Name: "policy", State: "Passed", Evidence: "policy6"},
				{Name: "lint", State: "Passed", Evidence: "lint6"},
				{Name: "load/fails-on-base", State: "Skipped"},
				{Name: "test", State: "Failed", Evidence: "test6"},
				{Name: "ci", State: "Running", Evidence: "to-come"},
				{Name: "signoff/x", Type: "SignOff", State: "Pending"},
			}},
			[]v1alpha1.Evidence{
				proof(2, "a", "policy", pass, skipLoad), proof(2, "a", "lint", pass), proof(2, "a", "test", fail), proof(3, "a", "test", "Bypassed"),
				proof(4, "a", "signoff/x", pass, byAnn), proof(6, "b", "policy", pass, skipLoad), proof(6, "b", "lint", pass, reuse), proof(6, "b", "test", fail, reuse),
			},
			[]string{
				"0 earlier | Attempt 1 a | Attempt 2 b",
				"policy | Passed policy2 | Passed policy6",
				"lint | Passed lint2 | Reused passed before lint6",
				"load/fails-on-base | Skipped policy2 | Skipped policy6",
				"test | Bypassed test3 | Failed reused test6",
				"ci | No result | Running",
				"signoff/x | Stale ann signoff/x4 | Pending",
			},
		},
		"the status counts, whatever Evidence says": {
			v1alpha1.LaneStatus{Revision: "a", Requirements: requirements{
				{Name: "lint", State: "Stale", Evidence: "lint1"}, {Name: "test", State: "Pending"}, {Name: "new", State: "Doubted"},
			}},
			[]v1alpha1.Evidence{proof(1, "a", "lint", pass, reuse), proof(1, "a", "test", pass)},
			[]string{"0 earlier | Revision a", "lint | Stale reused lint1", "test | Pending", "new | Doubted"},
		},
		"a plan, then a rebase, then the end": {
			v1alpha1.LaneStatus{Phase: "Cancelled", Revision: "b", Requirements: requirements{{Name: "policy", State: "Pending"}}, History: runs{
				ran(1, "prepare", 0, ""), ran(2, "plan", 0, "p"), ran(4, "agent", 1, "a"), ran(5, "agent", 2, "a"), ran(6, "prepare", 2, "b"),
			}},
			[]v1alpha1.Evidence{proof(2, "p", "plan/valid", pass), proof(3, "p", "signoff/x", pass, byAnn)},
			[]string{
				"0 earlier | Plan p | Attempt 1 a | Rebase b",
				"policy | No result | No result | No result",
				"plan/valid | Passed plan/valid2 | No result | No result",
				"signoff/x | Signed off ann signoff/x3 | No result | No result",
			},
		},
		"many revisions, and back to the first": {
			v1alpha1.LaneStatus{Revision: "r1", History: append(many, ran(8, "agent", 8, "r1"))}, nil,
			[]string{"2 earlier | Attempt 4 r4 | Attempt 5 r5 | Attempt 6 r6 | Attempt 7 r7 | Attempt 8 r1"},
		},
	} {
		expect.Equal(t, name, drawn(GridOf(laneWith(tc.status), tc.evidence)), tc.want)
	}
}

func TestNoTwoStatesShareAWordOrAShape(t *testing.T) {
	labels, shapes := map[string]bool{reused.Label: true, noResult.Label: true}, map[string]bool{reused.Shape: true, noResult.Shape: true}
	for _, mark := range marks {
		labels[mark.Label], shapes[mark.Shape] = true, true
	}
	expect.Equal(t, "labels and shapes", []int{len(labels), len(shapes)}, []int{len(marks) + 2, len(marks) + 2})
}
