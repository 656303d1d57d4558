package laneview

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// Timeline is what has happened to a lane, newest first.
type Timeline struct {
	Stages []Stage
	// Problem says why decisions are missing from it.
	Problem string
}

// Stage is an attempt and all that came of it, or what led up to the first.
type Stage struct {
	Attempt int32
	// Revision is the last that the stage made or judged.
	Revision string
	Events   []Event
}

// Event is a run or a person's decision.
type Event struct {
	Mark
	// ID tells the event from the lane's others.
	ID            string
	Title, Detail string
	// Decision is set if Detail is a person's own words.
	Decision bool
	// Revision is the lane's when the run ended, or when the decision was made.
	Revision string
	Time     time.Time
	// Took is empty for a decision, and for a run that is under way.
	Took string
	// Log is the sequence of a run that has a log.
	Log int32

	attempt int32
}

// TimelineOf merges a lane's runs with its ledger.
func TimelineOf(lane *v1alpha1.AgentLane, evidence []v1alpha1.Evidence) Timeline {
	var (
		timeline Timeline
		events   []Event
	)
	record, err := decisions.Of(lane)
	if err != nil {
		timeline.Problem = err.Error()
	}
	next := 0
	for _, run := range Runs(lane.Status) {
		for ; next < len(record.Entries) && precedes(record.Entries[next], run); next++ {
			events = append(events, DecisionEvent(record, next))
		}
		events = append(events, runEvent(run, evidence))
	}
	for ; next < len(record.Entries); next++ {
		events = append(events, DecisionEvent(record, next))
	}

	for _, e := range events {
		if len(timeline.Stages) == 0 || e.attempt > timeline.Stages[0].Attempt {
			timeline.Stages = slices.Insert(timeline.Stages, 0, Stage{Attempt: e.attempt})
		}
		stage := &timeline.Stages[0]
		stage.Revision, stage.Events = cmp.Or(e.Revision, stage.Revision), slices.Insert(stage.Events, 0, e)
	}
	return timeline
}

// precedes settles a tie by what leads to what, since a run's times are in whole seconds.
func precedes(d decisions.Entry, run v1alpha1.Run) bool {
	decided, started := d.Time.Truncate(time.Second), run.StartTime.Time
	return decided.Before(started) || decided.Equal(started) && d.Kind != decisions.Cancel
}

// Runs lists a lane's runs in the order that they began.
func Runs(status v1alpha1.LaneStatus) []v1alpha1.Run {
	runs := slices.Clone(status.History)
	for _, run := range status.UnderWay() {
		runs = append(runs, *run)
	}
	slices.SortFunc(runs, func(a, b v1alpha1.Run) int { return cmp.Compare(a.Sequence, b.Sequence) })
	return runs
}

var stepTitles = map[v1alpha1.Step]string{
	v1alpha1.StepPrepare: "Preparation", v1alpha1.StepPlan: "Planning", v1alpha1.StepAgent: "Agent", v1alpha1.StepVerify: "Verification",
	v1alpha1.StepBaseline: "Trial", v1alpha1.StepDiagnose: "Diagnosis", v1alpha1.StepPublish: "Publication",
	v1alpha1.StepStatus: "Commit status", v1alpha1.StepFollow: "Pull request", v1alpha1.StepMerge: "Merge", v1alpha1.StepProbe: "Probe",
}

func titleOf(run v1alpha1.Run) string {
	if run.Step == v1alpha1.StepReview {
		return "Review by " + string(run.Member)
	}
	if run.Step == v1alpha1.StepBaseline && run.Check != "" {
		return "Trial of " + string(run.Check)
	}
	return cmp.Or(stepTitles[run.Step], string(run.Step))
}

func runEvent(run v1alpha1.Run, evidence []v1alpha1.Evidence) Event {
	e := Event{Mark: outcomeOf(run), Title: titleOf(run), Detail: run.Message, Time: run.StartTime.Time, attempt: run.Attempt, Revision: run.Revision}
	e.ID = fmt.Sprintf("run-%d", run.Sequence)
	if run.EndTime != nil {
		e.Took = view.Span(run.EndTime.Sub(run.StartTime.Time))
	}
	if HasLog(run) {
		e.Log = run.Sequence
	}
	for _, judged := range evidence {
		if run.Outcome == v1alpha1.OutcomeCompleted && judged.Spec.Sequence == run.Sequence && judged.Spec.Producer.Pod == run.Pod && e.Mark != failed {
			if mark := markOfEvidence(v1alpha1.RequirementState(judged.Spec.Result), judged.Spec); e.Mark != flagged || mark != passed {
				e.Mark = mark
			}
		}
	}
	return e
}

var deeds = map[decisions.Kind]struct {
	mark Mark
	verb string
}{
	decisions.SignOff:  {passed.as("Signed off"), "signed off as"},
	decisions.Reject:   {failed.as("Rejected"), "rejected as"},
	decisions.Request:  {failed.as("Sent back"), "asked for changes"},
	decisions.Withdraw: {skipped.as("Withdrawn"), "no longer signs off as"},
	decisions.Bypass:   {bypassed, "bypassed"},
	decisions.Verify:   {request, "asked for verification"},
	decisions.Retry:    {request, "asked for a retry"},
	decisions.Rebase:   {request, "asked for a rebase"},
	decisions.Amend:    {request, "amended the lane"},
	decisions.Cancel:   {skipped.as("Cancelled"), "cancelled the lane"},
}

var request = Mark{"Decision", "person"}

// DecisionEvent puts an entry of the ledger in words.
func DecisionEvent(record decisions.Ledger, index int) Event {
	d := record.Entries[index]
	deed := deeds[d.Kind]
	title := d.Author + " " + cmp.Or(deed.verb, string(d.Kind))
	if d.Subject != "" {
		title += " " + d.Subject
	}
	if d.Forge != nil {
		title += ", on the pull request"
	}
	return Event{
		Mark: cmp.Or(deed.mark, request), ID: fmt.Sprintf("decision-%d", index+1),
		Title: title, Detail: d.Note, Decision: true, Revision: d.Revision, Time: d.Time,
	}
}
