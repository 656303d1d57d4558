package laneview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// Offer is a decision that a lane is open to. Whether this user may make it is admission's to say.
type Offer struct {
	Kind decisions.Kind
	// Role is that of a sign-off or rejection.
	Role string
}

// Offers lists what a person can decide about a lane as it stands.
func Offers(lane *v1alpha1.AgentLane) (offers []Offer) {
	phase := lane.Status.Phase
	if phase.Final() || phase == v1alpha1.PhasePublishing || lane.DeletionTimestamp != nil {
		return nil
	}
	outcome := laneclient.OutcomeOf(lane)
	if outcome == laneclient.AwaitsReview {
		for _, role := range laneclient.AwaitedRoles(lane.Status) {
			offers = append(offers, Offer{decisions.SignOff, role}, Offer{decisions.Reject, role})
		}
	}
	if outcome == laneclient.Blocked && laneclient.RetryHelps(lane.Status) {
		offers = append(offers, Offer{Kind: decisions.Retry})
	}
	return append(offers, Offer{Kind: decisions.Cancel})
}

// AllOffers adds those that a lane may be open to at another time. Their forms stay
// on the page, so that a live update does not take away a note that is half typed.
func AllOffers(lane *v1alpha1.AgentLane) (offers []Offer) {
	for _, r := range lane.Status.Requirements {
		if role, ok := strings.CutPrefix(r.Name, "signoff/"); ok {
			offers = append(offers, Offer{decisions.SignOff, role}, Offer{decisions.Reject, role})
		}
	}
	return append(offers, Offer{Kind: decisions.Retry}, Offer{Kind: decisions.Cancel})
}

// Holds gives workspace.ErrMovedOn unless the lane is the one that was seen and is still open to
// the offer. A colleague's rejection leaves the revision as it is, and a page from before it must not overrule it.
func (o Offer) Holds(seen laneclient.Seen, lane *v1alpha1.AgentLane) error {
	if news := MovedOn(seen, lane); news != "" {
		return fmt.Errorf("%w: %s", laneclient.ErrMovedOn, news)
	}
	if !slices.Contains(Offers(lane), o) {
		return fmt.Errorf("%w: it does not wait for that decision now", laneclient.ErrMovedOn)
	}
	return nil
}

// MovedOn says how a lane differs from the one that was seen. It is empty if it does not.
func MovedOn(seen laneclient.Seen, lane *v1alpha1.AgentLane) string {
	switch now := laneclient.See(lane); {
	case now == seen:
		return ""
	case now.UID != seen.UID:
		return "the lane that you opened was deleted, and this is another of the same name"
	case now.Revision == seen.Revision:
		return "its spec has changed since you opened it"
	case seen.Revision == "":
		return fmt.Sprintf("it had no revision when you opened it, and is now at %s", Short(now.Revision))
	case now.Revision == "":
		return fmt.Sprintf("you opened revision %s, which it has dropped", Short(seen.Revision))
	default:
		return fmt.Sprintf("you opened revision %s, and it is now at %s", Short(seen.Revision), Short(now.Revision))
	}
}
