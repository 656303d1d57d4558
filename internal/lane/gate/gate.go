// Package gate decides what a lane does next. Decide is the only place where a
// lane advances, and it has no client, no clock and no I/O.
package gate

import (
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Input is all that a decision may depend on.
type Input struct {
	Lane *v1alpha1.AgentLane
	// Contracts are those of the lane's workspace and of the operator's namespace.
	Contracts []v1alpha1.BackpressureContract
	// Pins are what a cluster administrator asks of those contracts.
	Pins     signature.Pins
	Evidence []v1alpha1.Evidence
	// Peers are the lanes of the workspace, this one among them. They are read only
	// for a decision that asks for them, and are nil otherwise.
	Peers []v1alpha1.AgentLane
	// Pods are those of the runs in the lane's status, by name.
	Pods map[string]Pod
	// Hint is what the workspace's watcher last said of the lane's pull request. It is zero until it has said anything.
	Hint Hint
	// Artifacts is given to a lane that does not yet say where its readers go.
	Artifacts v1alpha1.ArtifactAccess
	Now       time.Time
}

type (
	// Pod is what is known of a run's pod.
	Pod = state.Pod
	// Hint is a sign that a pull request may have changed.
	Hint = state.Hint
	// Event is something that happened to the lane.
	Event = state.Event
)

// Decision is what must be made true. The ledger is written and Evidence created before
// the status is written, so a status never rests on anything that was not stored.
type Decision struct {
	// Ledger, if set, replaces the lane's. It adds what people have decided on the pull request.
	Ledger   string
	Status   v1alpha1.LaneStatus
	Evidence []v1alpha1.Evidence
	// Launches are only for runs that the stored status has already reserved.
	Launches []Launch
	Events   []Event
	// WantsPeers voids the decision: it must be made again with Input.Peers.
	WantsPeers bool
	// Recheck is when to decide again, should nothing change before. It may be zero.
	Recheck time.Time
}

// Launch is a pod to create.
type Launch struct {
	Run   v1alpha1.Run
	Task  protocol.Task
	Terms contract.Terms
}

// Decide works out a lane's next status from what is known now. Given the same
// input it gives the same decision, and it may be repeated after any crash.
func Decide(in Input) Decision {
	l, err := state.Load(Upgrade(in.Lane))
	if err != nil {
		return Decision{Status: stuck(in.Lane, reason.UnknownBookkeeping, "a later operator", err.Error())}
	}
	if Closed(l.Stored) {
		observeGeneration(l)
		return Decision{Status: *l.Status}
	}

	standing := observe(l, in) // take in what has happened
	if standing.assessable() {
		settle(l) // assess the revision, and do what needs no pod
	}
	action := next(l, standing) // choose: start, follow, wait or end
	launches := carryOut(l, &action)
	render(l, action)
	decision := Decision{Status: *l.Status, Evidence: l.Issued, Launches: launches, Events: l.Events, WantsPeers: l.WantsPeers, Recheck: action.recheck}
	if l.Relayed {
		decision.Ledger = l.Ledger.String()
	}
	return decision
}

// Upgrade returns a lane with its status in the present form, whichever release wrote it. It leaves its argument alone.
func Upgrade(lane *v1alpha1.AgentLane) *v1alpha1.AgentLane { return state.Upgrade(lane) }

// Closed reports whether a lane has ended and nobody has asked anything of it since.
// Deciding about it needs nothing but the lane.
func Closed(lane *v1alpha1.AgentLane) bool {
	status := &Upgrade(lane).Status
	if !status.Phase.Final() || status.Afterward.UnderWay() {
		return false
	}
	if status.Phase != v1alpha1.PhaseSucceeded && status.Afterward != v1alpha1.AfterwardStatusLeft || lane.DeletionTimestamp != nil {
		return true
	}
	ledger, _ := decisions.Of(lane) // one that cannot be read has no entries
	return len(ledger.Entries) <= int(status.ObservedDecisions)
}

// Sealed reports whether a lane has the record of its latest ending.
func Sealed(lane *v1alpha1.AgentLane) bool {
	ledger, _ := decisions.Of(lane) // one that cannot be read has no entries, in the record too
	record := lane.Status.Record
	return record.Digest != "" && int(record.Decisions) == len(ledger.Entries) && Closed(lane)
}
