package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
)

// applyDecisions acts, once each, on the ledger's new entries.
func (d *decider) applyDecisions() {
	for i := int(d.books.Decisions); i < len(d.ledger.Entries); i++ {
		e := d.ledger.Entries[i]
		d.books.Decisions++
		switch e.Kind {
		case ledger.SignOff, ledger.Reject, ledger.Bypass:
			d.decisionEvidence(i)
			if e.Kind == ledger.Reject && d.status.Phase != v1alpha1.PhasePlanning && !slices.Contains(d.books.Objectors, e.Subject) {
				d.books.Objectors = appendBounded(d.books.Objectors, e.Subject, maxRoles)
			}
			continue
		case ledger.Cancel:
			d.books.Decisions = int32(len(d.ledger.Entries)) // nothing that follows can matter
			d.end(v1alpha1.PhaseCancelled, "Cancelled", told(e))
			return
		case ledger.Verify:
			d.books.VerifyAfter, d.books.Baselines = d.books.Sequence, nil
			if d.status.Phase == v1alpha1.PhaseSucceeded {
				d.books.Obstacle = nil // no retry can reach it any more
			}
		case ledger.Rebase:
			d.books.RebaseOwed = d.status.BaseCommit != ""
			if o := d.books.Obstacle; o != nil && !o.Spent && o.Reason != reasonAsked {
				d.books.Obstacle = nil // it may lie in the old base
			}
			if run := d.status.Run; d.books.RebaseOwed && run != nil && run.Step == v1alpha1.StepPrepare {
				d.interruptRuns("the ref may have moved since this rebase began")
			}
		case ledger.Amend:
			d.books.Obstacle = nil
			// Work that was done for another request must not be published under this one.
			if slices.ContainsFunc(strings.Split(e.Note, ", "), func(field string) bool { return slices.Contains(requestFields, field) }) {
				d.books.AttemptOwed = true
			}
		case ledger.Retry:
			d.applyRetry(e)
		}
		d.emit(false, deeds[e.Kind].event, told(e))
	}
}

const bypassReminder = "verify afterwards by annotating the lane with " + v1alpha1.AnnotationVerify

// requestFields are those of the spec that say what the agent is to do.
var requestFields = []string{"brief", "acceptance", "agent"}

var deeds = map[ledger.Kind]struct{ event, verb string }{
	ledger.SignOff: {"SignedOff", "signed off as"},
	ledger.Reject:  {"Rejected", "rejected the revision as"},
	ledger.Bypass:  {"Bypassed", "bypassed the check"},
	ledger.Verify:  {"VerificationRequested", "asked for verification"},
	ledger.Retry:   {"Retried", "asked for a retry"},
	ledger.Rebase:  {"RebaseRequested", "asked for a rebase"},
	ledger.Cancel:  {"Cancelled", "cancelled the lane"},
	ledger.Amend:   {"Amended", "amended the lane"},
}

// told puts a decision in a sentence.
func told(e ledger.Entry) string {
	sentence := strings.TrimSpace(fmt.Sprintf("%s %s %s", e.Author, deeds[e.Kind].verb, e.Subject))
	if e.Note != "" {
		sentence += ": " + e.Note
	}
	return sentence
}

// decisionEvidence returns the Evidence for a sign-off, rejection or bypass, and
// issues it if it is missing. The ledger is the source, so deleting the Evidence undoes nothing.
func (d *decider) decisionEvidence(index int) *v1alpha1.Evidence {
	e := d.ledger.Entries[index]
	spec := v1alpha1.EvidenceSpec{
		Revision: e.Revision,
		Check:    signOffPrefix + e.Subject,
		Type:     v1alpha1.EvidenceSignOff,
		Result:   v1alpha1.ResultPassed,
		Sequence: d.books.Sequence + 1,
		Producer: v1alpha1.Producer{User: e.Author},
		Summary:  told(e),
	}
	if e.Kind == ledger.Reject {
		spec.Result = v1alpha1.ResultFailed
	}
	if e.Kind == ledger.Bypass {
		spec.Check, spec.Type, spec.Result = e.Subject, v1alpha1.EvidenceCheck, v1alpha1.ResultBypassed
		spec.Summary += "; " + bypassReminder
	}
	evidence := d.record(d.evidenceName(fmt.Sprintf("d%d", index+1), spec.Check), spec)
	d.books.Sequence = max(d.books.Sequence, evidence.Spec.Sequence)
	return evidence
}

// newest finds the last decision on the current revision that has this subject
// and one of these kinds.
func (d *decider) newest(subject string, kinds ...ledger.Kind) (index int, found bool) {
	for i, e := range slices.Backward(d.ledger.Entries) {
		if slices.Contains(kinds, e.Kind) && e.Subject == subject && e.Revision == d.status.Revision {
			return i, true
		}
	}
	return 0, false
}

// voided says why a sign-off or bypass of the current revision no longer counts.
func (d *decider) voided(index int) string {
	e := d.ledger.Entries[index]
	if index < int(d.books.DecisionsBeforeRevision) {
		return "the lane has had another revision since"
	}
	for _, later := range d.ledger.Entries[index+1:] {
		if later.Kind == ledger.Amend || later.Kind == ledger.Verify && e.Kind == ledger.Bypass {
			return fmt.Sprintf("%s %s since", later.Author, deeds[later.Kind].verb)
		}
	}
	if err := d.ledger.Eligible(e, d.terms); err != nil {
		return err.Error()
	}
	return ""
}
