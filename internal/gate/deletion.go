package gate

import (
	"cmp"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// ReasonDeleted is that of a lane that was Cancelled by its deletion.
const ReasonDeleted = "Deleted"

// publishGrace is how long a deleted lane waits to hear what came of its push.
const publishGrace = 2 * time.Minute

// retractGrace is how long it may take to take back its commit status. It ends well before a deleted lane is let go unsealed.
const retractGrace = 5 * time.Minute

// lastWords is how long a pod that was told to stop may still reach the forge.
const lastWords = 10 * time.Second

const deleted = "the lane was deleted"

// windUp ends a lane that is being deleted, so that its record tells how it
// ended. It issues no Evidence, which a terminating namespace would refuse,
// and needs no terms, since the contracts may be gone.
func (d *decider) windUp() {
	if d.status.Phase.Final() && !d.books.Retracting {
		d.interruptRuns(deleted)
		d.books.Reverifying, d.status.WaitingFor = false, ""
		return
	}
	defer d.describe()
	cancelled := !d.status.Phase.Final() && d.cancelDeleted()
	if !d.books.Retracting && (!cancelled || d.books.Verdict == "" && !d.pushUnconfirmed()) {
		return
	}
	hindrance := d.hindranceOf(d.bind())
	if !d.Now.Before(d.Lane.DeletionTimestamp.Add(retractGrace)) {
		hindrance = fmt.Sprintf("the forge could not be told within %s of the deletion", retractGrace)
	}
	if cancelled {
		d.beginRetracting()
	}
	if !d.books.Retracting {
		return
	}
	// A pod that was orphaned no longer wakes its lane.
	if d.retract(hindrance); d.books.Retracting {
		d.out.Recheck = d.Now.Add(2 * time.Second)
	}
}

// cancelDeleted reports whether it cancelled the lane. One that is past its commit point may yet succeed.
func (d *decider) cancelDeleted() bool {
	if d.status.Phase == v1alpha1.PhasePublishing {
		if d.eachRun(d.concludeRun); d.status.Phase.Final() {
			return false
		}
		if d.publishing() && d.Now.Before(d.Lane.DeletionTimestamp.Add(publishGrace)) {
			d.wait = wait{"Pushing", "the push", deleted + ", and its pod is still pushing"}
			d.out.Recheck = d.Now.Add(2 * time.Second)
			return false
		}
		if d.busy() {
			// The pod may have been created with no time to record that.
			d.status.Run.PodUID = cmp.Or(d.status.Run.PodUID, d.Pods[d.status.Run.Pod].UID)
			d.books.NotBefore = new(metav1.NewTime(d.Now.Add(lastWords)))
		}
	}
	message := deleted
	if d.status.Phase == v1alpha1.PhasePublishing && d.mode() == v1alpha1.ModeChange && d.status.Commit == "" {
		message += fmt.Sprintf(" while it was publishing: revision %s may have been pushed", d.status.Revision)
	}
	d.end(v1alpha1.PhaseCancelled, ReasonDeleted, message)
	return true
}
