package laneview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// maxColumns is what fits a screen. Older Evidence is still among the logs.
const maxColumns = 5

// Grid sets requirements against revisions, the current one last.
type Grid struct {
	Columns []Revision
	// Earlier counts the revisions that are left out.
	Earlier int
	Rows    []Row
}

// Row is one requirement.
type Row struct {
	Name, Why string
	Cells     []Cell
}

// Cell is where one requirement stands, or stood, for one revision.
type Cell struct {
	Mark
	// Note adds a word or two, such as who signed.
	Note string
	// Evidence names the object that the cell rests on, if there is one.
	Evidence string
}

// GridOf takes the current revision's column from the status, and the others from their Evidence.
func GridOf(lane *v1alpha1.AgentLane, evidence []v1alpha1.Evidence) Grid {
	evidence = laneclient.NewestFirst(evidence)
	revisions := revisionsOf(lane, evidence)
	grid := Grid{Earlier: max(0, len(revisions)-maxColumns)}
	if grid.Columns = revisions[grid.Earlier:]; len(grid.Columns) == 0 {
		grid.Columns = []Revision{{Origin: "No revision yet", Current: true}}
	}

	for _, r := range lane.Status.Requirements {
		grid.Rows = append(grid.Rows, Row{Name: r.Name, Why: r.Why})
	}
	// A plan, a member of the committee or a check that the contract has dropped has Evidence and no requirement.
	for _, e := range slices.Backward(evidence) {
		shown := slices.ContainsFunc(grid.Columns, func(c Revision) bool { return c.ID == e.Spec.Revision })
		if shown && !slices.ContainsFunc(grid.Rows, func(r Row) bool { return r.Name == e.Spec.Check }) {
			grid.Rows = append(grid.Rows, Row{Name: e.Spec.Check, Why: "on record; not itself a requirement of the current revision"})
		}
	}

	for i := range grid.Rows {
		row := &grid.Rows[i]
		for _, column := range grid.Columns {
			if column.Current && i < len(lane.Status.Requirements) {
				row.Cells = append(row.Cells, currentCell(lane.Status, lane.Status.Requirements[i], evidence))
			} else {
				row.Cells = append(row.Cells, recordedCell(row.Name, column, evidence))
			}
		}
	}
	return grid
}

func currentCell(status v1alpha1.LaneStatus, r v1alpha1.Requirement, evidence []v1alpha1.Evidence) Cell {
	switch {
	case r.State == v1alpha1.StateSkipped:
		return Cell{Mark: skipped, Evidence: skippedBy(r.Name, status.Revision, evidence)}
	case r.State == v1alpha1.StatePending && status.Phase.Final() && !status.Afterward.UnderWay():
		return Cell{Mark: noResult}
	case r.State == v1alpha1.StateRunning: // an external check names Evidence that does not exist yet
		return Cell{Mark: running}
	}
	e, _ := laneclient.Named(r.Evidence, evidence)
	return cellOf(r.State, r.Evidence, e.Spec)
}

func recordedCell(check string, revision Revision, evidence []v1alpha1.Evidence) Cell {
	e, found := newest(check, revision.ID, evidence)
	if !found {
		if policy := skippedBy(check, revision.ID, evidence); policy != "" {
			return Cell{Mark: skipped, Evidence: policy}
		}
		return Cell{Mark: noResult}
	}
	state := v1alpha1.RequirementState(e.Spec.Result)
	if e.Spec.Type == v1alpha1.EvidenceSignOff && state == v1alpha1.StatePassed && !revision.Current && !revision.Plan {
		state = v1alpha1.StateStale // a new revision voids it
	}
	return cellOf(state, e.Name, e.Spec)
}

func cellOf(state v1alpha1.RequirementState, name string, e v1alpha1.EvidenceSpec) Cell {
	cell := Cell{Mark: markOfEvidence(state, e), Note: cmp.Or(e.Producer.User, string(e.Producer.Agent)), Evidence: name}
	switch {
	case e.ReusedFrom == "":
	case state == v1alpha1.StatePassed && cell.Mark != flagged:
		cell.Mark, cell.Note = reused, "passed before"
	default:
		cell.Note = "reused"
	}
	return cell
}

// skippedBy names the policy verdict that found a check not to apply.
func skippedBy(check, revision string, evidence []v1alpha1.Evidence) string {
	for _, trial := range []string{protocol.OnBaseSuffix, protocol.BaseTestsSuffix, protocol.SameTestsSuffix} {
		check = strings.TrimSuffix(check, trial)
	}
	policy, _ := newest(protocol.PolicyCheck, revision, evidence)
	if slices.ContainsFunc(policy.Spec.Choices, func(c v1alpha1.Choice) bool { return c.Check == check && !c.Applies }) {
		return policy.Name
	}
	return ""
}

// Failure is a requirement that the current revision has not met, with the reason.
type Failure struct {
	Cell
	Name, Summary string
}

// Failures lists what is wrong with the current revision.
func Failures(status v1alpha1.LaneStatus, evidence []v1alpha1.Evidence) (failures []Failure) {
	for _, r := range status.Requirements {
		if e, found := laneclient.Named(r.Evidence, evidence); found && (r.State == v1alpha1.StateFailed || r.State == v1alpha1.StateError) {
			failures = append(failures, Failure{currentCell(status, r, evidence), r.Name, e.Spec.Summary})
		}
	}
	return failures
}
