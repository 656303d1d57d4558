package queue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Continued returns the lane that spec.continues names, or why this one cannot go on from it.
func Continued(lane *v1alpha1.AgentLane, peers []v1alpha1.AgentLane) (*v1alpha1.AgentLane, *Hold) {
	name := lane.Spec.Continues
	earlier := byName(peers)[name]
	refuse := func(why, short, format string, args ...any) (*v1alpha1.AgentLane, *Hold) {
		return nil, &Hold{Blocks: why != reason.AwaitingDependency, Reason: why, Short: short, Message: fmt.Sprintf(format, args...)}
	}
	switch {
	case earlier == nil, earlier.DeletionTimestamp != nil, name == lane.Name:
		return refuse(reason.DependencyMissing, "lane "+name+", which is gone",
			"there is no lane %s to continue: if it was deleted and its branch is still there, create a lane with the head %s%s and a whole brief",
			name, protocol.BranchPrefix(lane.Namespace), name)
	case !earlier.Status.Phase.Final():
		return refuse(reason.AwaitingDependency, "lane "+name, "lane %s has not finished: %s", name, whileOpen(earlier))
	case earlier.Spec.Probe, earlier.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly:
		return refuse(reason.CannotContinue, "another lane", "lane %s ran no agent: to change the branch that it verified, create a lane with that head and a brief", name)
	case earlier.Status.BaseCommit == "" && earlier.Spec.Continues != "":
		return refuse(reason.CannotContinue, "another lane", "lane %s never started: continue lane %s, which it was to go on from", name, earlier.Spec.Continues)
	case earlier.Status.BaseCommit == "" && (earlier.Spec.Head != "" || len(earlier.Spec.DependsOn) > 0):
		return refuse(reason.CannotContinue, "another lane", "lane %s never started, and so has no base to pass on: create it again", name)
	case !sameRepository(repository(lane), repository(earlier)):
		return refuse(reason.CannotContinue, "another lane", "lane %s is for another repository: leave out spec.repository", name)
	case lane.Spec.Mode == v1alpha1.ModeReadOnly && earlier.Spec.Mode != v1alpha1.ModeReadOnly:
		return refuse(reason.CannotContinue, "another lane", "a ReadOnly lane cannot take over the change of lane %s: to ask about its branch, create one with that ref", name)
	}
	return earlier, nil
}

// whileOpen says how to reach the agent of a lane that has not finished.
func whileOpen(lane *v1alpha1.AgentLane) string {
	switch s := &lane.Status; {
	case s.Following():
		return "to send it back, request changes or comment /lane TEXT on " + s.PullRequest.URL
	case s.Phase == v1alpha1.PhaseReviewing:
		return fmt.Sprintf("to send it back, a reviewer can run kubectl lane reject %[1]s, and its author kubectl lane retry %[1]s, with a message", lane.Name)
	}
	return fmt.Sprintf("to guide its agent, run kubectl lane retry %s with a message; or wait for it, or cancel it", lane.Name)
}

// Successor returns the newest other lane that has gone on from an earlier one, and is open or has published.
// A second follow-up beside it would miss its brief, or race it for the branch.
func Successor(lane, earlier *v1alpha1.AgentLane, peers []v1alpha1.AgentLane) (newest *v1alpha1.AgentLane) {
	if earlier.Spec.EffectiveMode() != v1alpha1.ModeChange {
		return nil
	}
	for chain := []*v1alpha1.AgentLane{earlier}; len(chain) > 0; chain = chain[1:] {
		for i := range peers {
			peer := &peers[i]
			// A name may have been used before, and the order also rules out a cycle.
			if peer.Spec.Continues != chain[0].Name || peer.Name == lane.Name || peer.DeletionTimestamp != nil || order(peer, chain[0]) <= 0 {
				continue
			}
			counts := peer.Spec.EffectiveMode() == v1alpha1.ModeChange && (!peer.Status.Phase.Final() || peer.Status.Commit != "")
			if chain = append(chain, peer); counts && (newest == nil || order(peer, newest) > 0) {
				newest = peer
			}
		}
	}
	return newest
}

// MayHaveEarlier reports whether a lane may start from work that another lane did.
func MayHaveEarlier(lane *v1alpha1.AgentLane) bool {
	head := lane.Spec.Head
	commit := len(head) >= 40 && strings.Trim(head, "0123456789abcdef") == ""
	return lane.Spec.Continues != "" || commit || strings.HasPrefix(head, "refs/pull/") || strings.HasPrefix(head, "refs/merge-requests/") ||
		strings.HasPrefix(branchName(head), protocol.BranchPrefix(lane.Namespace))
}

// Earlier returns the lanes whose work a lane's change holds, oldest first: the one that it continues, and
// all that have published to that one's branch or to its head, however the head is spelt.
func Earlier(lane *v1alpha1.AgentLane, peers []v1alpha1.AgentLane) (found []*v1alpha1.AgentLane) {
	head := lane.Spec.Head
	branches := []string{branchName(head)}
	var others []*v1alpha1.AgentLane
	for i := range peers {
		peer := &peers[i]
		if peer.Name == lane.Name || peer.Name != lane.Spec.Continues && !sameRepository(repository(lane), repository(peer)) {
			continue
		}
		if others = append(others, peer); peer.Name == lane.Spec.Continues || head != "" && names(head, peer) {
			branches = append(branches, Branch(peer))
		}
	}
	for _, peer := range others {
		if peer.Name == lane.Spec.Continues || mayHavePushed(&peer.Status) && slices.Contains(branches, Branch(peer)) {
			found = append(found, peer)
		}
	}
	slices.SortFunc(found, order)
	return found
}

// mayHavePushed counts a push that is under way, or gave no answer.
func mayHavePushed(s *v1alpha1.LaneStatus) bool {
	pushes := func(run v1alpha1.Run) bool { return run.Step == v1alpha1.StepPublish }
	return s.Commit != "" || s.Run != nil && pushes(*s.Run) || slices.ContainsFunc(s.History, pushes)
}

// names reports whether a head is a lane's commit, or the forge's ref for its pull request.
func names(head string, lane *v1alpha1.AgentLane) bool {
	pull := lane.Status.PullRequest
	return head == lane.Status.Commit ||
		pull != nil && (strings.HasPrefix(head, fmt.Sprintf("refs/pull/%d/", pull.Number)) || strings.HasPrefix(head, fmt.Sprintf("refs/merge-requests/%d/", pull.Number)))
}

// Branch is the one that a lane has pushed to, or would.
func Branch(lane *v1alpha1.AgentLane) string {
	return cmp.Or(lane.Status.Branch, lane.Status.Continuation.Branch, protocol.BranchPrefix(lane.Namespace)+lane.Name)
}

func branchName(head string) string { return strings.TrimPrefix(head, "refs/heads/") }
