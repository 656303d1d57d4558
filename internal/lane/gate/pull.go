package gate

import (
	"cmp"
	"fmt"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
)

// bindUntil takes status.until from the contract, until a pod may have pushed under it.
func bindUntil(l *state.Lane) *state.Wait {
	pushing := l.Status.Run != nil && l.Status.Run.Step == v1alpha1.StepPublish
	if l.Ending == nil && l.Status.Commit == "" && !pushing && !steps.PushUnconfirmed(l) {
		if l.Status.Until = ""; l.Mode() == v1alpha1.ModeChange && !l.Spec.Probe && l.Terms.Forge().Until == v1alpha1.UntilMerged {
			l.Status.Until = v1alpha1.UntilMerged
		}
	}
	if l.Ending == nil && l.Status.Until == v1alpha1.UntilMerged && l.Terms.Repository.Forge == nil {
		return unfit(reason.ContractMissing, "the contract's forge", "the lane stays with its pull request, and contract %s no longer names a forge: restore it, or cancel the lane", l.Terms.Contract.Name)
	}
	return nil
}

// observePull cancels a lane whose pull request was closed, and stops one whose pull request seems to be over, to look.
func observePull(l *state.Lane) {
	switch {
	case !l.Following():
	case l.Status.PullRequest.State == v1alpha1.PullClosed:
		cancel(l, reason.PullRequestClosed, l.Status.PullRequest.URL+" was closed")
	case l.Hint.Ended && steps.Hinted(l) && !l.Looking():
		l.InterruptRuns("the pull request seems to have been merged or closed")
	}
}

// noteBlocked lets the pull request's comment say that the work cannot go on.
func noteBlocked(l *state.Lane) {
	if l.Blocked = nil; !l.Following() || l.Busy() && !l.Looking() {
		return
	}
	if a := work(l); a.blocked {
		l.Blocked = &state.Blocked{Reason: a.wait.Reason, Retry: a.retry && retryEffect(l) != v1alpha1.RetryRefused}
	}
}

// withPull is the action of a lane that stays with its pull request. A look comes before any work,
// so that the forge stops showing a success before the change is touched again.
func withPull(l *state.Lane) action {
	if l.Status.PullRequest.State == v1alpha1.PullMerged {
		return merged(l)
	}
	a, trouble := work(l), l.Pull.Trouble
	if !l.Looking() && !steps.Follow.Due(l) {
		a.recheck = sooner(a.recheck, steps.NextLook(l))
		return a
	}
	var notBefore time.Time
	if trouble != nil && (!steps.Hinted(l) || l.Hint.Problem != "") { // news from the watcher shows that the forge is back
		notBefore = trouble.NotBefore.Time
	}
	if l.NotBefore != nil && l.NotBefore.After(notBefore) {
		notBefore = l.NotBefore.Time
	}
	held := !l.Looking() && l.Now.Before(notBefore)
	switch {
	case trouble != nil && trouble.Reason != "":
		a = untilRetry(l, trouble.Reason, "the forge: "+trouble.Message, "the pull request cannot be followed: "+trouble.Message+"; the lane keeps trying, and to try at once, ")
	case held:
		a = awaitForge(notBefore)
		if trouble != nil {
			a.wait.Message += ": " + trouble.Message
		}
	case a.step != nil || steps.Follow.Publishes(l):
		a = action{}
	}
	a.step, a.aside, a.follow, a.recheck = &steps.Follow, a.wait.Reason != "", l.Looking(), time.Time{}
	if held {
		a.recheck = notBefore
	} else if !a.follow {
		a.start = 1
	}
	return a
}

// merged ends the lane, whatever it was doing. Its reason is what a record and a reader go by.
func merged(l *state.Lane) action {
	pull := l.Status.PullRequest
	message := fmt.Sprintf("%s merged %s as commit %s", cmp.Or(pull.MergedBy, "someone"), pull.URL, pull.MergeCommit)
	if elsewhere := l.Pull.Held; elsewhere != "" {
		return ending(v1alpha1.PhaseSucceeded, reason.MergedUnverified, message+", but "+elsewhere+", so the lane does not vouch for it")
	}
	if steps.Green(l) {
		return ending(v1alpha1.PhaseSucceeded, reason.Merged, message)
	}
	return ending(v1alpha1.PhaseSucceeded, reason.MergedUnverified, message+" without a green gate, so the lane does not vouch for it")
}

func buildFails(l *state.Lane) action {
	names := steps.BrokenBuilds(l, false)
	return untilRetry(l, reason.BuildFails, "the build "+names, fmt.Sprintf(
		"the required build %s still fails on %s, and the agent has had its turns (forge.buildRepairs): run it again, push a repair, or to guide the agent, ", names, l.Status.PullRequest.URL))
}
