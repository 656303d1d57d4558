package gate_test

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gate"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func (w *world) require(holds bool, format string, args ...any) {
	w.t.Helper()
	if !holds {
		w.t.Fatalf(format, args...)
	}
}

// decide calls the gate, which must leave its input alone and give the same
// answer in whatever order the API server lists things.
func (w *world) decide(in gate.Input) gate.Decision {
	w.t.Helper()
	twin := in
	twin.Lane = in.Lane.DeepCopy()
	twin.Contracts = (&v1alpha1.BackpressureContractList{Items: in.Contracts}).DeepCopy().Items
	twin.Evidence = (&v1alpha1.EvidenceList{Items: in.Evidence}).DeepCopy().Items

	decision := gate.Decide(in)
	w.require(reflect.DeepEqual(in, twin), "Decide changed its input")
	slices.Reverse(twin.Contracts)
	slices.Reverse(twin.Evidence)
	if again := gate.Decide(twin); !reflect.DeepEqual(decision, again) {
		same(w.t, "a repeated decision", decision, again)
	}
	return decision
}

func (w *world) checkLaunch(decision gate.Decision) {
	w.t.Helper()
	run, task, truth := decision.Launch.Run, decision.Launch.Task, &w.truth
	stored := w.status().Run
	w.require(stored != nil && stored.Sequence == run.Sequence, "run %d is launched before its reservation is stored", run.Sequence)
	w.require(!truth.launched[run.Sequence], "run %d is launched twice", run.Sequence)
	w.require(!w.lane.Spec.Suspend, "run %d is launched while the lane is suspended", run.Sequence)
	w.require(truth.last("", "", ledger.Cancel).at == 0, "run %d is launched after a cancel", run.Sequence)
	truth.launched[run.Sequence] = true

	if task.Agent != nil && !task.Agent.Probe {
		w.require(task.Agent.Attempt == truth.ended+1, "attempt %d follows %d that ended", task.Agent.Attempt, truth.ended)
		budget := cmp.Or(w.shop().Budget.Attempts, 3)
		w.require(truth.retried || truth.ended-truth.renewed < budget, "attempt %d is past the budget of %d", task.Agent.Attempt, budget)
		w.require(task.Agent.Command.Timeout > 0, "the agent starts with no time left")
	}
	if task.Publish != nil {
		truth.seen["publish"]++
		c := claim{w, task.Work.Tree, digest.Revision(baseCommit, task.Work.Tree), slices.Concat(w.evidence, decision.Evidence)}
		err := errors.Join(c.verified(), c.reviewed())
		w.require(err == nil, "the lane publishes %v against invariant 1: %v", c.work(), err)
		w.require(task.Work.Base == baseCommit && task.Publish.Revision == c.revision, "the push is not of the verified revision")
		w.require(w.status().Phase == v1alpha1.PhasePublishing, "the push starts while admission still takes decisions")
	}
}

func (w *world) checkEvidence(e v1alpha1.Evidence) {
	w.t.Helper()
	w.require(!slices.ContainsFunc(w.evidence, func(o v1alpha1.Evidence) bool { return o.Name == e.Name }), "Evidence %s exists already", e.Name)
	w.must(validEvidence(e))
}

// checkStatus follows each write of the status.
func (w *world) checkStatus(old v1alpha1.LaneStatus, events []gate.Event) {
	w.t.Helper()
	status := w.status()
	w.noteWrite(old)
	w.must(validStatus(*status))
	w.require(!old.Phase.Final() || status.Phase == old.Phase, "the lane left %s", old.Phase)
	w.require(status.Attempts <= w.truth.ended+1, "the lane counts %d attempts, and %d have ended", status.Attempts, w.truth.ended)
	w.require(status.Phase == old.Phase || slices.ContainsFunc(events, func(e gate.Event) bool { return e.Reason == string(status.Phase) }),
		"no event marks the way from %s to %s", old.Phase, status.Phase)
	for _, e := range events {
		w.require(e.Reason != "" && e.Message != "" && len(e.Message) <= 1024, "the API server would refuse the event %+v", e)
	}
	for _, r := range status.Requirements {
		w.require(r.State != v1alpha1.StateRunning || status.Run != nil, "%s is Running, and nothing runs", r.Name)
	}

	c := w.claim()
	switch {
	case status.Phase == v1alpha1.PhaseReviewing:
		err := c.verified()
		w.require(err == nil, "the lane is Reviewing %v against invariant 1: %v", c.work(), err)
	case status.Phase == v1alpha1.PhasePublishing && old.Phase != status.Phase:
		err := errors.Join(c.verified(), c.reviewed())
		w.require(err == nil, "the lane is Publishing %v against invariant 1: %v", c.work(), err)
	case w.condition(v1alpha1.ConditionVerified).Status == metav1.ConditionTrue:
		// A lane without terms, or past its commit point, keeps what it last knew.
		w.require(slices.ContainsFunc(w.truth.runs, func(e execution) bool {
			return e.name == protocol.PolicyCheck && e.passed && e.pod.Task.Work.Tree == status.Tree
		}), "Verified is True for %v, which policy never allowed", c.work())
	}
}

// noteWrite records what the controller has now taken in.
func (w *world) noteWrite(old v1alpha1.LaneStatus) {
	status, truth := w.status(), &w.truth
	if status.Revision != old.Revision {
		truth.revised = truth.tick()
		if slices.ContainsFunc(old.History, func(r v1alpha1.Run) bool { return r.Revision == status.Revision }) {
			truth.seen["return to a revision"]++
		}
	}
	for _, p := range w.pods {
		if p.endsAttempt && p != w.pod() {
			p.endsAttempt = false
			truth.ended++
		}
	}
	if truth.retried {
		truth.retried, truth.renewed = false, truth.ended
	}
	if status.BaseCommit != "" && status.Phase != v1alpha1.PhaseBlocked {
		for _, c := range w.inForce() {
			if !slices.Contains(truth.bound, c.Name) {
				truth.bound = append(truth.bound, c.Name)
			}
		}
	}
	truth.seen[w.condition(v1alpha1.ConditionSucceeded).Reason]++
	for _, r := range status.Requirements {
		truth.seen[string(r.Type)+" "+string(r.State)]++
	}
}

// checkRest holds a lane with nothing left to write to invariant 7: it says why
// it waits, and something will end the wait.
func (w *world) checkRest() {
	w.t.Helper()
	status, why := w.status(), w.condition(v1alpha1.ConditionSucceeded)
	w.require(why.Reason != "" && why.Message != "", "the lane is %s and does not say why", status.Phase)
	w.require(status.ObservedGeneration == w.lane.Generation, "generation %d was not observed", w.lane.Generation)
	if status.Phase.Final() {
		w.require(status.Run == nil && len(w.pods) == 0, "the lane is %s and still has a run", status.Phase)
		return
	}
	w.require(status.WaitingFor != "", "the lane is %s and does not say what it waits for", status.Phase)
	w.require(w.truth.last("", "", ledger.Cancel).at == 0, "the lane is %s after a cancel", status.Phase)
	switch {
	case status.Phase == v1alpha1.PhaseBlocked:
		w.require(len(w.pods) == 0, "the lane is Blocked and has a pod")
	case why.Reason == "Suspended":
		w.require(w.lane.Spec.Suspend, "the lane is not suspended, and says that it is")
	case why.Reason == "AwaitingSignOff":
		w.require(w.claim().reviewed() != nil, "the lane waits for a sign-off that it has, or does not need")
	case why.Reason == "Probed": // it waits for whoever made it
		w.require(w.lane.Spec.Probe && len(w.pods) == 0, "the lane says that its probe is done, and is no probe or has a pod")
	case w.busy() != "":
		w.require(w.recheck.Equal(w.pod().state.Recheck), "the pod's deadline is not watched")
	default:
		w.require(w.recheck.After(w.now), "nothing will end the wait for %s", status.WaitingFor)
	}
}
