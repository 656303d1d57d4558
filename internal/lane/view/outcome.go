package view

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Outcome is where a lane has come to rest.
type Outcome string

// The outcomes of waiting for a lane.
const (
	// Underway is no outcome yet: the lane can move on with nobody's decision.
	Underway  Outcome = ""
	Succeeded Outcome = "Succeeded"
	// Failed is also the outcome of a verification that fails after the lane succeeded.
	Failed    Outcome = "Failed"
	Cancelled Outcome = "Cancelled"
	Blocked   Outcome = "Blocked"
	// AwaitsReview means that a person must sign off the change or the plan.
	AwaitsReview Outcome = "AwaitsReview"
	// Open means that the lane's pull request has all of its work, and waits for people to approve or merge it.
	Open Outcome = "Open"
	// MergedUnverified means that the pull request was merged at a commit that had not met every requirement.
	MergedUnverified Outcome = "MergedUnverified"
	// TimedOut means that the lane was still under way when the wait ran out.
	TimedOut Outcome = "TimedOut"
)

// OutcomeOf reads a lane's outcome from its status.
func OutcomeOf(lane *v1alpha1.AgentLane) Outcome {
	status := lane.Status
	switch {
	case status.Phase == v1alpha1.PhaseFailed:
		return Failed
	case status.Phase == v1alpha1.PhaseCancelled:
		return Cancelled
	case Behind(lane):
		return Underway
	case status.Phase == v1alpha1.PhaseBlocked, status.Afterward == v1alpha1.AfterwardBlocked:
		return Blocked
	case isOpen(status):
		return Open
	case len(AwaitedRoles(status)) > 0:
		return AwaitsReview
	case status.Phase != v1alpha1.PhaseSucceeded, status.Afterward.UnderWay():
		return Underway
	case status.Reason() == reason.MergedUnverified:
		return MergedUnverified
	case status.Afterward == v1alpha1.AfterwardNotVerified:
		return Failed
	}
	return Succeeded
}

// Goal says how far a wait goes.
type Goal struct {
	// Merged waits on while the pull request is open.
	Merged bool
}

// Outcome is a lane's outcome for someone with this goal. To one who waits for the merge, a lane
// that ended when it had pushed its change is Open: nothing says that this was merged.
func (g Goal) Outcome(lane *v1alpha1.AgentLane) Outcome {
	outcome := OutcomeOf(lane)
	switch {
	case g.Merged && outcome == Open:
		return Underway
	case g.Merged && outcome == Succeeded && lane.Status.Reason() == reason.Published:
		return Open
	}
	return outcome
}

// Behind reports whether the status is from before a decision, such as a retry, or a change of the spec.
func Behind(lane *v1alpha1.AgentLane) bool {
	record, _ := decisions.Of(lane) // without one there are no decisions to wait for
	status := lane.Status
	return !status.Phase.Final() && status.ObservedGeneration < lane.Generation || int(status.ObservedDecisions) < len(record.Entries)
}

// AwaitedRoles gives the roles in which a person is asked to sign off now, be it the change or the plan.
func AwaitedRoles(status v1alpha1.LaneStatus) (roles []string) {
	if !AwaitsPlanSignOff(status) && (status.Phase != v1alpha1.PhaseReviewing || AwaitsCommittee(status)) {
		return nil
	}
	for _, r := range status.Requirements {
		if role, ok := strings.CutPrefix(r.Name, "signoff/"); ok && awaitsSignOff(r) {
			roles = append(roles, role)
		}
	}
	return roles
}

// AwaitsCommittee reports whether agents have yet to review a revision that has passed its checks.
func AwaitsCommittee(status v1alpha1.LaneStatus) bool {
	return status.Phase == v1alpha1.PhaseReviewing && slices.ContainsFunc(status.Requirements, func(r v1alpha1.Requirement) bool {
		return r.Type == v1alpha1.EvidenceReview && r.State != v1alpha1.StatePassed && r.State != v1alpha1.StateSkipped
	})
}

// AwaitsPlanSignOff reports whether a valid plan waits for a person.
func AwaitsPlanSignOff(status v1alpha1.LaneStatus) bool {
	has := func(f func(v1alpha1.Requirement) bool) bool { return slices.ContainsFunc(status.Requirements, f) }
	valid := func(r v1alpha1.Requirement) bool {
		return r.Name == protocol.PlanCheck && r.State == v1alpha1.StatePassed
	}
	wrong := func(r v1alpha1.Requirement) bool {
		return r.State == v1alpha1.StateFailed || r.State == v1alpha1.StateError
	}
	return status.Phase == v1alpha1.PhasePlanning && status.Run == nil && has(valid) && has(awaitsSignOff) && !has(wrong)
}

func awaitsSignOff(r v1alpha1.Requirement) bool {
	return r.Type == v1alpha1.EvidenceSignOff && (r.State == v1alpha1.StatePending || r.State == v1alpha1.StateStale)
}

// Held reports whether a lane is suspended before its agent's first run, when its context is still its author's to adjust.
func Held(lane *v1alpha1.AgentLane) bool {
	return lane.Spec.Suspend && (lane.Status.Phase == "" || lane.Status.Phase == v1alpha1.PhasePending)
}

// ContextReady reports whether a lane is held with the bundle that its spec gives.
// While it waits for anything else, the bundle in its status may be an old one.
func ContextReady(lane *v1alpha1.AgentLane) bool {
	waits := meta.FindStatusCondition(lane.Status.Conditions, v1alpha1.ConditionReconciling)
	return Held(lane) && !Behind(lane) && lane.Status.Context.Bundle != nil && waits != nil && waits.Reason == reason.Suspended
}
