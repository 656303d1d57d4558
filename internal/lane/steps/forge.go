package steps

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// What the host should show is a function of the lane: its branch and pull request once the revision is
// publishable, and the commit status that wanted gives. These two steps make it so. They differ only in
// whether the pod pushes, and either may be repeated, because each finds what an earlier try did.
var (
	publish = Step{
		Name: v1alpha1.StepPublish, Egress: toHost,
		Due: publishable,
		Reserve: func(l *state.Lane, _ *v1alpha1.Run) {
			if !l.Following() {
				l.Status.CommitStatus = nil
			}
		},
		Task: publishTask,
		Describe: func(l *state.Lane, _ *v1alpha1.Run) state.Wait {
			return state.Wait{Reason: reason.Pushing, Short: "the push", Message: fmt.Sprintf("pushing revision %s to %s", l.Status.Revision, branch(l))}
		},
		Fold: func(l *state.Lane, run *v1alpha1.Run, report protocol.Report, problem protocol.Problem) {
			if report.Publish != nil {
				foldPublish(l, run, *report.Publish)
				return
			}
			if l.Following() && problem.Obstacle == reason.BranchMoved {
				problem.Obstacle, l.Pull.Told.Comment = "", "" // a look finds what has been pushed
			}
			l.Fail(run, problem)
		},
	}
	status = Step{
		Name: v1alpha1.StepStatus, Egress: toHost,
		Due: func(l *state.Lane) bool {
			verdict := wanted(l)
			return verdict != "" && (verdict != l.Verdict || l.Status.CommitStatus == nil)
		},
		// Until the run answers, nobody knows whether the forge has the old status or the new.
		Reserve: func(l *state.Lane, _ *v1alpha1.Run) { l.Verdict, l.Status.CommitStatus = wanted(l), nil },
		Stale:   func(l *state.Lane, _ *v1alpha1.Run) bool { return wanted(l) != l.Verdict },
		Task:    statusTask,
		Describe: func(l *state.Lane, _ *v1alpha1.Run) state.Wait {
			message := fmt.Sprintf("setting the status of %s to %s", cmp.Or(judged(l), "the commit on "+branch(l)), l.Verdict)
			return state.Wait{Reason: reason.SettingStatus, Short: "the commit status", Message: message}
		},
		Fold: folding(func(r protocol.Report) *protocol.CommitStatus { return r.Status }, foldStatus),
	}
)

// Proven reports whether a lane that has not ended has met every requirement, for work that nobody has asked to be replaced.
func Proven(l *state.Lane) bool { return l.Ending == nil && Proving(l) && l.Requirements().Proven() }

// Publishes reports whether a run of the step would make the lane's result known, by a push or by a success on the forge.
func (s *Step) Publishes(l *state.Lane) bool {
	return s == &publish || s == &merge || s == &status && Proven(l) || s == &Follow && gateOn(l) == v1alpha1.CommitSuccess && statusOwed(l)
}

// publishable reports whether the revision may be pushed, and has yet to be. A lane that stays with its pull request gathers its
// sign-offs there. But a push runs the host's CI with its secrets, so a change to that, or to what a check runs, needs them first.
func publishable(l *state.Lane) bool {
	if l.Mode() != v1alpha1.ModeChange || l.Ending != nil || !Proving(l) || l.UpToDate() || l.Proposed() {
		return false
	}
	list := l.Requirements()
	policy := l.Evidence[list.Named(protocol.PolicyCheck).Evidence]
	return list.Proven() || l.Status.Until == v1alpha1.UntilMerged && list.Proposable() && policy != nil && policy.Spec.SafeToPush
}

// wanted is what the forge should say of the lane's commit now, or "" for nothing.
// A lane that publishes has no commit to speak of until it has succeeded, unless a push gave no answer.
func wanted(l *state.Lane) v1alpha1.CommitState {
	list, spoken := l.Requirements(), l.Verdict != ""
	verifies := l.Mode() == v1alpha1.ModeVerifyOnly && l.Status.HeadCommit != "" && !l.Spec.Probe
	switch {
	case l.Terms.Repository.Forge == nil, l.Following():
		return ""
	case PushUnconfirmed(l) && publishable(l):
		return "" // publishing again settles it
	case PushUnconfirmed(l):
		return v1alpha1.CommitFailure
	case !spoken && (!verifies || l.Ending != nil):
		return ""
	case l.Ended(v1alpha1.PhaseSucceeded) && l.Status.Until == v1alpha1.UntilMerged && l.Status.PullRequest != nil && !l.Proposed():
		return "" // it was merged without the lane's last work, and verifying that says nothing of the commit
	case l.Ended(v1alpha1.PhaseCancelled), list.Any(requirements.Failed):
		return v1alpha1.CommitFailure
	case Proving(l) && list.Proven():
		return v1alpha1.CommitSuccess
	case spoken, !list.Any(requirements.Unverified):
		return v1alpha1.CommitPending
	}
	return ""
}

// PushUnconfirmed reports whether a publish pod gave no answer, and so may have left a commit with a success.
func PushUnconfirmed(l *state.Lane) bool {
	if l.Mode() != v1alpha1.ModeChange || l.Status.Commit != "" {
		return false
	}
	for _, run := range slices.Backward(l.Status.History) {
		if (run.Step == v1alpha1.StepStatus || run.Step == v1alpha1.StepPublish) && run.Outcome == v1alpha1.OutcomeCompleted {
			break
		}
		if run.Step == v1alpha1.StepPublish && (run.PodUID != "" || run.Outcome == v1alpha1.OutcomeError) {
			return true
		}
	}
	return l.Verdict != ""
}

// judged is the commit that the lane's status is for. It is empty if only the host knows it.
func judged(l *state.Lane) string {
	if l.Mode() == v1alpha1.ModeChange {
		return l.Status.Commit
	}
	return l.Status.HeadCommit
}

func foldPublish(l *state.Lane, run *v1alpha1.Run, report protocol.PublishReport) {
	if report.Conflicts {
		l.RebaseOwed = true
		l.Close(run, v1alpha1.OutcomeCompleted, "pushed nothing, because the change no longer merges cleanly")
		return
	}
	l.Status.Branch, l.Status.Commit = cmp.Or(report.Branch, branch(l)), report.Commit
	message := fmt.Sprintf("pushed revision %s to %s", l.Status.Revision, l.Status.Branch)
	if pull := report.PullRequest; pull != nil {
		l.Status.PullRequest = &v1alpha1.PullRequest{URL: text.Line(pull.URL, 1024), Number: pull.Number}
		message += " and proposed it in " + l.Status.PullRequest.URL
	}
	if report.Unmet != "" {
		unmet := "not as forge.pullRequest asks: " + text.Line(report.Unmet, 512)
		l.Emit(true, "PullRequestIncomplete", "the pull request was opened, but "+unmet)
		message += ", but " + unmet
	}
	if l.Status.Until == v1alpha1.UntilMerged && l.Status.PullRequest != nil {
		l.Verdict, l.Status.CommitStatus = v1alpha1.CommitPending, report.Status
		l.Status.PullRequest.State = v1alpha1.PullOpen
		notePushed(l, report.Commit, l.Status.Revision)
		l.Close(run, v1alpha1.OutcomeCompleted, message)
		l.Emit(false, "Pushed", message)
		return
	}
	caveat := ""
	if report.Status != nil {
		l.Verdict = v1alpha1.CommitSuccess
		caveat = keepStatus(l, *report.Status)
	}
	l.Close(run, v1alpha1.OutcomeCompleted, message)
	l.End(v1alpha1.PhaseSucceeded, reason.Published, message+caveat)
}

func foldStatus(l *state.Lane, run *v1alpha1.Run, set protocol.CommitStatus) {
	if PushUnconfirmed(l) {
		l.Verdict = "" // the lane is done with that commit
		if l.Ending == nil && l.Status.Until == v1alpha1.UntilMerged {
			l.Status.Commit = set.Commit // unless it is to push on top of it
		}
	}
	if set.Commit == "" {
		l.Close(run, v1alpha1.OutcomeCompleted, "nothing had been pushed, so there is no status to take back")
		return
	}
	caveat := keepStatus(l, set)
	l.Close(run, v1alpha1.OutcomeCompleted, fmt.Sprintf("the status of commit %s is %s: %s", set.Commit, set.State, set.Description))
	if l.Ending == nil && l.Verdict == v1alpha1.CommitSuccess {
		l.End(v1alpha1.PhaseSucceeded, reason.Verified, Verified(l)+caveat)
	}
}

// Verified is the message of a lane that only verifies, and has passed.
func Verified(l *state.Lane) string {
	return fmt.Sprintf("revision %s of %s met every requirement", l.Status.Revision, l.Spec.Head)
}

// keepStatus returns the end of a sentence about a lane that passed, if the forge was not told so.
func keepStatus(l *state.Lane, set protocol.CommitStatus) (caveat string) {
	set.Description = text.Line(set.Description, protocol.MaxDescriptionSize)
	if l.Status.CommitStatus = &set; l.Verdict == v1alpha1.CommitSuccess && set.State != v1alpha1.CommitSuccess {
		caveat = fmt.Sprintf(", but the commit status is %s: %s", set.State, set.Description)
		l.Emit(true, "StatusNotEarned", "the revision passed"+caveat)
	}
	return caveat
}
