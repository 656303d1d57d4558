package gate

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
)

// eventOf holds the reason of the Event for each decision that has no Evidence.
var eventOf = map[decisions.Kind]string{
	decisions.Verify: "VerificationRequested", decisions.Retry: "Retried", decisions.Rebase: "RebaseRequested", decisions.Amend: "Amended",
	decisions.Request: "ChangesRequested", decisions.Withdraw: "SignOffWithdrawn",
}

// applyDecisions acts, once each, on the ledger's new entries.
func applyDecisions(l *state.Lane) {
	for i := int(l.Status.ObservedDecisions); i < len(l.Ledger.Entries); i++ {
		e := l.Ledger.Entries[i]
		l.Status.ObservedDecisions++
		if sendsBack := e.Kind == decisions.Reject || e.Kind == decisions.Request; l.Following() && (sendsBack || e.Kind == decisions.Retry && e.Forge != nil) {
			if sendsBack && steps.Proving(l) {
				l.Status.PullRequest.Rounds++
			}
			l.AttemptOwed = l.AttemptOwed || e.Forge != nil // it may be about an earlier revision, and so fail nothing
		}
		switch e.Kind {
		case decisions.SignOff, decisions.Reject, decisions.Bypass:
			recordDecision(l, i)
			steps.WatchApproval(l, e)
			if e.Kind == decisions.Reject && l.Stage != state.Planning && !slices.Contains(l.Objectors, e.Subject) {
				l.Objectors = state.Last(append(l.Objectors, e.Subject), maxRoles)
			}
			continue
		case decisions.Cancel:
			l.Status.ObservedDecisions = int32(len(l.Ledger.Entries)) // nothing that follows can matter
			cancel(l, reason.Cancelled, e.Sentence())
			return
		case decisions.Verify:
			if l.VerifyAfter, l.Status.Baselines = l.Status.Sequence, nil; l.Ending != nil {
				l.Obstacle = nil // no retry can reach it any more
			}
		case decisions.Rebase:
			rebase(l)
		case decisions.Amend:
			// Work that was done for another request must not be published under this one.
			l.Obstacle, l.AttemptOwed = nil, l.AttemptOwed || e.Amends("brief", "acceptance", "agent")
		case decisions.Retry:
			retry(l, e)
		case decisions.Request, decisions.Withdraw:
		}
		l.Emit(false, eventOf[e.Kind], e.Sentence())
	}
}

// recordDecision issues the Evidence for a sign-off, a rejection or a bypass, unless it exists.
func recordDecision(l *state.Lane, index int) {
	e := l.Ledger.Entries[index]
	spec := v1alpha1.EvidenceSpec{
		Revision: e.Revision, Check: requirements.Decided(e), Type: v1alpha1.EvidenceSignOff, Result: v1alpha1.ResultPassed,
		Sequence: l.Status.Sequence + 1, Producer: v1alpha1.Producer{User: e.Author}, Summary: e.Sentence(),
	}
	if e.Kind == decisions.Reject {
		spec.Result = v1alpha1.ResultFailed
	}
	if e.Kind == decisions.Bypass {
		spec.Type, spec.Result, spec.Summary = v1alpha1.EvidenceCheck, v1alpha1.ResultBypassed, spec.Summary+"; "+decisions.BypassReminder
	}
	l.Status.Sequence = max(l.Status.Sequence, l.Issue(requirements.DecisionEvidence(l.Stored, l.Ledger, index), spec).Sequence)
}

func rebase(l *state.Lane) {
	if l.Obstacle != nil && !l.Obstacle.Spent {
		l.Obstacle = nil // it may lie in the old base
	}
	l.RebaseOwed = l.Status.BaseCommit != ""
	if run := l.Status.Run; l.RebaseOwed && run != nil && run.Step == v1alpha1.StepPrepare {
		l.InterruptRuns("the ref may have moved since this rebase began")
	}
}

func retry(l *state.Lane, e decisions.Entry) {
	if l.Pull.Trouble != nil && e.Resumes {
		l.Pull.Trouble = nil
		return // it was shown in place of any obstacle
	}
	l.Obstacle, l.Errors = nil, 0
	for i := range l.Status.Committee {
		l.Status.Committee[i].Errors = 0
	}
	if e.Resumes {
		return
	}
	l.Plans, l.Failure.Repeats, l.Status.Renewal = 0, 0, v1alpha1.Renewal{Attempts: l.EndedAttempts, Usage: l.Status.Usage}
	steps.RenewHeldOut(l)
	l.Pull.Repairs, l.Pull.Repaired = 0, ""
	if l.Stored.Status.Reason() == reason.BrokenOnBase {
		for _, base := range l.Status.Baselines {
			if !base.Passed && !slices.Contains(l.Fixing, base.Check) {
				l.Fixing = state.Last(append(l.Fixing, base.Check), state.MaxChecks)
			}
		}
	}
	if phase := l.Stored.Status.Phase; phase == v1alpha1.PhaseReviewing || phase == v1alpha1.PhasePlanning && !l.Busy() {
		l.AttemptOwed = true // or the guidance would reach nobody
	}
}
