package gate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// advance chooses the next step of a lane that has no pod under way.
func (d *decider) advance() {
	if w := d.obstructed(); w != nil {
		d.block(*w)
		return
	}
	switch phase := d.status.Phase; {
	case d.status.BaseCommit == "":
		d.start(v1alpha1.StepPrepare)

	case d.Lane.Spec.Probe:
		d.probe()

	case phase == v1alpha1.PhasePending, phase == v1alpha1.PhaseActing, d.books.AttemptOwed, len(d.where(failed)) > 0:
		if w := d.exhausted(); w != nil {
			d.block(*w)
			return
		}
		d.status.Phase = v1alpha1.PhaseActing
		d.start(v1alpha1.StepAgent)

	case len(d.where(unverified)) > 0:
		d.status.Phase = v1alpha1.PhaseVerifying
		d.start(v1alpha1.StepVerify)

	case len(d.where(unmet)) > 0:
		d.status.Phase = v1alpha1.PhaseReviewing
		d.awaitSignOff()

	default:
		// Publishing shuts out decisions, so it begins only with its run, and
		// suspending a lane whose pod cannot start opens it to them again.
		if phase != v1alpha1.PhasePublishing || d.Lane.Spec.Suspend {
			d.status.Phase = v1alpha1.PhaseReviewing
		}
		if d.start(v1alpha1.StepPublish) {
			d.status.Phase = v1alpha1.PhasePublishing
		}
	}
}

// obstructed finds what a person must resolve before any pod starts.
func (d *decider) obstructed() *wait {
	if d.restored() {
		return &wait{"Restored", "a retry: the lane is a copy",
			"the lane arrived with a ledger, as a copy or a backup does, and may have run before: to run it from the start, " + d.howToRetry()}
	}
	if o := d.books.Obstacle; o != nil && o.Terms == d.terms.Digest() {
		return &wait{o.Reason, "a retry: " + o.Message, o.Message + "; change the contract, or " + d.howToRetry()}
	}
	d.books.Obstacle = nil
	return nil
}

func (d *decider) awaitSignOff() {
	roles := strings.ReplaceAll(strings.Join(d.where(unmet), ", "), signOffPrefix, "")
	d.wait = wait{"AwaitingSignOff", "sign-off by " + roles,
		fmt.Sprintf("revision %s passed its checks and needs a sign-off by %s", d.status.Revision, roles)}
}

// pauses are the waits after one and after two errors in a row.
var pauses = [maxErrors]time.Duration{1: 2 * time.Second, 2: 10 * time.Second}

// start reserves a run, unless something holds the lane. The pod follows in a
// later decision, once the reservation is stored.
func (d *decider) start(step v1alpha1.Step) bool {
	if d.Lane.Spec.Suspend {
		d.wait = wait{"Suspended", "spec.suspend to be unset", fmt.Sprintf("the lane is suspended before its %s step: unset spec.suspend", step)}
		return false
	}
	if n := len(d.status.History); d.books.Errors > 0 && n > 0 && d.status.History[n-1].Outcome == v1alpha1.OutcomeError {
		last := d.status.History[n-1]
		if at := last.EndTime.Add(pauses[min(d.books.Errors, maxErrors-1)]); d.Now.Before(at) {
			d.wait = wait{"BackingOff", "another try after an error", fmt.Sprintf("trying again at %s: %s", at.UTC().Format(time.RFC3339), last.Message)}
			d.out.Recheck = at
			return false
		}
	}

	d.books.Sequence++
	d.books.RunTerms = d.terms.Digest()
	if step == v1alpha1.StepAgent {
		d.status.Attempts, d.books.AttemptOwed = d.books.EndedAttempts+1, false
	}
	d.status.Run = &v1alpha1.Run{
		Sequence:  d.books.Sequence,
		Step:      step,
		Attempt:   d.status.Attempts,
		Pod:       d.derivedName(fmt.Sprintf("%d-%s", d.books.Sequence, step)),
		StartTime: metav1.NewTime(d.Now),
	}
	if step == v1alpha1.StepVerify {
		d.reserveVerification()
	}
	d.wait = d.runWait()
	return true
}

// reserveVerification gives the run the checks that have not passed, and those
// whose output they may need. Policy is judged every time, so that no check runs
// on a tree that it denies.
func (d *decider) reserveVerification() {
	due := append(d.where(unverified), protocol.PolicyCheck)
	for _, check := range slices.Backward(d.checks()) {
		if slices.Contains(due, check.Name) {
			due = append(due, check.After...)
		}
	}
	for i, r := range d.status.Requirements {
		if slices.Contains(due, r.Name) && r.State != v1alpha1.StateBypassed {
			d.status.Requirements[i].Sequence = d.books.Sequence
		}
	}
	d.assess()
}
