package gate

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
)

// settle assesses the revision, and takes every step forward that needs no pod.
func settle(l *state.Lane) {
	if o := l.Obstacle; o != nil && o.Reason != reason.AgentAsked && o.Terms != l.Terms.Digest() {
		l.Obstacle = nil // the new contracts may have removed it
	}
	if t := l.Pull.Trouble; t != nil && t.Terms != l.Terms.Digest() {
		l.Pull.Trouble = nil
	}
	// The ledger is the source, so deleting a decision's Evidence undoes nothing.
	for i, e := range l.Ledger.Entries {
		if e.Kind.NamesRevision() && l.Judged(e.Revision) {
			recordDecision(l, i)
		}
	}
	for moved := true; moved; {
		l.Assess()
		noteBlocked(l)
		moved = dropUnwanted(l) || idle(l) && (steps.RepairBuild(l) || advanceStage(l) || steps.BorrowBaseline(l) || askOtherSystems(l))
	}
	noteBlocked(l) // counting a failure can block the work without moving it
}

func idle(l *state.Lane) bool { return !l.Busy() && l.Obstacle == nil && !restored(l) }

// dropUnwanted gives up the runs that would not be started now. So whatever holds when a run
// is reserved holds when its pod is created: above all, that a revision to publish is proven.
func dropUnwanted(l *state.Lane) (dropped bool) {
	l.EachRun(func(run *v1alpha1.Run) {
		step := steps.Of(run.Step)
		created := l.Pods[run.Pod].UID != ""
		if created && !step.Abandoned {
			return
		}
		wanted := step.Stale == nil || !step.Stale(l, run)
		if created {
			wanted = wanted && step.Due(l)
		} else if due := steps.Due(l); wanted && step != &steps.Follow {
			wanted = due != nil && due.First(l) == step && !suspends(l, step) && exhausted(l, due, len(l.Status.UnderWay())) == nil
		}
		if !wanted {
			l.Close(run, v1alpha1.OutcomeInterrupted, steps.Unwanted)
			dropped = true
		}
	})
	return dropped
}

// advanceStage moves the work on to its next stage, if it is ready for that.
func advanceStage(l *state.Lane) bool {
	if l.Ending != nil || !steps.Prepared(l) {
		return false
	}
	plans, before := l.Terms.PlanRule(l.Spec) != nil, l.Stage
	switch l.Stage {
	case state.New:
		switch {
		case l.Spec.Probe, l.Spec.Suspend:
		case plans:
			l.Stage = state.Planning
		case l.Mode() == v1alpha1.ModeVerifyOnly:
			l.Stage = state.Proving
		default:
			l.Stage = state.Working
		}
	case state.Planning:
		if !plans || l.Requirements().Proven() {
			l.Stage = state.Working
			l.Identify()
		}
	case state.Proving:
		if check, _ := steps.Suspect(l); steps.Repairable(l) && check == "" {
			steps.CountFailure(l)
		}
		// With no budget left the work stays finished, so that a bypass or a new contract can still let it pass.
		if due := steps.Due(l); due != nil && due.Name.RunsAgent() && exhausted(l, due, 1) == nil {
			l.Stage = state.Working
		}
	case state.Working:
	}
	return l.Stage != before
}

// askOtherSystems asks for the external checks. They come last, so that no other
// system is asked to run code that has yet to pass policy and the scans.
func askOtherSystems(l *state.Lane) (asked bool) {
	if !awaitsOnlyOtherSystems(l) {
		return false
	}
	for i, r := range l.Status.Requirements {
		if requirements.Unverified(r) && r.Since == nil {
			l.Status.Sequence++
			l.Status.Requirements[i].Sequence, l.Status.Requirements[i].Since = l.Status.Sequence, new(metav1.NewTime(l.Now))
			l.Emit(false, "ExternalCheckRequested", fmt.Sprintf("check %s on revision %s", r.Name, l.Status.Revision))
			asked = true
		}
	}
	return asked
}

func awaitsOnlyOtherSystems(l *state.Lane) bool {
	list := l.Requirements()
	ours := func(r v1alpha1.Requirement) bool { return r.Type != v1alpha1.EvidenceExternal }
	return steps.Verifying(l) && list.Any(requirements.Unverified) && !list.Any(requirements.Unverified, ours) && steps.Due(l) == nil
}
