package laneview

import (
	"cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Mark is a state as a word and a shape, so that colour is never all that tells it.
type Mark struct {
	Label string
	// Shape names an icon, and the class that colours it.
	Shape string
}

var (
	passed   = Mark{"Passed", "passed"}
	flagged  = Mark{"Flagged", "warning"}
	reused   = Mark{"Reused", "reused"}
	failed   = Mark{"Failed", "failed"}
	errored  = Mark{"Error", "error"}
	stale    = Mark{"Stale", "stale"}
	bypassed = Mark{"Bypassed", "bypassed"}
	skipped  = Mark{"Skipped", "skipped"}
	running  = Mark{"Running", "running"}
	pending  = Mark{"Pending", "pending"}
	noResult = Mark{"No result", "none"}
)

var marks = map[v1alpha1.RequirementState]Mark{
	v1alpha1.StatePending: pending, v1alpha1.StateRunning: running, v1alpha1.StatePassed: passed, v1alpha1.StateFailed: failed,
	v1alpha1.StateError: errored, v1alpha1.StateStale: stale, v1alpha1.StateBypassed: bypassed, v1alpha1.StateSkipped: skipped,
}

func (m Mark) as(label string) Mark { return Mark{label, m.Shape} }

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

// markOfEvidence keeps a pass that found something for a person to see from looking like any other.
func markOfEvidence(state v1alpha1.RequirementState, e v1alpha1.EvidenceSpec) Mark {
	if state == v1alpha1.StatePassed && len(e.Moved) > 0 {
		return flagged
	}
	return markOf(state, e.Type)
}

// outcomeOf is how a run ended. One that completed is no pass: only Evidence says whether work is good.
func outcomeOf(run v1alpha1.Run) Mark {
	switch run.Outcome {
	case "":
		return running
	case v1alpha1.OutcomeCompleted:
		return Mark{"Completed", "done"}
	case v1alpha1.OutcomeInterrupted:
		return skipped.as("Interrupted")
	case v1alpha1.OutcomeDied:
		return errored.as("Died")
	default:
		return markOf(v1alpha1.RequirementState(run.Outcome), "")
	}
}
