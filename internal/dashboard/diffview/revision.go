package diffview

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// Revision is a patch and the commit that it is against.
type Revision struct {
	ID, Base string
	Patch    v1alpha1.Artifact
}

// Find gives a revision's patch. A plan has none, and that of an earlier revision is known for as long as its run is.
func Find(status v1alpha1.LaneStatus, id string) (Revision, bool) {
	if status.Diff != nil && id == digest.Revision(status.BaseCommit, status.Tree) {
		return Revision{ID: id, Base: status.BaseCommit, Patch: *status.Diff}, true
	}
	for _, run := range status.History {
		if run.Diff != nil && run.Revision == id {
			return Revision{ID: id, Base: run.BaseCommit, Patch: *run.Diff}, true
		}
	}
	return Revision{}, false
}

// LastReview is a user's latest sign-off or rejection, in any role.
func LastReview(record decisions.Ledger, user string) *decisions.Entry {
	for _, e := range slices.Backward(record.Entries) {
		if e.Author == user && (e.Kind == decisions.SignOff || e.Kind == decisions.Reject) {
			return &e
		}
	}
	return nil
}

// Since gives the revision of a review to compare another with, or else says why that cannot be done.
func Since(status v1alpha1.LaneStatus, review *decisions.Entry, shown Revision) (reviewed Revision, obstacle string) {
	if review == nil {
		return Revision{}, "You have neither signed off nor rejected a revision of this lane."
	}
	switch reviewed, found := Find(status, review.Revision); {
	case !found:
		return Revision{}, "What you reviewed was a plan, or is too far back in the lane's history to compare with."
	case reviewed.Base != shown.Base:
		return Revision{}, "The lane was rebased since your review, so a comparison would mix its work with that of others."
	default:
		return reviewed, ""
	}
}
