package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/queue"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// earlierLanes returns those whose work the lane is about to start from, oldest first.
func earlierLanes(l *state.Lane) []*v1alpha1.AgentLane {
	if l.Status.BaseCommit != "" || l.Spec.Probe || !queue.MayHaveEarlier(l.Stored) {
		return nil
	}
	return queue.Earlier(l.Current(), l.Others())
}

// earlierHold keeps a lane from starting on work that admission did not know of, and whose requesters could sign it off.
func earlierHold(l *state.Lane) *queue.Hold {
	if l.Spec.Continues != "" {
		if _, hold := queue.Continued(l.Current(), l.Others()); hold != nil {
			return hold
		}
	}
	for _, earlier := range earlierLanes(l) {
		// That lane would take this one's commits for a person's, and let this one's requesters approve them.
		if earlier.Status.Following() && l.Mode() == v1alpha1.ModeChange {
			return &queue.Hold{Blocks: true, Reason: reason.CannotContinue, Short: "a cancel: lane " + earlier.Name + " has the branch",
				Message: fmt.Sprintf("lane %s still stays with that branch: cancel this lane, and comment /lane TEXT on %s", earlier.Name, earlier.Status.PullRequest.URL)}
		}
		theirs, _ := decisions.Of(earlier) // a lane without one has never run
		if slices.ContainsFunc(theirs.Requesters, func(user string) bool { return !slices.Contains(l.Ledger.Requesters, user) }) {
			return &queue.Hold{Blocks: true, Reason: reason.CannotContinue, Short: "a new lane: lane " + earlier.Name + " came between",
				Message: fmt.Sprintf("the lane would start from the work of lane %s, whose requesters were not known when it was created: cancel it, and create it again", earlier.Name)}
		}
	}
	return nil
}

// continued returns the lane in spec.continues with its bookkeeping, or nil.
func continued(l *state.Lane) *state.Lane {
	if l.Spec.Continues == "" {
		return nil
	}
	earlier, hold := queue.Continued(l.Current(), l.Others())
	if hold != nil {
		return nil
	}
	loaded, _ := state.Load(state.Upgrade(earlier)) // nil if a later operator wrote it
	return loaded
}

// noteEarlier copies what the lane needs of earlier ones, which may be deleted once it has started.
func noteEarlier(l *state.Lane, _ *v1alpha1.Run) {
	if l.Status.BaseCommit != "" {
		return
	}
	l.Status.Continuation, l.Status.StandsOn, l.PassedDependencies, l.Objectors = v1alpha1.Continuation{}, nil, nil, nil
	if earlier := continued(l); earlier != nil {
		l.Status.Continuation = retell(earlier.Stored)
		l.PassedDependencies = earlier.PassedDependencies
		if work := continuation(earlier); work != nil {
			l.Status.Continuation.Branch, l.Status.Continuation.Change, l.Status.StandsOn = work.Branch, earlier.Status.Change, earlier.Status.StandsOn
			if !earlier.Ended(v1alpha1.PhaseSucceeded) {
				l.Objectors = earlier.Objectors // or cancelling a lane would be a way round a rejection
			}
		}
	} else if lanes := earlierLanes(l); len(lanes) > 0 && l.Spec.Brief != "" {
		l.Status.Continuation = retell(lanes[len(lanes)-1])
	}
}

// continuation describes an earlier lane's work to a prepare pod. It is nil if none is left to take over.
func continuation(earlier *state.Lane) *protocol.FinishedWork {
	if earlier == nil || earlier.Status.Change == nil || earlier.Mode() == v1alpha1.ModeReadOnly || earlier.Empty() {
		return nil
	}
	s := earlier.Status
	unpublished := s.Commit == "" || s.Until == v1alpha1.UntilMerged && s.PullRequest != nil && s.PullRequest.Revision != s.Revision
	if queue.Merged(earlier.Stored) && !unpublished {
		return nil
	}
	c := &protocol.FinishedWork{
		Lane: earlier.Stored.Name, Branch: cmp.Or(s.Branch, s.Continuation.Branch), Commit: cmp.Or(s.Commit, s.HeadCommit), After: earlier.Dependencies,
		Unpublished: unpublished,
		Work: protocol.Work{
			Base: s.BaseCommit, BaseParents: s.BaseParents, Tree: s.Tree,
			Change: &protocol.Artifact{Name: protocol.EarlierChange, Digest: s.Change.Digest},
		},
	}
	if head := earlier.Spec.Head; c.Branch == "" && strings.HasPrefix(head, protocol.BranchPrefix(earlier.Stored.Namespace)) {
		c.Branch = head
	}
	return c
}

// foldEarlier notes what became of the earlier work, once the base is pinned.
func foldEarlier(l *state.Lane, report protocol.PrepareReport) {
	c := &l.Status.Continuation
	switch c.Change = nil; {
	case l.Spec.Continues == "":
		return
	case report.Head != "":
		c.Work = v1alpha1.EarlierWorkBranch
	case report.Captured != nil:
		c.Work, c.Branch = v1alpha1.EarlierWorkCarried, ""
	default:
		c.Work, c.Branch, l.Objectors = v1alpha1.EarlierWorkNone, "", nil
	}
	l.Emit(false, "Continued", fmt.Sprintf("the lane goes on from lane %s. %s", l.Spec.Continues, whereEarlierWorkIs(l)))
}
