package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// repair decides what follows a failure: another attempt, if one could help.
func (d *decider) repair() {
	names := d.where(failed)
	if d.mode() == v1alpha1.ModeVerifyOnly || d.mode() == v1alpha1.ModeReadOnly && names[0] == protocol.PolicyCheck {
		headline, _, _ := strings.Cut(d.summaryOf(d.evidence[d.requirement(names[0]).Evidence]), "\n")
		d.end(v1alpha1.PhaseFailed, "RequirementFailed", names[0]+" failed: "+headline)
		return
	}
	for _, check := range d.suspects() {
		base, known := d.baseline(check)
		if !known {
			d.status.Phase = v1alpha1.PhaseVerifying
			d.startBaseline(check.Name)
			return
		}
		if d.justAsBroken(check, base) {
			d.awaitRetry(wait{"BrokenOnBase", "a repair of the base: " + check.Name + " fails there too",
				fmt.Sprintf("check %s fails in the same way on the base commit, so the change is not the cause: repair the base and rebase, "+
					"or to have this lane repair it, list it in spec.fixes or %s", check.Name, d.howToRetry())})
			return
		}
	}

	d.countFailure(names)
	switch {
	case d.books.Failure.Repeats <= 1 || d.exhausted() != nil:
		d.act()
	case d.failedForNoChange():
		advice := "to guide the agent, " + d.howToRetry()
		if d.books.NothingToChange {
			advice = "if that is as it should be, set spec.ifUnchanged to Succeed, which takes the verb amend; or " + advice
		}
		d.awaitRetry(wait{"NothingChanged", "a retry: nothing changed", "nothing changed, even after a diagnosis: " + advice})
	default:
		d.awaitRetry(wait{"RepeatedFailure", "a retry: " + strings.Join(names, ", ") + " keeps failing",
			fmt.Sprintf("%s failed in the same way again, even after a diagnosis: to guide the agent, %s", strings.Join(names, ", "), d.howToRetry())})
	}
}

// suspects are the failed checks that may be broken on the base as well.
func (d *decider) suspects() []protocol.Check {
	return slices.DeleteFunc(d.terms.Commands(), func(check protocol.Check) bool {
		spec, _ := d.terms.Check(check.Name)
		meantToFail := len(spec.FailsOnBaseWith) > 0 || d.fixes(check.Name) || slices.Contains(d.books.Fixing, check.Name)
		r := d.requirement(check.Name)
		return meantToFail || r == nil || !failed(*r)
	})
}

// fixes reports whether it is the lane's job to repair a check that is broken on the base.
func (d *decider) fixes(check string) bool {
	return slices.Contains(d.Lane.Spec.Fixes, v1alpha1.Name(check))
}

func (d *decider) justAsBroken(check protocol.Check, base v1alpha1.Baseline) bool {
	return !base.Passed && base.Fingerprint != "" && base.Fingerprint == d.evidence[d.requirement(check.Name).Evidence].Spec.Fingerprint
}

// fixWhatIsBroken is a retry's answer to BrokenOnBase.
func (d *decider) fixWhatIsBroken() {
	for _, base := range d.books.Baselines {
		if !base.Passed && !slices.Contains(d.books.Fixing, base.Check) {
			d.books.Fixing = appendBounded(d.books.Fixing, base.Check, maxChecks)
		}
	}
}

// countFailure notes, once for each attempt, whether it got anywhere.
func (d *decider) countFailure(names []string) {
	before := d.books.Failure
	parts := slices.Clone(names)
	for _, name := range names {
		e := d.evidence[d.requirement(name).Evidence]
		parts = append(parts, cmp.Or(e.Spec.Fingerprint, e.Name))
	}
	now := v1alpha1.Failure{Attempt: d.books.EndedAttempts, Fingerprint: digest.Hex(32, parts...)}
	switch same := now.Fingerprint == before.Fingerprint; {
	case now.Attempt == before.Attempt && same:
		return
	case now.Attempt == before.Attempt:
		// A bypass or a new verification has uncovered another failure, which the agent has yet to hear of.
	case same || d.books.Unchanged:
		now.Repeats, now.Diagnosis = before.Repeats+1, before.Diagnosis
	}
	d.books.Failure = now
}

func (d *decider) concludeDiagnosis(report protocol.AgentReport) {
	const maxDiagnosis = 4096
	d.books.Failure.Diagnosis = text.Head(cmp.Or(strings.TrimSpace(text.Printable(report.Answer)), "The diagnosis gave no answer."), maxDiagnosis)
	d.closeRun(v1alpha1.OutcomeCompleted, report.Message)
	d.emit(false, "Diagnosed", d.books.Failure.Diagnosis)
}

// maxChecks is the bound on a contract's checks, and on the lists that follow them.
const maxChecks = 32

func last[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

// appendBounded drops the oldest items to stay within n.
func appendBounded[T any](list []T, item T, n int) []T { return last(append(list, item), n) }
