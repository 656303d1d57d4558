package gate

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// advance chooses the next step of a lane that has no pod under way.
func (d *decider) advance() {
	if w := d.obstructed(); w != nil {
		d.awaitRetry(*w)
		return
	}
	switch phase, verdict := d.status.Phase, d.verdict(); {
	case verdict != v1alpha1.CommitSuccess && d.owes(verdict):
		if phase != v1alpha1.PhaseActing { // which may hold unfinished work
			d.status.Phase = v1alpha1.PhaseVerifying
		}
		d.announce()

	case d.status.BaseCommit == "", d.books.RebaseOwed, phase == v1alpha1.PhasePending && d.bundleStale():
		// Nothing is about to be published, so decisions must be open and no review invited.
		if phase == v1alpha1.PhaseReviewing || phase == v1alpha1.PhasePublishing {
			d.status.Phase = v1alpha1.PhaseVerifying
		}
		d.start(v1alpha1.StepPrepare)

	case d.Lane.Spec.Probe:
		d.probe()

	case phase == v1alpha1.PhasePending && d.Lane.Spec.Suspend:
		d.wait = wait{"Suspended", "spec.suspend to be unset", "the lane is suspended, and its context is ready to read with kubectl lane context: unset spec.suspend"}

	case phase == v1alpha1.PhasePlanning, phase == v1alpha1.PhasePending && d.planRule() != nil:
		d.plan()

	case d.mode() != v1alpha1.ModeVerifyOnly && (phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseActing || d.books.AttemptOwed):
		d.act()

	case len(d.where(failed)) > 0:
		d.repair()

	case len(d.where(unverified)) > 0:
		d.status.Phase = v1alpha1.PhaseVerifying
		d.verify()

	case len(d.where(unmet, byCommittee)) > 0:
		d.convene()

	case len(d.where(unmet)) > 0:
		d.status.Phase = v1alpha1.PhaseReviewing
		passed := "passed its checks"
		if bypassed := d.where(waived); len(bypassed) > 0 {
			passed += ", but for the bypassed " + strings.Join(bypassed, ", ") + ","
		}
		d.awaitSignOff(passed)

	default:
		d.finish()
	}
}

func (d *decider) mode() v1alpha1.Mode { return d.Lane.Spec.EffectiveMode() }

// obstructed finds what a person must resolve before any pod starts.
func (d *decider) obstructed() *wait {
	if d.restored() {
		return &wait{"Restored", "a retry: the lane is a copy",
			"the lane is a copy, as from a backup, and may have run and published before: cancel it, or to run it from the start, " + d.howToRetry()}
	}
	o := d.books.Obstacle
	switch {
	case o != nil && o.Reason == reasonAsked:
		return &wait{o.Reason, "an answer: " + o.Message, "the agent asks: " + o.Message + "; amend the lane, or to answer, " + d.howToRetry()}
	case o != nil && o.Terms == d.terms.Digest() && o.Reason == "BaseRewritten":
		return &wait{o.Reason, "a rebase: " + o.Message, o.Message}
	case o != nil && o.Terms == d.terms.Digest():
		return &wait{o.Reason, "a retry: " + o.Message, o.Message + "; to try again, " + d.howToRetry() + " (a changed contract also resumes it)"}
	}
	d.books.Obstacle = nil
	return nil
}

// act gives the agent its next turn, if the budget allows.
func (d *decider) act() {
	if w := d.exhausted(); w != nil {
		d.awaitRetry(*w)
		return
	}
	d.status.Phase = v1alpha1.PhaseActing
	if f := d.books.Failure; f.Repeats > 0 && f.Diagnosis == "" {
		d.start(v1alpha1.StepDiagnose)
	} else {
		d.start(v1alpha1.StepAgent)
	}
}

// verify seeks the next answer that the revision lacks, from the cheapest source first.
func (d *decider) verify() {
	switch regressions := d.where(unverified, byBaselinePod); {
	case len(d.where(unverified, byVerifyPod)) > 0:
		if d.start(v1alpha1.StepVerify) {
			d.reserve(withNeeded(d.terms.Commands(), d.where(unverified, byVerifyPod)...))
		}
	case len(regressions) > 0:
		d.startBaseline(regressions[0])
	case len(d.where(unverified, func(r v1alpha1.Requirement) bool { return r.Type == v1alpha1.EvidenceCoverage })) > 0:
		d.measureBase()
	default:
		d.awaitExternal()
	}
}

func (d *decider) awaitSignOff(subject string) {
	roles := strings.ReplaceAll(strings.Join(d.where(unmet), ", "), signOffPrefix, "")
	d.wait = wait{reasonAwaitingSignOff, "sign-off by " + roles,
		fmt.Sprintf("revision %s %s and needs a sign-off by %s", d.status.Revision, subject, roles)}
}

// finish ends a lane whose every requirement is met.
func (d *decider) finish() {
	if d.upToDate() {
		d.end(v1alpha1.PhaseSucceeded, "Unchanged", "the agent found nothing to change, so there is no branch")
		return
	}
	switch d.mode() {
	case v1alpha1.ModeReadOnly:
		d.end(v1alpha1.PhaseSucceeded, "Reported", "the agent changed nothing, and its report is ready")
	case v1alpha1.ModeScratch:
		d.end(v1alpha1.PhaseSucceeded, "NotPublished", fmt.Sprintf("revision %s passed policy; a scratch lane runs no checks and is never published", d.status.Revision))
	case v1alpha1.ModeVerifyOnly:
		if d.verdict() == "" {
			d.endVerified()
		} else {
			d.commit(d.announce)
		}
	case v1alpha1.ModeChange:
		if d.commit(func() bool { return d.start(v1alpha1.StepPublish) }); d.busy() {
			d.status.CommitStatus = nil
		}
	}
}

// commit starts the run that tells the world. Publishing shuts out decisions, so it begins
// only with that run, and suspending a lane whose pod cannot start opens it to them again.
func (d *decider) commit(start func() bool) {
	if d.status.Phase != v1alpha1.PhasePublishing || d.Lane.Spec.Suspend {
		d.status.Phase = v1alpha1.PhaseReviewing
	}
	if start() {
		d.status.Phase = v1alpha1.PhasePublishing
	}
}

func (d *decider) endVerified() {
	d.end(v1alpha1.PhaseSucceeded, "Verified", fmt.Sprintf("revision %s of %s met every requirement%s", d.status.Revision, d.Lane.Spec.Head, d.caveat()))
}
