package gate_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func (w *world) require(holds bool, format string, args ...any) {
	w.t.Helper()
	if !holds {
		w.t.Fatalf(format, args...)
	}
}

// decide calls the gate, and again with the workspace's lanes if it wants them.
func (w *world) decide(in gate.Input) gate.Decision {
	w.t.Helper()
	decision := w.decideTwice(in)
	if decision.WantsPeers {
		in.Peers = append([]v1alpha1.AgentLane{*w.lane}, w.peers...)
		decision = w.decideTwice(in)
		w.require(!decision.WantsPeers, "the gate wants the peers that it has")
	}
	return decision
}

// decideTwice holds the gate to leaving its input alone, and to giving the same
// answer in whatever order the API server lists things.
func (w *world) decideTwice(in gate.Input) gate.Decision {
	w.t.Helper()
	if w.hasty {
		return gate.Decide(in)
	}
	twin := in
	twin.Lane = in.Lane.DeepCopy()
	twin.Peers = (&v1alpha1.AgentLaneList{Items: in.Peers}).DeepCopy().Items
	twin.Contracts = (&v1alpha1.BackpressureContractList{Items: in.Contracts}).DeepCopy().Items
	twin.Evidence = (&v1alpha1.EvidenceList{Items: in.Evidence}).DeepCopy().Items

	decision := gate.Decide(in)
	w.require(reflect.DeepEqual(in, twin), "Decide changed its input")
	slices.Reverse(twin.Contracts)
	slices.Reverse(twin.Evidence)
	slices.Reverse(twin.Peers)
	if again := gate.Decide(twin); !reflect.DeepEqual(decision, again) {
		same(w.t, "a repeated decision", decision, again)
	}
	return decision
}

func (w *world) checkLaunch(launch gate.Launch, decision gate.Decision) {
	w.t.Helper()
	run, task, truth := launch.Run, launch.Task, &w.truth
	stored := w.status().RunIn(run.Pod)
	w.require(stored != nil && stored.Sequence == run.Sequence, "run %d is launched before its reservation is stored", run.Sequence)
	w.require(!truth.launched[run.Sequence], "run %d is launched twice", run.Sequence)
	retracts := task.Status != nil && w.status().Phase == v1alpha1.PhaseCancelled
	w.require(retracts || !w.lane.Spec.Suspend || run.Step == v1alpha1.StepFollow || run.Step == v1alpha1.StepPrepare && w.status().Attempts == 0, "run %d is launched while the lane is suspended", run.Sequence)
	w.require(retracts || truth.last("", "", decisions.Cancel).at == 0, "run %d is launched after a cancel", run.Sequence)
	w.require(steps.Of(run.Step).Sandboxed || !w.now.Before(truth.comeBack), "run %d (%s) is launched before the forge said to come back", run.Sequence, run.Step)
	truth.launched[run.Sequence] = true

	truth.seen[string(run.Step)]++
	w.require(!run.Step.RunsAgent() || w.mode() != v1alpha1.ModeVerifyOnly, "a lane that only verifies runs the agent")
	w.require(run.Step != v1alpha1.StepPlan || !truth.pastPlanning, "the agent plans after Planning")
	b := task.Baseline
	w.require(b == nil || b.Overlay != nil || b.Comparison != nil || b.HeldOut != nil || task.Work.Tree == "", "the change reaches the run that measures the base")
	if run.Step.RunsAnyAgent() {
		w.checkBundle(*task.Agent)
	}
	if run.Step == v1alpha1.StepReview {
		w.checkReviewer(launch, decision)
	}
	if run.Step == v1alpha1.StepAgent {
		w.require(task.Agent.Attempt == truth.ended+1, "attempt %d follows %d that ended", task.Agent.Attempt, truth.ended)
		budget := cmp.Or(w.shop().Budget.Attempts, 3)
		w.require(truth.retried || truth.ended-truth.renewed < budget, "attempt %d is past the budget of %d", task.Agent.Attempt, budget)
		w.require(task.Agent.Command.Timeout > 0, "the agent starts with no time left")
	}
	if task.Verify != nil && truth.acted != nil {
		ended := truth.acted.state.Report.Agent
		w.require(!ended.Died && !ended.Interrupted && ended.Question == "", "unfinished work is judged, against invariant 9")
	}
	c := claim{w, task.Work.Base, task.Work.Tree, digest.Revision(task.Work.Base, task.Work.Tree), slices.Concat(w.evidence, decision.Evidence)}
	if w.pull != nil {
		w.checkPullLaunch(task, run.Step, c)
	}
	if task.Status != nil {
		w.checkVerdict(task, decision)
	}
	if task.Publish != nil {
		w.require(w.mode() == v1alpha1.ModeChange, "a %s lane publishes", w.mode())
		err := c.mayPush()
		w.require(err == nil, "the lane publishes %v against invariant 1: %v", c.work(), err)
		w.require(c.base == truth.prepared.state.Report.Prepare.Base && task.Publish.Revision == c.revision, "the push is not of the verified revision")
		w.require(truth.prepared.created > truth.last("", "", decisions.Rebase).at, "the push overtakes a rebase")
		w.require(truth.isAccount(task.Publish.Account), "the commit's message is not the one that was scanned")
		for _, check := range w.shop().Checks {
			skipped := strings.Contains(task.Publish.Trailers, "Lanekeeper-Skipped: "+check.Name+"\n")
			w.require(skipped != c.applies(check), "the trailers are wrong about %s:\n%s", check.Name, task.Publish.Trailers)
		}
		w.require(w.status().Phase == v1alpha1.PhasePublishing, "the push starts while admission still takes decisions")
	}
}

// checkBundle holds an agent to the newest bundle, which must be of this base and this request.
func (w *world) checkBundle(task protocol.AgentTask) {
	w.t.Helper()
	p, spec := w.truth.bundled, w.lane.Spec
	w.require(p != nil && task.Bundle != nil && *task.Bundle == p.state.Report.Prepare.Context.Bundle, "an agent starts without the newest bundle")
	built := p.Task.Prepare.Context
	w.require(p.state.Report.Prepare.Base == w.status().BaseCommit && built.Brief == spec.Brief && slices.Equal(built.Scope, v1alpha1.Strings(spec.Scope)) &&
		reflect.DeepEqual(built.Overrides, spec.Context.Overrides), "an agent starts with a stale bundle")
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
	w.noteAnswers()
	w.checkPlanning(old)
	w.noteWrite(old)
	if !w.hasty {
		w.must(validStatus(*status))
	}
	w.checkTimes(old)
	w.require(!old.Phase.Final() || status.Phase == old.Phase, "the lane left %s", old.Phase)
	w.require(status.Attempts <= w.truth.ended+1, "the lane counts %d attempts, and %d have ended", status.Attempts, w.truth.ended)
	w.require(status.Phase == old.Phase || slices.ContainsFunc(events, func(e gate.Event) bool { return e.Reason == string(status.Phase) }),
		"no event marks the way from %s to %s", old.Phase, status.Phase)
	for _, e := range events {
		w.require(e.Reason != "" && e.Message != "" && len(e.Message) <= 1024, "the API server would refuse the event %+v", e)
	}
	w.checkRequirements()

	c := w.claim()
	switch {
	case status.Phase == v1alpha1.PhaseReviewing:
		err := c.verified()
		w.require(err == nil, "the lane is Reviewing %v against invariant 1: %v", c.work(), err)
	case old.Phase != status.Phase && status.Phase == v1alpha1.PhasePublishing && status.Run != nil && status.Run.Step == v1alpha1.StepPublish:
		w.require(c.mayPush() == nil, "the lane is about to push %v against invariant 1: %v", c.work(), c.mayPush())
	case old.Phase != status.Phase && status.Reason() == "Merged":
		err := errors.Join(c.verified(), c.reviewed(), w.unserved(false))
		w.require(err == nil, "the lane vouches for the merge of %v against invariant 1: %v", c.work(), err)
	case old.Phase != status.Phase && (status.Phase == v1alpha1.PhasePublishing ||
		status.Phase == v1alpha1.PhaseSucceeded && w.mode() != v1alpha1.ModeChange && status.CommitStatus == nil):
		err := errors.Join(c.verified(), c.reviewed())
		w.require(err == nil, "the lane is %s with %v against invariant 1: %v", status.Phase, c.work(), err)
	case old.Phase != status.Phase && status.Phase == v1alpha1.PhaseFailed && w.condition(v1alpha1.ConditionSucceeded).Reason != "LedgerUnreadable":
		w.require(w.mode() == v1alpha1.ModeVerifyOnly || w.mode() == v1alpha1.ModeReadOnly && len(c.work()) > 0, "a lane has Failed that its agent could repair")
	case w.condition(v1alpha1.ConditionVerified).Status != metav1.ConditionTrue:
	case len(status.Requirements) == 1 && w.lane.Spec.IfUnchanged == v1alpha1.IfUnchangedSucceed:
		w.require(len(c.work()) == 0 && w.truth.acted.state.Report.Agent.Succeeded, "%v passes for unchanged", c.work())
	case old.Phase == v1alpha1.PhaseSucceeded && old.WaitingFor != "" && status.WaitingFor == "":
		w.truth.seen["verified afterwards"]++
		err := c.verified()
		w.require(err == nil, "the lane is verified afterwards against invariant 1: %v", err)
	default:
		// A lane without terms, or past its commit point, keeps what it last knew.
		w.require(slices.ContainsFunc(w.truth.runs, func(e execution) bool {
			return e.name == protocol.PolicyCheck && e.passed && e.pod.Task.Work.Tree == status.Tree
		}), "Verified is True for %v, which policy never allowed", c.work())
	}
}

// checkRequirements keeps what is skipped apart from what is proven.
func (w *world) checkRequirements() {
	w.t.Helper()
	status, met, applying := w.status(), 0, 0
	for _, r := range status.Requirements {
		w.require(r.Why != "", "%s does not say why it is %s", r.Name, r.State)
		awaited := r.Type == v1alpha1.EvidenceExternal && status.Phase != v1alpha1.PhaseCancelled && status.Phase != v1alpha1.PhaseFailed
		w.require(r.State != v1alpha1.StateRunning || len(status.UnderWay()) > 0 || awaited, "%s is Running, and nothing runs", r.Name)
		if r.State == v1alpha1.StateSkipped {
			w.require(r.Name != protocol.PolicyCheck && r.Evidence == "", "%s is skipped, with the Evidence %q", r.Name, r.Evidence)
			continue
		}
		if applying++; r.State == v1alpha1.StatePassed || r.State == v1alpha1.StateBypassed {
			met++
		}
	}
	w.require(applying == 0 || status.Evidence == fmt.Sprintf("%d/%d", met, applying), "the lane counts %s, and %d of %d are met", status.Evidence, met, applying)
	if status.Phase == v1alpha1.PhaseReviewing {
		for _, check := range w.shop().Checks {
			state := w.requirement(check.Name).State
			w.require((state == v1alpha1.StateSkipped) != w.claim().applies(check), "%s is %s for %v", check.Name, state, w.claim().work())
		}
	}
}

// checkPlanning lets a lane out of Planning only with an accepted plan, and never back in.
func (w *world) checkPlanning(old v1alpha1.LaneStatus) {
	w.t.Helper()
	status, truth := w.status(), &w.truth
	if status.Plan != nil {
		answer, err := json.Marshal(status.Plan)
		w.require(err == nil && string(answer) == truth.planned.state.Report.Agent.Answer, "the lane's plan is not the agent's last")
	}
	switch phase := w.workingPhase(); {
	case phase == v1alpha1.PhasePending || phase == v1alpha1.PhasePlanning:
		w.require(!truth.pastPlanning, "the lane is back in %s", phase)
	case truth.pastPlanning:
		w.require(reflect.DeepEqual(old.Plan, status.Plan), "the plan changes after Planning")
	case !phase.Final():
		c := w.claim()
		c.revision, truth.pastPlanning = old.Revision, true
		err := c.planAccepted()
		w.require(err == nil, "the lane goes on to %s against invariant 1: %v", phase, err)
	}
}

// noteAnswers records whose reports the controller has now taken in.
func (w *world) noteAnswers() {
	if w.lane.DeletionTimestamp != nil {
		return // it gives up its runs unheard
	}
	for _, p := range w.pods {
		if problem := p.state.Problem; problem != nil && !w.current(p) && problem.RetryAt.After(w.truth.comeBack) {
			w.truth.comeBack = problem.RetryAt
		}
		report := p.state.Report
		if report == nil || p.noted || w.current(p) {
			continue
		}
		switch p.noted = true; {
		case report.Look != nil:
			w.noteLook(p)
		case p.Run.Step == v1alpha1.StepPrepare:
			if !report.Prepare.KeptBase {
				w.truth.prepared = p
			}
			if report.Prepare.Context != nil {
				w.truth.bundled = p
			}
		case p.Run.Step == v1alpha1.StepPlan && report.Agent.Answer != "":
			w.truth.planned = p
		case p.Run.Step == v1alpha1.StepAgent && report.Agent.Captured != nil:
			w.truth.acted = p
		}
	}
}

// noteWrite records what the controller has now taken in.
func (w *world) noteWrite(old v1alpha1.LaneStatus) {
	status, truth := w.status(), &w.truth
	if status.Revision != old.Revision {
		if p := truth.prepared; w.stays() && p != nil && old.RunIn(p.Run.Pod) != nil && p.state.Report.Prepare.SamePatch {
			truth.samePatch = append(truth.samePatch, old.Revision)
		} else {
			truth.revised, truth.samePatch = truth.tick(), nil
		}
		if slices.ContainsFunc(old.History, func(r v1alpha1.Run) bool { return r.Revision == status.Revision }) {
			truth.seen["return to a revision"]++
		}
	}
	for _, p := range w.pods {
		if p.endsAttempt && p != w.pod() {
			p.endsAttempt = false
			truth.ended++
			for _, r := range w.remarks() {
				r.served = r.served || r.heard && strings.Contains(p.Task.Agent.Prompt, r.Note)
			}
		}
	}
	if n := len(status.History); n > 0 && status.History[n-1].Step == v1alpha1.StepFollow && status.History[n-1].Outcome == v1alpha1.OutcomeError {
		truth.troubled = true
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
	if old.Tree != "" && status.BaseCommit != old.BaseCommit {
		truth.seen["rebased"]++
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
	if gate.Closed(w.lane) {
		w.require(status.Phase.Final() && len(status.UnderWay()) == 0 && len(w.pods) == 0 && status.WaitingFor == "" && status.Queue.Slot == "",
			"the lane is closed while it is %s and waits for %q", status.Phase, status.WaitingFor)
		w.checkLastWord()
		return
	}
	w.require(status.WaitingFor != "", "the lane is %s and does not say what it waits for", status.Phase)
	if w.stays() && w.checkPullRest() {
		return
	}
	w.require(w.truth.last("", "", decisions.Cancel).at == 0 || status.Phase == v1alpha1.PhaseCancelled, "the lane is %s after a cancel", status.Phase)
	switch {
	case status.Phase == v1alpha1.PhaseBlocked:
		w.require(len(w.pods) == 0, "the lane is Blocked and has a pod")
	case why.Reason == "Suspended":
		w.require(w.lane.Spec.Suspend, "the lane is not suspended, and says that it is")
	case why.Reason == "AwaitingSignOff" && status.Phase == v1alpha1.PhasePlanning:
		w.truth.seen["a plan in review"]++
		w.require(w.claim().planAccepted() != nil, "the plan waits for a sign-off that it has, or does not need")
	case why.Reason == "AwaitingSignOff":
		w.require(w.claim().convinced() == nil, "a person is asked before the committee has approved")
		w.require(w.claim().reviewed() != nil, "the lane waits for a sign-off that it has, or does not need")
	case why.Reason == "Probed": // it waits for whoever made it
		w.require(w.lane.Spec.Probe && len(w.pods) == 0, "the lane says that its probe is done, and is no probe or has a pod")
	case w.busy() != "":
		w.require(w.recheck.Equal(w.pod().state.Recheck), "the pod's deadline is not watched")
	case status.Queue.Slot == v1alpha1.SlotQueued || status.Queue.Slot == v1alpha1.SlotAwaitingFunds && w.recheck.IsZero():
		w.require(slices.ContainsFunc(w.peers, func(l v1alpha1.AgentLane) bool { return !l.Status.Phase.Final() }), "the lane queues behind nobody")
	case why.Reason == "DependencyMissing", why.Reason == "AwaitingDependency":
		w.require(len(w.lane.Spec.DependsOn) > 0 && (len(w.peers) == 0 || !w.peers[0].Status.Phase.Final()), "the lane waits for a dependency that has ended")
	case status.Phase == v1alpha1.PhaseSucceeded && w.recheck.IsZero():
		// It cannot be Blocked, so only waitingFor tells what a person must do.
		w.require(len(w.pods) == 0, "the lane waits for a person and has a pod")
	default:
		w.require(w.recheck.After(w.now), "nothing will end the wait for %s", status.WaitingFor)
	}
}
