package queue

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// maxUnmerged bounds what a lane asks the git host about, however many lanes have finished.
const maxUnmerged = 32

// Unmerged returns the finished lanes whose work a lane overlaps and may have to start from, newest
// first, and one for each branch. Only the git host knows which of them have been merged since.
func Unmerged(lane *v1alpha1.AgentLane, peers []v1alpha1.AgentLane) (found []*v1alpha1.AgentLane) {
	var published []*v1alpha1.AgentLane
	for i := range peers {
		if peer := &peers[i]; peer.Status.Phase.Final() && peer.Status.Commit != "" && sameRepository(repository(lane), repository(peer)) {
			published = append(published, peer)
		}
	}
	slices.SortFunc(published, func(a, b *v1alpha1.AgentLane) int { return order(b, a) })
	newest := map[string]*v1alpha1.AgentLane{}
	for _, peer := range published {
		if len(found) == maxUnmerged {
			break
		}
		if newest[peer.Status.Branch] == nil {
			newest[peer.Status.Branch] = peer
		}
		// A follow-up may have a narrower scope than the work that it adds to.
		if last := newest[peer.Status.Branch]; awaitsMerge(last) && !slices.Contains(found, last) && overlap(lane, peer) {
			found = append(found, last)
		}
	}
	return found
}

// awaitsMerge leaves out work that has not earned its commit status, which would cost the next lane its own.
func awaitsMerge(lane *v1alpha1.AgentLane) bool {
	s := &lane.Status
	earned := s.CommitStatus == nil || s.CommitStatus.State == v1alpha1.CommitSuccess || s.CommitStatus.State == v1alpha1.CommitWithheld
	return s.Phase == v1alpha1.PhaseSucceeded && !Merged(lane) && earned && s.Afterward != v1alpha1.AfterwardNotVerified
}

// Merged reports whether a lane ended with the merge of its pull request.
func Merged(lane *v1alpha1.AgentLane) bool {
	why := lane.Status.Reason()
	return why == reason.Merged || why == reason.MergedUnverified
}

// NeedsRef reports whether one of a lane's dependencies is to be found in its ref.
func NeedsRef(lane *v1alpha1.AgentLane, peers []v1alpha1.AgentLane) bool {
	lanes := byName(peers)
	return slices.ContainsFunc(lane.Spec.DependsOn, func(name string) bool {
		return lanes[name] != nil && Merged(lanes[name]) && sameRepository(repository(lane), repository(lanes[name]))
	})
}
