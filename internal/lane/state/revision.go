package state

import (
	"cmp"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Case is what the requirements are assessed by.
func (l *Lane) Case() requirements.Case {
	revision := requirements.Revision{
		ID: l.Status.Revision, Base: l.Status.BaseCommit, Plan: l.Status.Plan,
		IsPlan: l.Stage == Planning, PlanRefused: l.Stage == Planning && l.AttemptOwed,
		UpToDate: l.UpToDate(), Account: l.Account(), Published: l.Ended(v1alpha1.PhaseSucceeded),
		Reserved: l.Requirements(), Seats: l.Status.Committee, VerifyAfter: l.VerifyAfter,
		SamePatch: l.SamePatch, EarlierDecisions: l.EarlierDecisions, Objectors: l.Objectors, Baselines: l.Status.Baselines, HeldOut: l.HeldOut,
	}
	for _, run := range l.Status.UnderWay() {
		revision.UnderWay = append(revision.UnderWay, run.Sequence)
	}
	return requirements.Case{Lane: l.Stored, Terms: l.Terms, Revision: revision, Evidence: l.Evidence, Ledger: l.Ledger}
}

// Assess brings the requirements up to date, and issues the Evidence that they newly rest on.
func (l *Lane) Assess() {
	assessment := requirements.Assess(l.Case())
	for _, c := range assessment.Conclusions {
		l.Issue(c.Name, c.Spec)
	}
	if l.Status.Requirements = assessment.List; assessment.Policy != nil {
		l.Status.Warnings = slices.Clone(assessment.Policy.Warnings)
	}
}

// Requirements are those of the last assessment.
func (l *Lane) Requirements() requirements.List { return l.Status.Requirements }

// Reserve makes a run the only one whose Evidence counts for some requirements.
func (l *Lane) Reserve(sequence int32, names ...string) {
	for i, r := range l.Status.Requirements {
		if slices.Contains(names, r.Name) && !requirements.Bypassed(r) {
			l.Status.Requirements[i].Sequence = sequence
		}
	}
}

// Reopen takes back some requirements' states. A lane that is cancelled or has
// no contract is not assessed again, and must not show what no longer holds.
func (l *Lane) Reopen(test requirements.Test) {
	for i := range l.Status.Requirements {
		if r := &l.Status.Requirements[i]; test(*r) {
			r.State, r.Evidence, r.Since = v1alpha1.StatePending, "", nil
		}
	}
}

// Keep makes the tree that a run captured the lane's work.
func (l *Lane) Keep(run *v1alpha1.Run, c protocol.Captured) {
	if l.Status.Revision != digest.Revision(l.Status.BaseCommit, c.Tree) {
		l.Status.Tree, l.Status.Change, l.Status.Diff = c.Tree, &c.Change, &c.Diff
		run.BaseCommit, run.Diff = l.Status.BaseCommit, &c.Diff // for a reviewer to compare a later revision with
		l.Identify()
	}
}

// Identify derives the revision from the work.
func (l *Lane) Identify() {
	if l.Status.Tree == "" {
		l.SetRevision("")
	} else {
		l.SetRevision(digest.Revision(l.Status.BaseCommit, l.Status.Tree))
	}
}

// SetRevision voids all that was proven and decided about another.
func (l *Lane) SetRevision(revision string) {
	if revision != l.Status.Revision {
		l.Status.Revision, l.EarlierDecisions, l.SamePatch = revision, int32(len(l.Ledger.Entries)), nil
		l.Reopen(func(v1alpha1.Requirement) bool { return true })
	}
}

// Account is the digest of the agent's latest report and commit message. It is empty if there are none.
func (l *Lane) Account() v1alpha1.Digest {
	return cmp.Or(l.Status.Account, &v1alpha1.Artifact{}).Digest
}

// Empty reports whether the work was captured, and is the same as the base.
func (l *Lane) Empty() bool {
	return l.Status.Diff != nil && l.Status.Diff.Digest == digest.Of(nil)
}

// MayBeEmpty reports whether the lane accepts an agent that changes nothing.
func (l *Lane) MayBeEmpty() bool {
	return l.Spec.IfUnchanged == v1alpha1.IfUnchangedSucceed && (l.Mode() == v1alpha1.ModeChange || l.Mode() == v1alpha1.ModeScratch)
}

// UpToDate reports whether the lane is to end because there was nothing to change.
func (l *Lane) UpToDate() bool { return l.MayBeEmpty() && l.NothingToChange }
