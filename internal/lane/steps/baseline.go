package steps

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Unmeasured returns a check whose coverage on the base is needed and unknown, and whether it has been tried there.
func Unmeasured(l *state.Lane) (_ protocol.ResolvedCheck, tried bool) {
	if !l.Requirements().Any(requirements.Unverified, requirements.OfType(v1alpha1.EvidenceCoverage)) {
		return protocol.ResolvedCheck{}, false
	}
	for _, check := range l.Terms.Commands() {
		if check.Coverage == "" || !requirements.Applies(l.Requirements().Named(check.Name)) {
			continue
		}
		if base, known := l.Case().Baseline(check, l.Status.Baselines); !known || base.Coverage == nil && !fixes(l, check.Name) {
			return check, known
		}
	}
	return protocol.ResolvedCheck{}, false
}

// BorrowBaseline takes the baseline that the lane needs from another lane on the same commit, and reports
// whether it could. Only a pass is shared. A failure may have been bad luck, so each lane sees for itself.
func BorrowBaseline(l *state.Lane) bool {
	t := nextTrial(l)
	if t.check == "" || t.requirement != "" || l.VerifyAfter > 0 {
		return false
	}
	check := protocol.Named(l.Terms.Commands(), t.check)
	var passes []v1alpha1.Baseline
	for _, peer := range l.Others() {
		if peer.UID == l.Stored.UID || peer.Status.BaseCommit != l.Status.BaseCommit || peer.Status.Repository != l.Status.Repository {
			continue
		}
		for _, b := range peer.Status.Baselines {
			if b.Sequence = 0; b.Passed && (check.Coverage == "" || b.Coverage != nil) {
				passes = append(passes, b)
			}
		}
	}
	b, found := l.Case().Baseline(check, passes)
	if found {
		keepBaseline(l, *b.DeepCopy())
	}
	return found
}

func keepBaseline(l *state.Lane, b v1alpha1.Baseline) {
	others := slices.DeleteFunc(l.Status.Baselines, func(old v1alpha1.Baseline) bool { return old.Check == b.Check })
	l.Status.Baselines = state.Last(append(others, b), state.MaxChecks)
}
