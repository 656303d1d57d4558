package steps

import (
	"cmp"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// FinalFailure returns the requirement whose failure no agent can repair, or "".
func FinalFailure(l *state.Lane) string {
	failed := l.Requirements().Where(requirements.Failed)
	if len(failed) > 0 && (l.Mode() == v1alpha1.ModeVerifyOnly || l.Mode() == v1alpha1.ModeReadOnly && failed[0] == protocol.PolicyCheck) {
		return failed[0]
	}
	return ""
}

// Repairable reports whether finished work has failed, and an agent could be asked to repair it.
func Repairable(l *state.Lane) bool {
	return l.Ending == nil && Proving(l) && l.Requirements().Any(requirements.Failed) && FinalFailure(l) == ""
}

func worthRepairing(l *state.Lane) bool {
	if !Repairable(l) {
		return false
	}
	check, _ := Suspect(l)
	return check == "" && l.Failure.Repeats <= 1 && Untold(l) == ""
}

// Suspect returns a failed check that is not known to be the change's fault. Either it
// fails in the same way on the base, and so is broken there, or it has yet to be tried there.
func Suspect(l *state.Lane) (check string, broken bool) {
	for _, check := range l.Terms.Commands() {
		spec, _ := l.Terms.Check(check.Name)
		r := l.Requirements().Named(check.Name)
		meantToFail := len(spec.FailsOnBaseWith) > 0 || spec.HeldOut != nil || fixes(l, check.Name) || slices.Contains(l.Fixing, check.Name)
		if meantToFail || !requirements.Failed(r) {
			continue
		}
		base, known := l.Case().Baseline(check, l.Status.Baselines)
		if !known || !base.Passed && base.Fingerprint != "" && base.Fingerprint == l.Evidence[r.Evidence].Spec.Fingerprint {
			return check.Name, known
		}
	}
	return "", false
}

// fixes reports whether it is the lane's job to repair a check that is broken on the base.
func fixes(l *state.Lane, check string) bool {
	return slices.Contains(l.Spec.Fixes, v1alpha1.Name(check))
}

// CountFailure notes, once for each attempt, whether it got anywhere.
func CountFailure(l *state.Lane) {
	names, before := l.Requirements().Where(requirements.Failed), l.Failure
	parts := slices.Clone(names)
	for _, name := range names {
		e := l.Evidence[l.Requirements().Named(name).Evidence]
		parts = append(parts, cmp.Or(e.Spec.Fingerprint, e.Name))
	}
	now := state.Failure{Attempt: l.EndedAttempts, Fingerprint: digest.Hex(32, parts...)}
	switch same := now.Fingerprint == before.Fingerprint; {
	case now.Attempt == before.Attempt && same:
		return
	case now.Attempt == before.Attempt:
		// A bypass or a new verification has uncovered another failure, which the agent has yet to hear of.
	case same || l.Unchanged:
		now.Repeats = before.Repeats + 1
	}
	if l.Failure = now; now.Repeats == 0 {
		l.Status.Diagnosis = ""
	}
}
