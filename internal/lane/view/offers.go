package view

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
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
	if !takesDecisions(lane) {
		return nil
	}
	outcome := OutcomeOf(lane)
	if outcome == AwaitsReview || outcome == Open {
		for _, role := range AwaitedRoles(lane.Status) {
			offers = append(offers, Offer{decisions.SignOff, role}, Offer{decisions.Reject, role})
		}
	}
	if retry := lane.Status.Retry; outcome == Blocked && (retry == v1alpha1.RetryResumes || retry == v1alpha1.RetryRenews) {
		offers = append(offers, Offer{Kind: decisions.Retry})
	}
	return append(offers, Offer{Kind: decisions.Cancel})
}

// takesDecisions is false for a lane that has ended, or is taking the step that ends it.
func takesDecisions(lane *v1alpha1.AgentLane) bool {
	status := lane.Status
	ending := merging(status) || status.Phase == v1alpha1.PhasePublishing && status.Until != v1alpha1.UntilMerged
	return !status.Phase.Final() && !ending && lane.DeletionTimestamp == nil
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
