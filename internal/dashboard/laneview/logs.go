package laneview

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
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
			groups[0].Entries = append(groups[0].Entries, LogEntry{Mark: OutcomeOf(run), Title: LogTitle(run), Run: run.Sequence})
		}
	}
	evidence = newestFirst(evidence)
	for _, revision := range slices.Backward(revisionsOf(lane, evidence)) {
		group := LogGroup{Title: revision.Origin + " · " + Short(revision.ID)}
		for _, e := range evidence {
			if e.Spec.Revision == revision.ID {
				group.Entries = append(group.Entries, LogEntry{Mark: ResultOf(e.Spec), Title: e.Spec.Check, Evidence: e.Name})
			}
		}
		groups = append(groups, group)
	}
	return slices.DeleteFunc(groups, func(g LogGroup) bool { return len(g.Entries) == 0 })
}

// LogTitle tells a run from the lane's others.
func LogTitle(run v1alpha1.Run) string {
	if run.Attempt == 0 {
		return TitleOf(run)
	}
	return fmt.Sprintf("%s, attempt %d", TitleOf(run), run.Attempt)
}

// Counts says what Evidence is worth to the lane now, unless it simply counts.
func Counts(status v1alpha1.LaneStatus, e v1alpha1.Evidence) string {
	if e.Spec.Revision != status.Revision {
		return "This is about revision " + Short(e.Spec.Revision) + ", not the current one."
	}
	switch r, required := find(status.Requirements, func(r v1alpha1.Requirement) bool { return r.Name == e.Spec.Check }); {
	case required && r.Evidence != e.Name:
		return "The requirement does not rest on this now: its state is " + string(r.State) + "."
	case r.State == v1alpha1.StateStale:
		return "This is stale, and no longer counts: something that it depended on has changed, or someone asked for verification."
	}
	return ""
}

// TailSize is as much of a log as a page shows.
const TailSize = 256 << 10

// Tail is a writer that keeps the end of a log, where a failure is told.
type Tail struct {
	kept  []byte
	total int
}

func (t *Tail) Write(p []byte) (int, error) {
	t.total += len(p)
	t.kept = append(t.kept, p[max(0, len(p)-TailSize):]...)
	t.kept = t.kept[max(0, len(t.kept)-TailSize):]
	return len(p), nil
}

// Cut reports whether the start is left out.
func (t *Tail) Cut() bool { return t.total > TailSize }

// String starts at a whole line, if one is near.
func (t *Tail) String() string {
	if !t.Cut() {
		return string(t.kept)
	}
	return strings.ToValidUTF8(string(t.kept[bytes.IndexByte(t.kept[:1024], '\n')+1:]), "")
}
