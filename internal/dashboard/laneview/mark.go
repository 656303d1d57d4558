package laneview

import (
	"cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Mark is a state as a word and a shape, so that colour is never all that tells it.
type Mark struct {
	Label string
	// Shape names an icon.
	Shape string
	Tone  Tone
}

var (
	passed   = Mark{"Passed", "passed", Good}
	reused   = Mark{"Reused", "reused", Good}
	failed   = Mark{"Failed", "failed", Bad}
	errored  = Mark{"Error", "error", Warn}
	stale    = Mark{"Stale", "stale", Warn}
	bypassed = Mark{"Bypassed", "bypassed", Warn}
	skipped  = Mark{"Skipped", "skipped", Neutral}
	running  = Mark{"Running", "running", Busy}
	pending  = Mark{"Pending", "pending", Neutral}
	notRun   = Mark{"Not run", "none", Neutral}
)

var marks = map[v1alpha1.RequirementState]Mark{
	v1alpha1.StatePending: pending, v1alpha1.StateRunning: running, v1alpha1.StatePassed: passed, v1alpha1.StateFailed: failed,
	v1alpha1.StateError: errored, v1alpha1.StateStale: stale, v1alpha1.StateBypassed: bypassed, v1alpha1.StateSkipped: skipped,
}

func (m Mark) as(label string) Mark { return Mark{label, m.Shape, m.Tone} }

// markOf shows a state that a newer operator has added by its name, and never as a pass.
func markOf(state v1alpha1.RequirementState, kind v1alpha1.EvidenceType) Mark {
	switch mark := cmp.Or(marks[state], pending.as(string(state))); {
	case kind == v1alpha1.EvidenceSignOff && mark == passed:
		return mark.as("Signed off")
	case kind == v1alpha1.EvidenceSignOff && mark == failed:
		return mark.as("Rejected")
	default:
		return mark
	}
}

// ResultOf is the verdict that Evidence records, whether or not it still counts.
func ResultOf(e v1alpha1.EvidenceSpec) Mark {
	return cellOf(v1alpha1.RequirementState(e.Result), e).Mark
}

// OutcomeOf is how a run ended. One that completed is no pass: only Evidence says whether work is good.
func OutcomeOf(run v1alpha1.Run) Mark {
	switch run.Outcome {
	case "":
		return running
	case v1alpha1.OutcomeCompleted:
		return Mark{"Completed", "done", Neutral}
	case v1alpha1.OutcomeInterrupted:
		return skipped.as("Interrupted")
	default:
		return markOf(v1alpha1.RequirementState(run.Outcome), "")
	}
}
