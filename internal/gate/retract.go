package gate

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// pushUnconfirmed reports whether a publish pod gave no answer, and so may have left a commit with a success.
func (d *decider) pushUnconfirmed() bool {
	if d.mode() != v1alpha1.ModeChange || d.status.Commit != "" {
		return false
	}
	for _, run := range slices.Backward(d.status.History) {
		switch {
		case run.Step == v1alpha1.StepStatus && run.Outcome == v1alpha1.OutcomeCompleted:
			return d.books.Verdict != ""
		case run.Step == v1alpha1.StepPublish && (run.PodUID != "" || run.Outcome == v1alpha1.OutcomeError):
			return true
		}
	}
	return d.books.Verdict != ""
}

func (d *decider) readyToPublish() bool {
	return len(d.where(unmet)) == 0 && !d.books.AttemptOwed && !d.books.RebaseOwed
}

func (d *decider) statusTask() *protocol.StatusTask {
	task := &protocol.StatusTask{Repository: d.terms.ToWrite(), Commit: d.judged(), Verdict: d.spell(d.books.Verdict)}
	if task.Commit == "" {
		task.Pushed = &protocol.Pushed{Branch: d.branch(), Revision: d.status.Revision, After: cmp.Or(d.continues(), d.status.BaseCommit)}
	}
	return task
}

// beginRetracting is for a lane that was just cancelled, or cancelled again.
func (d *decider) beginRetracting() {
	// Without its contract, the lane cannot tell that it has no forge.
	mayHaveForge := d.terms.Contract == nil || d.terms.Repository.Forge != nil
	if d.books.Verdict == "" && mayHaveForge && d.pushUnconfirmed() {
		d.books.Verdict = v1alpha1.CommitSuccess
	}
	if d.books.Verdict != "" {
		d.books.Retracting, d.books.Obstacle, d.books.Errors = true, nil, 0
	}
}

// retract fails the commit of a cancelled lane that has set a status, or may have:
// a pod can set a success and die before it says so. The lane is Cancelled meanwhile.
// If it must give up, as hindrance can say, its message tells of that.
func (d *decider) retract(hindrance string) {
	why := d.wait
	if c := meta.FindStatusCondition(d.status.Conditions, v1alpha1.ConditionSucceeded); why.reason == "" && c != nil {
		why = wait{reason: c.Reason, message: c.Message}
	}
	d.eachRun(d.concludeRun)
	switch o := d.books.Obstacle; {
	case d.books.Verdict == "":
		hindrance = ""
	case o != nil:
		hindrance = o.Message
	case hindrance == "" && d.terms.Repository.Forge == nil:
		hindrance = "the contract no longer names a forge"
	}
	if hindrance == "" && d.busy() {
		d.followRuns()
	}
	switch {
	case hindrance != "":
		d.interruptRuns(hindrance)
		left := fmt.Sprintf("the commit status of revision %s could not be taken back: %s", d.status.Revision, hindrance)
		d.emit(true, "StatusNotRetracted", left)
		why.message += "; " + left
		d.books.Retracting, d.wait.short = false, ""
	case d.busy():
	case d.owes(d.verdict()):
		d.announce()
	default:
		d.books.Retracting, d.wait.short = false, ""
	}
	d.wait.reason, d.wait.message = why.reason, why.message
}

// hindranceOf lets a lane take its status back under any contract that is in force, even one that could prove nothing.
func (d *decider) hindranceOf(unbound *wait) string {
	if d.terms.Contract == nil {
		return unbound.message
	}
	return ""
}
