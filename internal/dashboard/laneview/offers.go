package laneview

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// Holds gives laneclient.ErrMovedOn unless the lane is the one that was seen and is still open to
// the offer. A colleague's rejection leaves the revision as it is, and a page from before it must not overrule it.
func Holds(o view.Offer, seen laneclient.Seen, lane *v1alpha1.AgentLane) error {
	if news := MovedOn(seen, lane); news != "" {
		return fmt.Errorf("%w: %s", laneclient.ErrMovedOn, news)
	}
	if !slices.Contains(view.Offers(lane), o) {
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
		return fmt.Sprintf("it had no revision when you opened it, and is now at %s", view.Short(now.Revision))
	case now.Revision == "":
		return fmt.Sprintf("you opened revision %s, which it has dropped", view.Short(seen.Revision))
	default:
		return fmt.Sprintf("you opened revision %s, and it is now at %s", view.Short(seen.Revision), view.Short(now.Revision))
	}
}
