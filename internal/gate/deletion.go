package gate

import (
	"fmt"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// ReasonDeleted is that of a lane that was Cancelled by its deletion.
const ReasonDeleted = "Deleted"

// publishGrace is how long a deleted lane waits to hear what came of its push.
const publishGrace = 2 * time.Minute

// windUp ends a lane that is being deleted, so that its record tells how it
// ended. It issues no Evidence, which a terminating namespace would refuse,
// and has no terms, since the contracts may be gone.
func (d *decider) windUp() {
	const deleted = "the lane was deleted"
	if d.status.Phase.Final() {
		d.interruptRuns(deleted)
		d.books.Reverifying, d.books.Retracting, d.status.WaitingFor = false, false, ""
		return
	}
	defer d.describe()
	if d.status.Phase == v1alpha1.PhasePublishing {
		if d.eachRun(d.concludeRun); d.status.Phase.Final() {
			return
		}
		if d.publishing() && d.Now.Before(d.Lane.DeletionTimestamp.Add(publishGrace)) {
			// The commit point has passed. A pod that was orphaned no longer wakes its lane.
			d.wait = wait{"Pushing", "the push", deleted + ", and its pod is still pushing"}
			d.out.Recheck = d.Now.Add(2 * time.Second)
			return
		}
	}
	message := deleted
	if d.status.Phase == v1alpha1.PhasePublishing && d.mode() == v1alpha1.ModeChange && d.status.Commit == "" {
		message += fmt.Sprintf(" while it was publishing: revision %s may have been pushed", d.status.Revision)
	}
	d.end(v1alpha1.PhaseCancelled, ReasonDeleted, message)
}
