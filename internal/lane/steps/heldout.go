package steps

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
)

// Untold returns a check whose held-out tests have now failed more often than the agent may hear of, or "".
// Each answer tells it a little about them, so only a person can allow more.
func Untold(l *state.Lane) string {
	for _, name := range l.Requirements().Where(requirements.Failed) {
		if !l.Terms.HeldOut(name) {
			continue
		}
		revisions := map[string]bool{l.Status.Revision: true}
		for _, e := range l.Evidence {
			if s := e.Spec; s.Check == name && s.Result == v1alpha1.ResultFailed && s.Sequence > l.HeldOutAfter {
				revisions[s.Revision] = true
			}
		}
		if len(revisions) > l.Terms.HeldOutFailures(name) {
			return name
		}
	}
	return ""
}

// RenewHeldOut starts that count again, from the failure that stands now, if one does.
func RenewHeldOut(l *state.Lane) {
	l.HeldOutAfter = l.Status.Sequence
	for _, name := range l.Requirements().Where(requirements.Failed) {
		l.HeldOutAfter = min(l.HeldOutAfter, l.Requirements().Named(name).Sequence-1)
	}
}
