package laneview

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// LogGroup is a heading in the index of a lane's logs.
type LogGroup struct {
	Title   string
	Entries []LogEntry
}

// LogEntry leads to the log of a run, or else to Evidence.
type LogEntry struct {
	Mark
	Title    string
	Run      int32
	Evidence string
}

// HasLog reports whether a run has a stored log, or a journal of what it put out.
func HasLog(run v1alpha1.Run) bool {
	return run.Log != nil || run.Step.RunsAnyAgent() && (run.Outcome == "" || run.PodUID != "")
}

// LogIndex lists the runs that have a log, then all Evidence by revision, each newest first.
func LogIndex(lane *v1alpha1.AgentLane, evidence []v1alpha1.Evidence) []LogGroup {
	groups := []LogGroup{{Title: "Runs"}}
	for _, run := range slices.Backward(Runs(lane.Status)) {
		if HasLog(run) {
			groups[0].Entries = append(groups[0].Entries, RunEntry(run))
		}
	}
	evidence = laneclient.NewestFirst(evidence)
	for _, revision := range slices.Backward(revisionsOf(lane, evidence)) {
		group := LogGroup{Title: revision.Origin + " · " + view.Short(revision.ID)}
		for _, e := range evidence {
			if e.Spec.Revision == revision.ID {
				group.Entries = append(group.Entries, EvidenceEntry(e))
			}
		}
		groups = append(groups, group)
	}
	return slices.DeleteFunc(groups, func(g LogGroup) bool { return len(g.Entries) == 0 })
}

// RunEntry tells a run from the lane's others.
func RunEntry(run v1alpha1.Run) LogEntry {
	entry := LogEntry{Mark: outcomeOf(run), Title: titleOf(run), Run: run.Sequence}
	if run.Attempt > 0 {
		entry.Title += fmt.Sprintf(", attempt %d", run.Attempt)
	}
	return entry
}

// EvidenceEntry has the verdict that Evidence records, whether or not it still counts.
func EvidenceEntry(e v1alpha1.Evidence) LogEntry {
	return LogEntry{Mark: cellOf(v1alpha1.RequirementState(e.Spec.Result), e.Name, e.Spec).Mark, Title: e.Spec.Check, Evidence: e.Name}
}

// Route is where the entry is, below its lane's page.
func (e LogEntry) Route() string {
	if e.Evidence != "" {
		return "/evidence/" + e.Evidence
	}
	return fmt.Sprintf("/logs/%d", e.Run)
}

// Caveat says why Evidence does not count for the lane now. It is empty if it does.
func Caveat(status v1alpha1.LaneStatus, e v1alpha1.Evidence) string {
	if e.Spec.Revision != status.Revision {
		return "This is about revision " + view.Short(e.Spec.Revision) + ", not the current one."
	}
	switch r, required := find(status.Requirements, func(r v1alpha1.Requirement) bool { return r.Name == e.Spec.Check }); {
	case required && r.Evidence != e.Name:
		return "The requirement does not rest on this now: its state is " + string(r.State) + "."
	case r.State == v1alpha1.StateStale:
		return "This is stale, and no longer counts: something that it depended on has changed, or someone asked for verification."
	}
	return ""
}
