package steps

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// continuesBranch reports whether the lane started from the branch of an earlier one in its workspace, and adds to it.
// Through spec.head it does so only on a forge, where there is a pull request to update.
func continuesBranch(l *state.Lane) bool {
	return l.Status.Continuation.Work == v1alpha1.EarlierWorkBranch ||
		l.Terms.Repository.Forge != nil && strings.HasPrefix(l.Spec.Head, protocol.BranchPrefix(l.Stored.Namespace))
}

func branch(l *state.Lane) string {
	if continuesBranch(l) {
		return cmp.Or(l.Status.Continuation.Branch, l.Spec.Head)
	}
	return protocol.BranchPrefix(l.Stored.Namespace) + l.Stored.Name
}

// continues returns the commit to push on top of, or "" for a new branch.
func continues(l *state.Lane) string {
	if continuesBranch(l) {
		return cmp.Or(l.Status.Commit, l.Status.HeadCommit)
	}
	return l.Status.Commit
}

func publishTask(l *state.Lane, _ *v1alpha1.Run, task *protocol.Task) {
	task.Publish = &protocol.PublishTask{
		Repository: l.Terms.ToWrite(),
		Revision:   l.Status.Revision,
		Branch:     branch(l),
		Message:    commitMessage(l),
		Account:    l.Status.Account,
		Trailers:   trailers(l),
		Time:       l.Stored.CreationTimestamp.UTC(),
		Ref:        l.Spec.Ref,
		Stacked:    len(l.Dependencies) > 0,
		Continues:  continues(l),
		SigningKey: l.Terms.SigningKey(),
	}
	switch {
	case l.Following(): // the look that comes next says what was pushed
	case l.Status.Until == v1alpha1.UntilMerged:
		task.Publish.Proposal = proposal(l)
		task.Publish.Proposal.Verdict = spell(l, v1alpha1.CommitPending)
	default:
		task.Publish.Proposal = proposal(l)
	}
}

func statusTask(l *state.Lane, _ *v1alpha1.Run, task *protocol.Task) {
	task.Status = &protocol.StatusTask{Repository: l.Terms.ToWrite(), Commit: judged(l), Verdict: spell(l, l.Verdict)}
	if judged(l) == "" {
		task.Status.Pushed = &protocol.Pushed{Branch: branch(l), Revision: l.Status.Revision, After: cmp.Or(continues(l), l.Status.BaseCommit)}
	}
	if l.Ended(v1alpha1.PhaseCancelled) && l.Status.Until == v1alpha1.UntilMerged && l.Status.PullRequest != nil {
		task.Status.Pull = pullTask(l)
	}
}

// spell puts a commit status into words.
func spell(l *state.Lane, verdict v1alpha1.CommitState) protocol.WantedStatus {
	names := func(test requirements.Test) string { return strings.Join(l.Requirements().Where(test), ", ") }
	var says string
	switch {
	case l.Ended(v1alpha1.PhaseCancelled):
		says = "Cancelled"
	case verdict == v1alpha1.CommitFailure && PushUnconfirmed(l):
		says = "Withdrawn"
	case verdict == v1alpha1.CommitFailure:
		says = "Failed: " + names(requirements.Failed)
	case verdict == v1alpha1.CommitPending && l.Ending == nil && l.Status.Until == v1alpha1.UntilMerged:
		says = comment(l).Headline
	case verdict == v1alpha1.CommitPending:
		says = "Waiting for " + cmp.Or(names(requirements.Unmet), "a rebase")
	case l.Requirements().Any(requirements.Bypassed):
		says = "Passed, but for the bypassed " + names(requirements.Bypassed)
	default:
		says = "Passed " + text.Count(len(l.Requirements().Where(requirements.Met)), "requirement")
	}
	return protocol.WantedStatus{
		State:              verdict,
		Description:        text.Line(fmt.Sprintf("%s (lane %s/%s)", says, l.Stored.Namespace, l.Stored.Name), protocol.MaxDescriptionSize),
		Ref:                l.Spec.Ref,
		PassedDependencies: l.PassedDependencies,
	}
}
