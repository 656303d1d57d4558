package gate

import (
	"cmp"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// checkoutStale reports whether the contract has changed what a checkout holds since the lane's was stored.
func (d *decider) checkoutStale() bool {
	return d.terms.Checkout().Definition != string(d.books.CheckoutDefinition)
}

// unprepared reports whether a step needs something that only another prepare run can store.
func (d *decider) unprepared(step v1alpha1.Step) bool {
	return step.RunsAnyAgent() && d.bundleStale() || !step.CallsHost() && d.checkoutStale()
}

// keepCheckout drops that of an earlier base, even if the new one has none.
func (d *decider) keepCheckout(report protocol.PrepareReport) {
	if c := report.Checkout; c != nil {
		d.books.Checkout, d.books.CheckoutDefinition = artifact(&c.Stored), v1alpha1.Digest(c.Definition)
		if c.Gap != "" {
			d.emit(true, "CheckoutIncomplete", c.Gap)
		}
	} else if !report.KeptBase {
		d.books.Checkout, d.books.CheckoutDefinition = nil, ""
	}
}

// newBranch returns the branch that the lane is to create, or "".
func (d *decider) newBranch() string {
	continued := d.terms.Repository.Forge != nil && strings.HasPrefix(d.Lane.Spec.Head, protocol.BranchPrefix(d.Lane.Namespace))
	if d.Lane.Spec.Probe || d.mode() != v1alpha1.ModeChange || continued {
		return ""
	}
	return d.branch()
}

// follows returns the ref that the lane's base was taken from, or "".
func (d *decider) follows() string {
	if len(d.books.After) > 0 {
		return ""
	}
	return cmp.Or(d.Lane.Spec.Ref, "HEAD")
}
