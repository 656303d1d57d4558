package gate

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const reasonBackingOff = "BackingOff"

// pauses are the waits after one and after two errors in a row.
var pauses = [maxErrors]time.Duration{1: 2 * time.Second, 2: 10 * time.Second}

// start reserves a run, unless something holds the lane. The pod follows in a
// later decision, once the reservation is stored.
func (d *decider) start(step v1alpha1.Step) bool {
	if d.held(step, d.books.Errors, d.terms.Agent) {
		return false
	}
	if step == v1alpha1.StepAgent {
		d.status.Attempts, d.books.AttemptOwed = d.books.EndedAttempts+1, false
	}
	d.status.Run = new(d.newRun(step))
	d.wait = d.runWait()
	return true
}

// held reports whether a step must wait, after so many errors in a row. It would have one pod for each agent.
func (d *decider) held(step v1alpha1.Step, errors int32, agents ...v1alpha1.Agent) bool {
	if d.unprepared(step) {
		d.start(v1alpha1.StepPrepare)
		return true
	}
	if d.suspends(step) {
		d.wait = wait{"Suspended", "spec.suspend to be unset", fmt.Sprintf("the lane is suspended before its %s step: unset spec.suspend", step)}
		return true
	}
	return d.awaitsForge(step) || errors > 0 && d.backsOff(step, errors) || d.paced(step, agents)
}

func (d *decider) backsOff(step v1alpha1.Step, errors int32) bool {
	for _, last := range slices.Backward(d.status.History) {
		if last.Outcome != v1alpha1.OutcomeError {
			if step == v1alpha1.StepReview && last.Step == step {
				continue // another member answered later
			}
			break
		}
		at := last.EndTime.Add(pauses[min(errors, maxErrors-1)])
		if !d.Now.Before(at) {
			break
		}
		d.wait = wait{reasonBackingOff, "another try after an error", fmt.Sprintf("trying again at %s: %s", at.UTC().Format(time.RFC3339), last.Message)}
		d.out.Recheck = at
		return true
	}
	return false
}

func (d *decider) newRun(step v1alpha1.Step) v1alpha1.Run {
	d.books.Sequence++
	d.books.RunTerms = d.terms.Digest()
	return v1alpha1.Run{
		Sequence:  d.books.Sequence,
		Step:      step,
		Attempt:   d.status.Attempts,
		Pod:       d.derivedName(fmt.Sprintf("%d-%s", d.books.Sequence, step)),
		StartTime: metav1.NewTime(d.Now),
	}
}

// suspends reports whether spec.suspend holds a step. A new lane still builds its
// bundle, for its author to read, and a cancelled one still takes back its status.
func (d *decider) suspends(step v1alpha1.Step) bool {
	return d.Lane.Spec.Suspend && !d.books.Retracting && (step != v1alpha1.StepPrepare || d.status.Phase != v1alpha1.PhasePending)
}

// reserve makes the new run the only one whose Evidence counts for some
// requirements. Policy is judged in every verification, so that no check runs on
// a tree that it denies.
func (d *decider) reserve(names []string) {
	for i, r := range d.status.Requirements {
		judgedAgain := r.Type == v1alpha1.EvidencePolicy && d.status.Run.Step == v1alpha1.StepVerify
		if judgedAgain || slices.Contains(names, r.Name) && r.State != v1alpha1.StateBypassed {
			d.status.Requirements[i].Sequence = d.status.Run.Sequence
		}
	}
	d.assess()
	d.wait = d.runWait()
}
