package gate

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
)

// awaitRetry blocks the lane on something that a retry can end.
func (d *decider) awaitRetry(w wait) {
	d.block(w)
	d.status.Retry = d.retryEffect()
}

// retryEffect does not count a retry after an obstacle that spent nothing, such as a
// wrong password. That retry renews nothing, so the budget still bounds the lane.
func (d *decider) retryEffect() v1alpha1.RetryEffect {
	switch o := d.books.Obstacle; {
	case d.restored(), o != nil && !o.Spent && o.Reason != reasonAsked:
		return v1alpha1.RetryResumes
	case d.ledger.Renewals() >= d.terms.Retries():
		return v1alpha1.RetryRefused
	}
	return v1alpha1.RetryRenews
}

func (d *decider) howToRetry() string {
	if d.retryEffect() == v1alpha1.RetryRefused {
		return "raise budget.retries and annotate the lane with " + v1alpha1.AnnotationRetry
	}
	return "annotate the lane with " + v1alpha1.AnnotationRetry
}

func (d *decider) applyRetry(e ledger.Entry) {
	d.books.Obstacle, d.books.Errors = nil, 0
	for i := range d.books.Seats {
		d.books.Seats[i].Errors = 0
	}
	if e.Resumes {
		return
	}
	d.books.Plans, d.books.Failure.Repeats = 0, 0
	if stalled := meta.FindStatusCondition(d.status.Conditions, v1alpha1.ConditionStalled); stalled != nil && stalled.Reason == "BrokenOnBase" {
		d.fixWhatIsBroken()
	}
	d.books.RenewedAtAttempts, d.books.RenewedAtUsage = d.books.EndedAttempts, d.status.Usage
	if phase := d.Lane.Status.Phase; phase == v1alpha1.PhaseReviewing || phase == v1alpha1.PhasePlanning && d.status.Run == nil {
		d.books.AttemptOwed = true // or the guidance would reach nobody
	}
}
