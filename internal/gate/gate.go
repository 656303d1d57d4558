// Package gate decides what a lane does next. Decide is the only place where a
// lane advances, and it has no client, no clock and no I/O.
package gate

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
	"github.com/lanekeeper/lanekeeper/internal/owners"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Input is all that a decision may depend on.
type Input struct {
	Lane *v1alpha1.AgentLane
	// Contracts are those of the lane's workspace and of the operator's namespace.
	Contracts []v1alpha1.BackpressureContract
	// Pins are what a cluster administrator asks of those contracts.
	Pins     owners.Pins
	Evidence []v1alpha1.Evidence
	// Peers are the lanes of the workspace, this one among them. They are read only
	// for a decision that asks for them, and are nil otherwise.
	Peers []v1alpha1.AgentLane
	// Pods are those of the runs in the lane's status, by name.
	Pods map[string]Pod
	// Artifacts is given to a lane that does not yet say where its readers go.
	Artifacts v1alpha1.ArtifactAccess
	Now       time.Time
}

// Pod is what is known of a run's pod.
type Pod struct {
	// UID is empty while there is no pod.
	UID types.UID
	// Waiting says what holds the pod up, if anything does.
	Waiting string
	// Recheck is when to look again, should nothing be heard before.
	Recheck time.Time

	// Activity is the latest in the run's journal, if that could be read.
	Activity *protocol.Activity

	// Report or Problem is set once the run is over.
	Report  *protocol.Report
	Problem *protocol.Problem
	Seconds int64
	// Images maps the names of the images of sandboxes and services to what the kubelet resolved them to.
	Images map[string]string
	// Resolved holds the images of all its containers, for the audit record.
	Resolved []v1alpha1.ResolvedImage
}

// Decision is what must be made true. Evidence is created before the status is
// written, so a status never rests on Evidence that was not stored.
type Decision struct {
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

// Event is something that happened to the lane.
type Event struct {
	Warning bool
	Reason  string
	Message string
}

// decider holds one decision while it is being made.
type decider struct {
	Input
	out    Decision
	status *v1alpha1.LaneStatus
	books  *v1alpha1.Bookkeeping
	ledger ledger.Ledger
	terms  contract.Terms
	// evidence holds the lane's own, by name, with what this decision adds.
	evidence map[string]*v1alpha1.Evidence
	wait     wait
	// run and pod are what eachRun is at. Only its callback may use them.
	run *v1alpha1.Run
	pod Pod
}

// wait is why a lane is where it is.
type wait struct {
	// reason is in CamelCase, short fits a table's column, and message says what to do.
	reason, short, message string
}

// Decide works out a lane's next status from what is known now. Given the same
// input it gives the same decision, and it may be repeated after any crash.
func Decide(in Input) Decision {
	d := &decider{Input: in, out: Decision{Status: *in.Lane.Status.DeepCopy()}, evidence: map[string]*v1alpha1.Evidence{}}
	d.status, d.books = &d.out.Status, &d.out.Status.Bookkeeping
	if Closed(in.Lane) {
		d.observeGeneration()
		return d.out
	}
	for i, e := range in.Evidence {
		if e.Spec.Lane.UID == in.Lane.UID {
			d.evidence[e.Name] = &in.Evidence[i]
		}
	}
	d.status.Artifacts = cmp.Or(d.status.Artifacts, in.Artifacts)

	// Blocked is worked out afresh each time, so it ends as soon as its cause does.
	d.status.Phase = cmp.Or(d.books.ResumePhase, d.status.Phase, v1alpha1.PhasePending)
	d.books.ResumePhase, d.books.Slot, d.status.Retry = "", "", ""
	d.books.Ticket = cmp.Or(d.books.Ticket, in.Lane.ResourceVersion)

	if in.Lane.DeletionTimestamp != nil {
		d.windUp()
	} else {
		d.decide()
		d.holdSlot()
		d.describe()
	}
	d.takeInventory()
	d.noteTimes()
	return d.out
}

func (d *decider) decide() {
	var err error
	if d.ledger, err = ledger.Of(d.Lane); err != nil {
		d.end(v1alpha1.PhaseFailed, "LedgerUnreadable", err.Error()+": create it again")
		return
	}
	if d.restored() && d.books.Sequence > 0 {
		// The backup brought the status too, which counts another lane's runs and decisions.
		*d.status = v1alpha1.LaneStatus{Phase: v1alpha1.PhasePending, Artifacts: d.Artifacts}
	}
	if d.corrected() {
		d.books.Obstacle = nil
	}
	unbound := d.bind()
	if d.status.Phase == v1alpha1.PhaseSucceeded {
		d.reverify(unbound)
		return
	}
	if d.books.Retracting {
		d.retract(d.hindranceOf(unbound))
		return
	}

	if d.eachRun(d.concludeRun); d.status.Phase.Final() && !d.status.StatusLeftBehind() {
		return
	}
	if d.publishing() {
		// The commit point has passed: nothing that changed since can stop the push.
		d.followRuns()
		return
	}
	if d.applyDecisions(); d.status.Phase.Final() {
		if d.beginRetracting(); d.books.Retracting {
			d.retract(d.hindranceOf(unbound))
		}
		return
	}
	if unbound != nil {
		d.interruptRuns(unbound.message)
		d.block(*unbound)
		return
	}
	d.assess()
	if d.busy() {
		d.followRuns()
		return
	}
	d.advance()
}

// restored reports whether the lane is a copy that nobody has asked to run.
func (d *decider) restored() bool {
	return d.ledger.Restored && d.ledger.Count(ledger.Retry) == 0
}

// publishing reports whether the pod exists that pushes, or that passes a commit on the forge.
func (d *decider) publishing() bool {
	return d.status.Phase == v1alpha1.PhasePublishing && d.status.Run != nil && d.Pods[d.status.Run.Pod].UID != ""
}

func (d *decider) block(w wait) {
	d.books.ResumePhase, d.status.Phase = d.status.Phase, v1alpha1.PhaseBlocked
	d.wait = w
}

func (d *decider) end(phase v1alpha1.Phase, reason, message string) {
	d.interruptRuns(message)
	d.reopen(func(r v1alpha1.Requirement) bool { return r.State == v1alpha1.StateRunning }) // an external check is awaited no longer
	d.status.Phase = phase
	d.wait = wait{reason: reason, message: message}
}
