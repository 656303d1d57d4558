package decisions

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
)

// Withdrawn reports whether an entry is a sign-off whose approval on the forge no longer stands.
func (l Ledger) Withdrawn(index int) bool {
	e := l.Entries[index]
	return e.Kind == SignOff && e.Forge != nil && slices.ContainsFunc(l.Entries[index+1:], func(later Entry) bool {
		return later.Kind == Withdraw && later.Subject == e.Subject && later.Forge.ID == e.Forge.ID
	})
}

// approves says why an approval on the forge is no sign-off. The contract's word stands in for RBAC
// here, and allowSelfSignOff does not apply: a lane's requester often chose its reviewers.
func (l Ledger) approves(e Entry, terms contract.Terms) error {
	switch login := e.Forge.Login; {
	case terms.ForgeUser(login) != e.Author:
		return fmt.Errorf("forge.users does not name %s as %s", login, e.Author)
	case !slices.Contains(terms.ForgeRoles(login, e.Forge.Teams), e.Subject):
		return fmt.Errorf("forge.roles does not give %s the role %s", login, e.Subject)
	}
	return l.independent(e)
}

// Relays reports whether an update does nothing but add decisions that were made on the forge. Only the controller may.
func (w Write) Relays() bool {
	if w.Old == nil {
		return false
	}
	before, errBefore := Of(w.Old)
	after, errAfter := Of(w.New)
	if errBefore != nil || errAfter != nil || !before.precedes(after) || len(after.Requesters) > len(before.Requesters) ||
		!slices.Equal(before.Unmapped, after.Unmapped) ||
		slices.ContainsFunc(after.Entries[len(before.Entries):], func(e Entry) bool { return e.Forge == nil || e.Kind == Bypass }) {
		return false
	}
	rest := *w.New
	rest.Annotations = maps.Clone(rest.Annotations)
	rest.Annotations[v1alpha1.AnnotationLedger] = w.Old.Annotations[v1alpha1.AnnotationLedger]
	return Write{Old: w.Old, New: &rest}.Idle()
}
