package gate

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
)

// Closed reports whether a lane has ended and nobody has asked anything of it since.
// Deciding about it needs nothing but the lane.
func Closed(lane *v1alpha1.AgentLane) bool {
	if lane.Status.Phase != v1alpha1.PhaseSucceeded && !lane.Status.StatusLeftBehind() {
		return lane.Status.Phase.Final() && !lane.Status.Bookkeeping.Retracting
	}
	l, err := ledger.Of(lane)
	books := lane.Status.Bookkeeping
	return err != nil || !books.Reverifying && (len(l.Entries) <= int(books.Decisions) || lane.DeletionTimestamp != nil)
}

// reverify runs the checks of a lane that has succeeded, such as one that was
// bypassed. It adds Evidence and sets the condition Verified and the commit status. The lane stays
// Succeeded whatever is found: what was published cannot be taken back.
func (d *decider) reverify(unbound *wait) {
	d.eachRun(d.concludeRun)
	before := d.books.Decisions
	d.applyDecisions()
	d.books.Reverifying = d.books.Reverifying || d.books.Decisions > before
	if unbound != nil {
		d.interruptRuns(unbound.message)
		d.wait = *unbound
	} else {
		d.continueReverifying()
	}

	d.status.Phase, d.books.ResumePhase, d.status.Retry = v1alpha1.PhaseSucceeded, "", ""
	if c := meta.FindStatusCondition(d.status.Conditions, v1alpha1.ConditionSucceeded); c != nil {
		d.wait.reason, d.wait.message = c.Reason, c.Message
	}
}

func (d *decider) continueReverifying() {
	if d.assess(); d.busy() {
		d.followRuns()
	}
	if d.busy() {
		return
	}
	switch w := d.obstructed(); {
	case w != nil:
		d.wait.short = strings.Replace(w.short, "a retry", "another verify", 1) // admission takes no retry now
	case d.owes(d.verdict()):
		d.announce()
	case len(d.where(failed)) == 0 && len(d.where(unverified)) > 0:
		d.verify()
	default:
		d.books.Reverifying = false
	}
}
