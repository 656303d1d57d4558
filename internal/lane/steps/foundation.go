package steps

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/queue"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// overlapped returns the finished lanes whose work a new lane may have to start from.
func overlapped(l *state.Lane) []*v1alpha1.AgentLane {
	// The contract may be gone by the time that the pod answers, and what the base holds must still be told.
	contract := l.Terms.Contract
	if contract != nil && contract.Spec.Pace.Overlap != v1alpha1.OverlapQueue || l.Spec.Head != "" || l.Status.Continuation.Change != nil || l.Spec.Probe {
		return nil
	}
	return queue.Unmerged(l.Current(), l.Others())
}

// startFromOthers tells a prepare pod of other lanes' work. A rebase asks again whether what the lane stands on is still open.
func startFromOthers(l *state.Lane, t *protocol.PrepareTask) {
	switch {
	case t.KeepBase, t.Head != "":
	case l.Status.BaseCommit != "":
		t.After = dependedOn(l)
		for _, f := range l.Status.StandsOn {
			t.Unmerged = append(t.Unmerged, protocol.Unmerged{Branch: f.Branch, Commit: f.Commit, Ref: l.Spec.Ref, Proposed: f.PullRequest != 0})
		}
	default:
		earlier := continued(l)
		if t.Continue = continuation(earlier); earlier != nil && earlier.Status.Change == nil {
			t.After = dependedOn(earlier) // it did no work, but its dependencies still come first
		}
		t.WithRef = len(t.After) > 0 && queue.NeedsRef(l.Current(), l.Others())
		for _, lane := range overlapped(l) {
			s := &lane.Status
			t.Unmerged = append(t.Unmerged, protocol.Unmerged{Branch: s.Branch, Commit: s.Commit, Ref: lane.Spec.Ref, Roots: roots(lane), Proposed: s.PullRequest != nil})
		}
	}
}

// dependedOn returns the commits in a lane's base that are there by spec.dependsOn, and not by an overlap.
func dependedOn(l *state.Lane) []string {
	return slices.DeleteFunc(slices.Clone(l.Dependencies), func(commit string) bool {
		return slices.ContainsFunc(l.Status.StandsOn, func(f v1alpha1.Foundation) bool { return f.Commit == commit })
	})
}

// roots are the commits that a lane's base took from its ref.
func roots(lane *v1alpha1.AgentLane) []string {
	books, err := state.Load(state.Upgrade(lane))
	if err != nil {
		return nil
	}
	commits := books.Status.BaseParents
	if len(commits) == 0 {
		commits = []string{books.Status.BaseCommit}
	}
	return slices.DeleteFunc(commits, func(commit string) bool { return slices.Contains(books.Dependencies, commit) })
}

// foldOthers notes what of other lanes' work a base holds, before the lane takes that base.
func foldOthers(l *state.Lane, report protocol.PrepareReport) {
	after := report.After
	if l.Status.BaseCommit == "" {
		for _, lane := range overlapped(l) {
			if s := &lane.Status; slices.Contains(after, s.Commit) && !slices.Contains(l.Spec.DependsOn, lane.Name) {
				f := v1alpha1.Foundation{Lane: lane.Name, Branch: s.Branch, Commit: s.Commit}
				if s.PullRequest != nil {
					f.PullRequest = s.PullRequest.Number
				}
				l.Status.StandsOn = state.Last(append(l.Status.StandsOn, f), protocol.MaxAfter)
				l.Emit(false, "StandsOn", fmt.Sprintf("the base holds the unmerged work of lane %s, on %s", f.Lane, f.Branch))
			}
		}
		foldEarlier(l, report)
	}
	gone := func(commit string) bool { return !slices.Contains(after, commit) }
	l.Dependencies, l.PassedDependencies = after, slices.DeleteFunc(slices.Clone(l.PassedDependencies), gone)
	l.Status.StandsOn = slices.DeleteFunc(slices.Clone(l.Status.StandsOn), func(f v1alpha1.Foundation) bool { return gone(f.Commit) })
}

// passed returns those of the other lanes' commits whose status is a success, or was for the lane that this one continues.
func passed(l *state.Lane, commits []string) []string {
	names := slices.Clone(l.Spec.DependsOn)
	for _, f := range l.Status.StandsOn {
		names = append(names, f.Lane)
	}
	return slices.DeleteFunc(slices.Clone(commits), func(commit string) bool {
		return !slices.Contains(l.PassedDependencies, commit) && !slices.ContainsFunc(l.Others(), func(peer v1alpha1.AgentLane) bool {
			s := peer.Status.CommitStatus
			return slices.Contains(names, peer.Name) && s != nil && s.Commit == commit && s.State == v1alpha1.CommitSuccess
		})
	})
}
