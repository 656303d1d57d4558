package gate

import (
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/scan"
)

const defaultExternalTimeout = time.Hour

// assessExternal judges a check that another system answers. Admission lets that
// system create only the name that is reserved here, so each request has one answer.
func (d *decider) assessExternal(name string) v1alpha1.Requirement {
	r := v1alpha1.Requirement{Name: name, Type: v1alpha1.EvidenceExternal, State: v1alpha1.StatePending}
	old := d.requirement(name)
	if old == nil || old.Type != r.Type || old.Since == nil || old.Sequence <= d.books.VerifyAfter {
		return r
	}
	r.Sequence, r.Since, r.Evidence = old.Sequence, old.Since, d.runEvidenceName(old.Sequence, name)
	e, answered := d.evidence[r.Evidence]
	if answered && e.Spec.Type == r.Type && e.Spec.Check == name && e.Spec.Revision == d.status.Revision {
		r.State = stateOf(e)
	} else {
		r.State = v1alpha1.StateRunning
	}
	return r
}

// awaitExternal asks for the external checks. They come last, so that no other
// system is asked to run code that has yet to pass policy and the scans.
func (d *decider) awaitExternal() {
	names := d.where(unverified, byOtherSystem)
	for _, name := range names {
		if r := d.requirement(name); r.Since == nil {
			d.books.Sequence++
			r.Sequence, r.Since = d.books.Sequence, new(metav1.NewTime(d.Now))
			d.emit(false, "ExternalCheckRequested", fmt.Sprintf("check %s on revision %s", name, d.status.Revision))
		}
	}
	d.assess()

	for _, name := range names {
		timeout := defaultExternalTimeout
		if check, _ := d.terms.Check(name); check.Timeout != nil {
			timeout = check.Timeout.Duration
		}
		deadline := d.requirement(name).Since.Add(timeout)
		if !d.Now.Before(deadline) {
			d.block(wait{"ExternalCheckOverdue", "the overdue external check " + name,
				fmt.Sprintf("no system has attested check %s on revision %s within %s: the lane goes on when one does", name, d.status.Revision, timeout)})
			return
		}
		if d.out.Recheck.IsZero() || deadline.Before(d.out.Recheck) {
			d.out.Recheck = deadline
		}
	}
	list := strings.Join(names, ", ")
	d.wait = wait{"AwaitingExternalCheck", "the external check " + list, fmt.Sprintf("revision %s waits for another system to attest %s", d.status.Revision, list)}
}

// summaryOf gives Evidence's summary for the agent or the status. Another system's is
// redacted by the rules in force, whichever held when it was stored.
func (d *decider) summaryOf(e *v1alpha1.Evidence) string {
	if e.Spec.Type != v1alpha1.EvidenceExternal {
		return e.Spec.Summary
	}
	return scan.RedactOnce(d.terms.Scan(), e.Spec.Summary)
}
