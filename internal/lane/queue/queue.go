// Package queue decides when a lane must wait for other lanes. It is pure; the
// controller sees to it that no two lanes of a workspace ask at once.
package queue

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// Hold is why a lane may not go on yet.
type Hold struct {
	// Blocks is set if waiting will not help.
	Blocks bool
	// Reason is in CamelCase, Short fits a table's column, and Message says more.
	Reason, Short, Message string
	// Until is when the hold may end although no lane has changed.
	Until time.Time
}

// Limits reports whether a pace can queue a lane for a slot.
func Limits(p v1alpha1.Pace) bool {
	return p.MaxActive > 0 || p.MaxAwaitingReview > 0 || p.Overlap == v1alpha1.OverlapQueue
}

// Turn decides whether a lane may take a slot. It serves the whole queue in its
// head, so that a lane never takes what an earlier one is about to.
func Turn(lane *v1alpha1.AgentLane, contract *v1alpha1.BackpressureContract, peers []v1alpha1.AgentLane, now time.Time) *Hold {
	floor := floor{pace: contract.Spec.Pace, now: now}
	var ahead []*v1alpha1.AgentLane
	for _, peer := range others(lane, contract, peers) {
		floor.count(peer)
		if queued(peer) && order(peer, lane) < 0 {
			ahead = append(ahead, peer)
		}
	}
	slices.SortFunc(ahead, order)
	for _, peer := range ahead {
		if floor.hold(peer) == nil {
			floor.seat(peer)
		}
		// Even while it waits, it keeps its place for its scope.
		floor.claims = append(floor.claims, peer)
	}
	return floor.hold(lane)
}

// floor is what the lanes of one contract occupy.
type floor struct {
	pace             v1alpha1.Pace
	now              time.Time
	active, toReview int32
	claims           []*v1alpha1.AgentLane
}

func (f *floor) count(lane *v1alpha1.AgentLane) {
	switch slot := lane.Status.Queue.Slot; {
	case slot == v1alpha1.SlotActive:
		f.seat(lane)
	case lane.Status.BaseCommit == "":
		return
	case slot != v1alpha1.SlotQueued && moving(lane) && seeksReview(lane):
		f.toReview++
	}
	if lane.Status.Following() && lane.Status.Phase != v1alpha1.PhaseBlocked {
		f.toReview++
	}
	if at := f.givesWay(lane); at.IsZero() || f.now.Before(at) {
		f.claims = append(f.claims, lane)
	}
}

// givesWay returns when a lane that only a person can move stops holding others. It is zero for any other lane.
func (f *floor) givesWay(lane *v1alpha1.AgentLane) time.Time {
	s := &lane.Status
	if s.Phase != v1alpha1.PhaseBlocked && !lane.Spec.Suspend || s.Queue.Slot != "" || s.PhaseSince == nil {
		return time.Time{}
	}
	since := s.PhaseSince
	for _, run := range s.History {
		if run.Step != v1alpha1.StepFollow && since.Before(run.EndTime) {
			since = run.EndTime // suspending a lane may leave its phase as it is
		}
	}
	return since.Add(cmp.Or(f.pace.GiveWayAfter, &metav1.Duration{Duration: time.Hour}).Duration)
}

func (f *floor) seat(lane *v1alpha1.AgentLane) {
	if f.active++; seeksReview(lane) {
		f.toReview++
	}
}

func (f *floor) hold(lane *v1alpha1.AgentLane) *Hold {
	if f.pace.Overlap == v1alpha1.OverlapQueue && lane.Status.BaseCommit == "" {
		if i := slices.IndexFunc(f.claims, func(other *v1alpha1.AgentLane) bool { return overlap(lane, other) }); i >= 0 {
			name := f.claims[i].Name
			hold := &Hold{Reason: reason.ScopeOverlaps, Short: "lane " + name + ": the scopes overlap", Until: f.givesWay(f.claims[i]),
				Message: fmt.Sprintf("the lane is queued until lane %s, whose scope overlaps its own, has ended", name)}
			if !hold.Until.IsZero() {
				hold.Message += "; that one waits for a person, and gives way at " + hold.Until.UTC().Format(time.RFC3339)
			}
			return hold
		}
	}
	if limit := f.pace.MaxAwaitingReview; limit > 0 && f.toReview >= limit && seeksReview(lane) {
		return &Hold{Reason: reason.ReviewQueueFull, Short: "reviewers to catch up",
			Message: fmt.Sprintf("the lane is queued: pace.maxAwaitingReview is %d, and as many lanes wait for review or are on their way", limit)}
	}
	if limit := f.pace.MaxActive; limit > 0 && f.active >= limit {
		return &Hold{Reason: reason.Queued, Short: "its turn", Message: fmt.Sprintf("the lane is queued: pace.maxActive is %d, and as many lanes are ahead of it", limit)}
	}
	return nil
}

// others returns the contract's open lanes but this one, in order.
func others(lane *v1alpha1.AgentLane, contract *v1alpha1.BackpressureContract, peers []v1alpha1.AgentLane) []*v1alpha1.AgentLane {
	var open []*v1alpha1.AgentLane
	for i := range peers {
		peer := &peers[i]
		if peer.UID != lane.UID && !peer.Status.Phase.Final() && peer.DeletionTimestamp == nil && !peer.Spec.Probe && Under(peer, contract) {
			open = append(open, peer)
		}
	}
	slices.SortFunc(open, order)
	return open
}

// Under reports whether a contract lists a lane's repository. A lane that names
// none is in a workspace that has only one.
func Under(lane *v1alpha1.AgentLane, contract *v1alpha1.BackpressureContract) bool {
	return slices.ContainsFunc(contract.Spec.Repositories, func(r v1alpha1.Repository) bool { return sameRepository(repository(lane), r.URL) })
}

func repository(lane *v1alpha1.AgentLane) string {
	return cmp.Or(lane.Status.Repository, lane.Spec.Repository)
}

func sameRepository(a, b string) bool { return a == "" || b == "" || a == b || giturl.Same(a, b) }

// queued counts a lane that the controller has yet to see, or a burst would be served in any order.
func queued(lane *v1alpha1.AgentLane) bool {
	unseen := lane.Status.Phase == "" && len(lane.Spec.DependsOn) == 0 && !lane.Spec.Suspend
	return unseen || lane.Status.Queue.Slot == v1alpha1.SlotQueued
}

// order is that of creation. Times have whole seconds, so resource versions,
// which are decimal numbers that rise, settle the rest.
func order(a, b *v1alpha1.AgentLane) int {
	ticketA, ticketB := cmp.Or(a.Status.Queue.Ticket, a.ResourceVersion), cmp.Or(b.Status.Queue.Ticket, b.ResourceVersion)
	return cmp.Or(
		a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
		cmp.Compare(len(ticketA), len(ticketB)), cmp.Compare(ticketA, ticketB),
		cmp.Compare(a.Name, b.Name),
	)
}

// moving reports whether a lane is in review, or will get there by itself.
func moving(lane *v1alpha1.AgentLane) bool {
	return lane.Status.Phase == v1alpha1.PhaseReviewing || lane.Status.Phase != v1alpha1.PhaseBlocked && !lane.Spec.Suspend
}

// seeksReview reports whether a lane needs a place in review. One with an open pull request has its place already.
func seeksReview(lane *v1alpha1.AgentLane) bool {
	mode := lane.Spec.EffectiveMode()
	return (mode == v1alpha1.ModeChange || mode == v1alpha1.ModeVerifyOnly) && !lane.Status.Following()
}

// overlap reports whether two lanes may publish changes to the same file.
func overlap(a, b *v1alpha1.AgentLane) bool {
	if a.Spec.EffectiveMode() != v1alpha1.ModeChange || b.Spec.EffectiveMode() != v1alpha1.ModeChange || !sameRepository(repository(a), repository(b)) {
		return false
	}
	scope := glob.NewSet()
	for _, pattern := range a.Spec.Scope {
		if scope.Add(string(pattern), 0) != nil {
			return true
		}
	}
	return len(a.Spec.Scope) == 0 || len(b.Spec.Scope) == 0 || slices.ContainsFunc(b.Spec.Scope, func(pattern v1alpha1.Glob) bool {
		ids, err := scope.Overlapping(string(pattern))
		return err != nil || len(ids) > 0
	})
}
