package decisions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// ChangesSpec reports whether a write creates the lane or changes its request, and so may add requesters.
func (w Write) ChangesSpec() bool {
	return w.Old == nil || len(changedFields(w.Old.Spec, w.New.Spec)) > 0
}

// noteRequesters adds the author of a write to the spec, those whom the spec names, and the requesters of the work that it starts from.
func (l *Ledger) noteRequesters(w Write) {
	users := []string{w.User, w.New.Spec.RequestedFor}
	for _, asker := range w.New.Spec.AskedBy {
		users = append(users, asker.User)
	}
	unmapped := Unmapped(w.New.Spec)
	for _, earlier := range w.Earlier {
		users = append(users, earlier.Requesters...)
		for _, login := range earlier.Unmapped {
			if !slices.Contains(unmapped, login) && !l.maps(w, login) {
				unmapped = append(unmapped, login)
			}
		}
	}
	for _, user := range users {
		if user = strings.TrimSpace(user); user != "" && !slices.Contains(l.Requesters, user) {
			l.Requesters = append(l.Requesters, user)
		}
	}
	l.Unmapped = unmapped
}

// maps reports whether an amendment has named the user of a login that asked for an earlier lane.
// The new lane's author cannot, or they could free that person to sign off by naming anyone.
func (l *Ledger) maps(w Write, login string) bool {
	names := func(a v1alpha1.Asker) bool { return a.Login == login }
	return w.Old != nil && started(w.Old) && slices.ContainsFunc(w.New.Spec.AskedBy, names) &&
		(!slices.Contains(l.Unmapped, login) || !slices.Equal(w.Old.Spec.AskedBy, w.New.Spec.AskedBy))
}

// Unmapped lists the logins that asked for a lane, and whose names in the cluster are not known.
func Unmapped(spec v1alpha1.LaneSpec) (logins []string) {
	for _, asker := range spec.AskedBy {
		if strings.TrimSpace(asker.User) == "" {
			logins = append(logins, asker.Login)
		}
	}
	return logins
}

// UnmappedAdvice says why nobody can sign off for these logins, and what to do.
func UnmappedAdvice(logins []string) string {
	return fmt.Sprintf("%s asked for this lane on the forge and has no known name in the cluster, so any reviewer could be that person: "+
		"in the CI job's setting users, write %s=NAME, or *=* if everyone's login is their name in the cluster, and run the job again; "+
		"to keep this lane, the contract's owner can fill in spec.askedBy[].user", strings.Join(logins, " or "), logins[0])
}

// independent says why a sign-off's author is, or may be, one of the requesters. It ignores
// letter case, because a forge may spell a name otherwise than the cluster's identity provider does.
func (l Ledger) independent(e Entry) error {
	switch {
	case slices.ContainsFunc(l.Requesters, func(r string) bool { return strings.EqualFold(r, e.Author) }):
		return fmt.Errorf("%s requested this lane and cannot sign it off: ask someone else with the role %s", e.Author, e.Subject)
	case len(l.Unmapped) > 0:
		return fmt.Errorf("nobody can sign off yet: %s", UnmappedAdvice(l.Unmapped))
	}
	return nil
}
