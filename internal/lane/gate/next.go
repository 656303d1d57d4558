package gate

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// action is what a lane does next. The zero action is that of a lane that has ended, and has nothing left to do.
type action struct {
	// step is the one that is under way, or that is to start or would. It is nil if the lane needs no run.
	step *steps.Step
	// start is how many runs of step to reserve, and grant what each may spend of the day's cost.
	start int
	grant v1alpha1.Amount
	// follow is set if the runs are under way already, and committed if they can no longer be stopped.
	follow, committed bool
	// aside is set if the run only looks at the pull request. The lane then waits for what it did before.
	aside bool
	// end ends the lane.
	end *state.Ending

	wait state.Wait
	// blocked is set if only a person can end the wait, and retry if a retry is one way.
	blocked, retry bool
	// slot is where the lane queues.
	slot v1alpha1.Slot
	// recheck is when the wait may be over, although nothing was heard.
	recheck time.Time
}

func waiting(why, short, message string) action {
	return action{wait: state.Wait{Reason: why, Short: short, Message: message}}
}

func blocked(why, short, message string) action {
	a := waiting(why, short, message)
	a.blocked = true
	return a
}

// untilRetry blocks the lane on something that a retry can end. The message goes on with how to ask for one.
func untilRetry(l *state.Lane, why, short, message string) action {
	a := blocked(why, short, message+howToRetry(l))
	a.retry = true
	return a
}

func ending(phase v1alpha1.Phase, why, message string) action {
	return action{end: &state.Ending{Phase: phase, Reason: why, Message: message}}
}

// next chooses the lane's action, and changes nothing. A lane that has ended goes through it like any other:
// one that succeeded may have been asked to verify again, and one that was cancelled may owe the forge a failure.
func next(l *state.Lane, s standing) action {
	switch {
	case s.over && (!l.Ended(v1alpha1.PhaseCancelled) || !l.OwesRetraction()):
		return action{}
	case s.unfit != nil:
		return action{wait: *s.unfit, blocked: true}
	case l.Busy() && (s.committed || !l.Looking()):
		return action{step: steps.Of(l.Status.UnderWay()[0].Step), follow: true, committed: s.committed}
	case l.Following():
		return withPull(l)
	}
	return work(l)
}

// work is the action of a lane that no run is at work for.
func work(l *state.Lane) action {
	switch o := l.Obstacle; {
	case l.Ending != nil && o != nil:
		return blocked(o.Reason, "another verify: "+o.Message, o.Message) // admission takes no retry now
	case l.Ending == nil && restored(l):
		return untilRetry(l, reason.Restored, "a retry: the lane is a copy",
			"the lane is a copy, as from a backup, and may have run and published before: cancel it, or to run it from the start, ")
	case o != nil && o.Reason == reason.AgentAsked:
		return untilRetry(l, o.Reason, "an answer: "+o.Message, "the agent asks: "+o.Message+"; amend the lane, or to answer, ")
	case o != nil && o.Reason == reason.BaseRewritten:
		return blocked(o.Reason, "a rebase: "+o.Message, o.Message)
	case o != nil:
		a := untilRetry(l, o.Reason, "a retry: "+o.Message, o.Message+"; to try again, ")
		a.wait.Message += " (a changed contract also resumes it)"
		return a
	}
	if due := steps.Due(l); due != nil {
		return start(l, due)
	}
	return rest(l)
}

// rest is the action of a lane for which no run is due.
func rest(l *state.Lane) action {
	list := l.Requirements()
	unmeasured, tried := steps.Unmeasured(l)
	switch {
	case l.Spec.Probe:
		return waiting(reason.Probed, "deletion: the probe is done", "the probe found nothing wrong: delete the lane")
	case l.Stage == state.New:
		return waiting(reason.Suspended, "spec.suspend to be unset", "the lane is suspended, and its context is ready to read with kubectl lane context: unset spec.suspend")
	case l.Stage == state.Planning:
		return awaitSignOff(l, "is the agent's plan")
	case steps.Verifying(l) && tried:
		return blocked(reason.CoverageNotMeasured, "a coverage report on the base",
			fmt.Sprintf("on the base commit, check %s left no readable report at %s, and a missing report is not zero: "+
				"repair the base and rebase, list the check in spec.fixes, or annotate the lane with %s to measure again", unmeasured.Name, unmeasured.Coverage, v1alpha1.AnnotationVerify))
	case awaitsOnlyOtherSystems(l):
		return awaitOtherSystems(l)
	case l.Ending != nil:
		return action{} // what was published cannot be taken back, whatever was found
	case list.Any(requirements.Failed):
		return failed(l)
	case steps.BrokenBuilds(l, false) != "" && l.Terms.BuildRepairs() > 0:
		return buildFails(l)
	case steps.Proven(l) && l.Following() && l.Spec.Suspend:
		return waiting(reason.Suspended, "spec.suspend to be unset", "every requirement is met, but the commit status stays pending while the lane is suspended: unset spec.suspend")
	case steps.Proven(l) && l.Following():
		return waiting(reason.AwaitingMerge, "the merge", "every requirement is met, and "+l.Status.PullRequest.URL+" has yet to be merged")
	case steps.Proven(l):
		return succeeded(l)
	}
	passed := "passed its checks"
	if bypassed := list.Where(requirements.Bypassed); len(bypassed) > 0 {
		passed += ", but for the bypassed " + strings.Join(bypassed, ", ") + ","
	}
	a := awaitSignOff(l, passed)
	if l.Following() && l.Proposed() {
		a.wait.Message += ", here or in " + l.Status.PullRequest.URL
	} else if l.Status.Until == v1alpha1.UntilMerged {
		a.wait.Message += " before it is pushed, because a push runs CI, and it changes that or what a check runs"
	}
	return a
}

func awaitSignOff(l *state.Lane, subject string) action {
	var roles []string
	for _, name := range l.Requirements().Where(requirements.Unmet) {
		roles = append(roles, strings.TrimPrefix(name, requirements.SignOffPrefix))
	}
	by := "sign-off by " + strings.Join(roles, ", ")
	return waiting(reason.AwaitingSignOff, by, fmt.Sprintf("revision %s %s and needs a %s", l.Status.Revision, subject, by))
}

func awaitOtherSystems(l *state.Lane) action {
	const defaultTimeout = time.Hour
	names := l.Requirements().Where(requirements.Unverified)
	list := strings.Join(names, ", ")
	a := waiting(reason.AwaitingExternalCheck, "the external check "+list, fmt.Sprintf("revision %s waits for another system to attest %s", l.Status.Revision, list))
	for _, name := range names {
		check, _ := l.Terms.Check(name)
		timeout := cmp.Or(check.Timeout, &metav1.Duration{Duration: defaultTimeout}).Duration
		deadline := cmp.Or(l.Requirements().Named(name).Since, &metav1.Time{Time: l.Now}).Add(timeout) // a look at the pull request may come before it is asked
		if !l.Now.Before(deadline) {
			return blocked(reason.ExternalCheckOverdue, "the overdue external check "+name,
				fmt.Sprintf("no system has attested check %s on revision %s within %s: the lane goes on when one does", name, l.Status.Revision, timeout))
		}
		a.recheck = sooner(a.recheck, deadline)
	}
	return a
}

// failed is the action after a failure for which another attempt would not help.
func failed(l *state.Lane) action {
	if name := steps.FinalFailure(l); name != "" {
		return ending(v1alpha1.PhaseFailed, reason.RequirementFailed, name+" failed: "+text.FirstLine(l.Summary(l.Evidence[l.Requirements().Named(name).Evidence])))
	}
	if check, broken := steps.Suspect(l); broken {
		return untilRetry(l, reason.BrokenOnBase, "a repair of the base: "+check+" fails there too",
			"check "+check+" fails in the same way on the base commit, so the change is not the cause: repair the base and rebase, "+
				"or to have this lane repair it, list it in spec.fixes or ")
	}
	if check := steps.Untold(l); check != "" {
		return untilRetry(l, reason.HeldOutTestsFail, "a retry: the held-out tests of "+check+" fail",
			fmt.Sprintf("the held-out tests of check %s failed again, and the agent may hear of only %s: read the check's log, and to guide the agent, ",
				check, text.Count(l.Terms.HeldOutFailures(check), "failure")))
	}
	if a := exhausted(l, steps.Of(v1alpha1.StepAgent), 1); a != nil {
		return *a
	}
	if !failedForNoChange(l) {
		names := strings.Join(l.Requirements().Where(requirements.Failed), ", ")
		return untilRetry(l, reason.RepeatedFailure, "a retry: "+names+" keeps failing", names+" failed in the same way again, even after a diagnosis: to guide the agent, ")
	}
	message := "nothing changed, even after a diagnosis: "
	if l.NothingToChange {
		message += "if that is as it should be, set spec.ifUnchanged to Succeed, which takes the verb amend; or "
	}
	return untilRetry(l, reason.NothingChanged, "a retry: nothing changed", message+"to guide the agent, ")
}

// succeeded ends a lane that has met every requirement, and has nothing to publish.
func succeeded(l *state.Lane) action {
	switch {
	case l.UpToDate():
		return ending(v1alpha1.PhaseSucceeded, reason.Unchanged, "the agent found nothing to change, so there is no branch")
	case l.Mode() == v1alpha1.ModeReadOnly:
		return ending(v1alpha1.PhaseSucceeded, reason.Reported, "the agent changed nothing, and its report is ready")
	case l.Mode() == v1alpha1.ModeScratch:
		return ending(v1alpha1.PhaseSucceeded, reason.NotPublished, fmt.Sprintf("revision %s passed policy; a scratch lane runs no checks and is never published", l.Status.Revision))
	}
	return ending(v1alpha1.PhaseSucceeded, reason.Verified, steps.Verified(l))
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
