package gate

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// standing is what observe found, beyond what it put into the lane.
type standing struct {
	// unfit is why no run may start or go on, such as a missing contract. It is nil if they may.
	unfit *state.Wait
	// committed is set once the pod exists that publishes. Nothing that has changed since can stop it.
	committed bool
	// over is set for a lane that has ended, and whose revision is not to be assessed again.
	over bool
}

func (s standing) assessable() bool { return s.unfit == nil && !s.committed && !s.over }

const (
	// publishGrace is how long a deleted lane waits to hear what came of its push.
	publishGrace = 2 * time.Minute
	// retractGrace is how long it may take to withdraw its commit status. It ends well before a deleted lane is let go unsealed.
	retractGrace = 5 * time.Minute
	// lastWords is how long a pod that was told to stop may still reach the forge.
	lastWords = 10 * time.Second
)

// observe takes in the contracts, the runs that have ended, and people's decisions.
func observe(l *state.Lane, in Input) (s standing) {
	if err := load(l, in); err != nil {
		l.End(v1alpha1.PhaseFailed, reason.LedgerUnreadable, err.Error()+": create it again")
		return standing{over: true}
	}
	s.unfit = bind(l, in)
	deleted, wasOpen := l.Stored.DeletionTimestamp, l.Ending == nil
	publishing := l.Stored.Status.Phase == v1alpha1.PhasePublishing

	// A terminating namespace would refuse Evidence, so a deleted lane hears only the runs that issue none.
	if deleted == nil || publishing || l.Ended(v1alpha1.PhaseCancelled) {
		l.EachRun(func(run *v1alpha1.Run) { fold(l, run, in.Evidence) })
	}
	switch created := publishing && l.Status.Run != nil && l.Pods[l.Status.Run.Pod].UID != ""; {
	case wasOpen && l.Ending != nil:
		return standing{over: true}
	case created && (deleted == nil || l.Now.Before(deleted.Add(publishGrace))):
		return standing{committed: true}
	case deleted != nil:
		observeDeletion(l, publishing)
	default:
		applyDecisions(l)
		observePull(l)
	}

	if l.Ended(v1alpha1.PhaseCancelled) {
		s = standing{over: true, unfit: cannotRetract(l, s.unfit)}
	} else if deleted != nil {
		s = standing{over: true}
	}
	if s.unfit != nil {
		l.InterruptRuns(s.unfit.Message)
	}
	return s
}

func load(l *state.Lane, in Input) (err error) {
	l.Now, l.Pods, l.Hint = in.Now, in.Pods, in.Hint
	for i, e := range in.Evidence {
		if e.Spec.Lane.UID == l.Stored.UID {
			l.Evidence[e.Name] = &in.Evidence[i]
		}
	}
	if in.Peers != nil {
		l.Peers = make([]v1alpha1.AgentLane, len(in.Peers))
		for i := range in.Peers {
			l.Peers[i] = *Upgrade(&in.Peers[i])
		}
	}
	if l.Ledger, err = decisions.Of(l.Stored); restored(l) && l.Status.Sequence > 0 && l.Stored.DeletionTimestamp == nil {
		// The backup brought the status too, which counts another lane's runs and decisions.
		*l.Status, l.Books, l.Ending = v1alpha1.LaneStatus{Bookkeeping: l.Status.Bookkeeping}, state.Books{}, nil
	}
	l.Status.Artifacts = cmp.Or(l.Status.Artifacts, in.Artifacts)
	l.Status.Queue.Ticket = cmp.Or(l.Status.Queue.Ticket, l.Stored.ResourceVersion)
	if l.NotBefore != nil && !l.Now.Before(l.NotBefore.Time) {
		l.NotBefore = nil
	}
	if l.Stored.DeletionTimestamp != nil {
		return nil // it ends whatever its ledger says
	}
	return err
}

// restored reports whether the lane is a copy that nobody has asked to run.
func restored(l *state.Lane) bool { return l.Ledger.Restored && l.Ledger.Count(decisions.Retry) == 0 }

// fold takes in what a run has spent and, if it is over, its answer.
func fold(l *state.Lane, run *v1alpha1.Run, evidence []v1alpha1.Evidence) {
	pod, step := l.Pods[run.Pod], steps.Of(run.Step)
	if pod.Report != nil {
		l.Track(run, pod.Report.Activity)
	} else if pod.Activity != nil {
		l.Track(run, *pod.Activity)
	}
	// After a crash, Evidence may be a pod's only trace, and would outrank whatever a second pod found.
	lost := run.PodUID != "" && run.PodUID != pod.UID ||
		pod.UID == "" && slices.ContainsFunc(evidence, func(e v1alpha1.Evidence) bool { return e.Spec.Producer.Pod == run.Pod })
	var report protocol.Report
	problem := pod.Problem
	switch {
	case lost:
		problem = &protocol.Problem{Message: fmt.Sprintf("pod %s disappeared before it gave an answer", run.Pod)}
	case pod.Report != nil:
		report = *pod.Report
	case problem == nil:
		run.PodUID = pod.UID
		return
	}
	if step.Sandboxed { // a slow git host is not the agent's doing
		l.Status.Usage.Seconds += pod.Seconds
	}
	step.Fold(l, run, report, *cmp.Or(problem, &protocol.Problem{Message: fmt.Sprintf("pod %s reported on another step", run.Pod)}))
}

// observeDeletion cancels a lane that is being deleted, so that its record tells how it ended.
func observeDeletion(l *state.Lane, publishing bool) {
	message := "the lane was deleted"
	switch {
	case l.Ended(v1alpha1.PhaseCancelled):
		return
	case l.Ending != nil:
		l.InterruptRuns(message)
		return
	case publishing && l.Mode() == v1alpha1.ModeChange && !l.Proposed():
		message += fmt.Sprintf(" while it was publishing: revision %s may have been pushed", l.Status.Revision)
	}
	if publishing && l.Busy() {
		l.NotBefore = new(metav1.NewTime(l.Now.Add(lastWords)))
	}
	cancel(l, reason.Deleted, message)
}

// cancel ends the lane. It then owes the forge a failure if it has set a commit status, or may have.
func cancel(l *state.Lane, why, message string) {
	l.End(v1alpha1.PhaseCancelled, why, message)
	l.Obstacle, l.Errors = nil, 0
	// Without its contract, the lane cannot tell that it has no forge.
	if (l.Terms.Contract == nil || l.Terms.Repository.Forge != nil) && steps.PushUnconfirmed(l) {
		l.Verdict = cmp.Or(l.Verdict, v1alpha1.CommitSuccess)
	}
}

// cannotRetract says why a cancelled lane must give up on its commit status. Any contract will do for that, even one that could prove nothing.
func cannotRetract(l *state.Lane, unbound *state.Wait) *state.Wait {
	switch deleted := l.Stored.DeletionTimestamp; {
	case deleted != nil && !l.Now.Before(deleted.Add(retractGrace)):
		return &state.Wait{Message: fmt.Sprintf("the forge could not be told within %s of the deletion", retractGrace)}
	case l.Obstacle != nil:
		return &state.Wait{Message: l.Obstacle.Message}
	case l.Terms.Contract == nil:
		return unbound
	case l.Terms.Repository.Forge == nil:
		return &state.Wait{Message: "the contract no longer names a forge"}
	}
	return nil
}
