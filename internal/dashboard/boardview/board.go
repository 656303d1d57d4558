// Package boardview lays lanes out as a board. It is pure.
package boardview

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// ColumnLimit is how many cards a column shows, unless the filter asks for all.
const ColumnLimit = 30

// Board is the lanes that pass a filter.
type Board struct {
	Filter Filter
	// Total counts all lanes, and Matching those that pass the filter.
	Total, Matching int
	Workspaces      []string
	// Phases count the lanes that pass the rest of the filter.
	Phases  []PhaseCount
	Columns []Column
}

// PhaseCount is one of the filter's choices.
type PhaseCount struct {
	Phase  v1alpha1.Phase
	Count  int
	Chosen bool
}

// Column holds the lanes of one or several phases.
type Column struct {
	Title  string
	Phases []v1alpha1.Phase
	Count  int
	Cards  []Card
	// All is the route that shows the whole column. It is empty if this does.
	All string
}

var columns = []Column{
	{Title: "Pending", Phases: []v1alpha1.Phase{v1alpha1.PhasePending}},
	{Title: "Acting", Phases: []v1alpha1.Phase{v1alpha1.PhaseActing, v1alpha1.PhasePlanning}},
	{Title: "Verifying", Phases: []v1alpha1.Phase{v1alpha1.PhaseVerifying}},
	{Title: "Reviewing", Phases: []v1alpha1.Phase{v1alpha1.PhaseReviewing, v1alpha1.PhasePublishing}},
	{Title: "Blocked", Phases: []v1alpha1.Phase{v1alpha1.PhaseBlocked}},
	{Title: "Ended", Phases: []v1alpha1.Phase{v1alpha1.PhaseSucceeded, v1alpha1.PhaseFailed, v1alpha1.PhaseCancelled}},
}

// Viewer is what depends on who looks.
type Viewer struct {
	// Details allows text that an author, an agent or a server wrote, on cards and in a search.
	Details bool
	// Roles gives those in which the viewer may sign off a lane now. Only a Review filter calls it.
	Roles func(*v1alpha1.AgentLane) []string
}

// Of makes the board. It does not change the lanes.
func Of(lanes []*v1alpha1.AgentLane, filter Filter, viewer Viewer) Board {
	board := Board{Filter: filter, Total: len(lanes)}
	matches := filter.matcher(viewer.Details)
	byPhase, roles := map[v1alpha1.Phase][]*v1alpha1.AgentLane{}, map[*v1alpha1.AgentLane][]string{}
	for _, lane := range lanes {
		board.Workspaces = append(board.Workspaces, lane.Namespace)
		if !matches(lane) {
			continue
		}
		if filter.Review {
			if roles[lane] = viewer.Roles(lane); len(roles[lane]) == 0 {
				continue
			}
		}
		byPhase[view.PhaseOf(lane)] = append(byPhase[view.PhaseOf(lane)], lane)
	}
	if filter.Workspace != "" {
		board.Workspaces = append(board.Workspaces, filter.Workspace)
	}
	slices.Sort(board.Workspaces)
	board.Workspaces = slices.Compact(board.Workspaces)
	for _, phase := range view.Phases {
		board.Phases = append(board.Phases, PhaseCount{phase, len(byPhase[phase]), slices.Contains(filter.Phases, phase)})
	}

	for _, column := range filter.columns() {
		var members []*v1alpha1.AgentLane
		for _, phase := range column.Phases {
			members = append(members, byPhase[phase]...)
		}
		slices.SortFunc(members, filter.order)
		column.Count = len(members)
		if !filter.All && len(members) > ColumnLimit {
			members, column.All = members[:ColumnLimit], filter.whole(column).Route()
		}
		for _, lane := range members {
			column.Cards = append(column.Cards, cardOf(lane, roles[lane], viewer.Details))
		}
		board.Matching += column.Count
		board.Columns = append(board.Columns, column)
	}
	return board
}

// order puts the newest lane first, but the oldest in a reviewer's queue.
func (f Filter) order(a, b *v1alpha1.AgentLane) int {
	byTime := timeOf(b).Compare(timeOf(a))
	if f.Review {
		byTime = -byTime
	}
	return cmp.Or(byTime, cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

// timeOf is when a lane ended, or else when it was created.
func timeOf(lane *v1alpha1.AgentLane) time.Time {
	if c := meta.FindStatusCondition(lane.Status.Conditions, v1alpha1.ConditionSucceeded); c != nil && lane.Status.Phase.Final() {
		return c.LastTransitionTime.Time
	}
	return lane.CreationTimestamp.Time
}
