package steps

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Follow looks at the lane's open pull request, and makes that show where the lane stands. It is not
// in the list of steps, because it does none of the work: it comes between any two, and also while the lane is Blocked.
var Follow = Step{
	Name: v1alpha1.StepFollow, Egress: toHost,
	Due: func(l *state.Lane) bool {
		return l.Following() && (Hinted(l) || statusOwed(l) || shown(l) != l.Pull.Told || !l.Now.Before(NextLook(l)))
	},
	Reserve: func(l *state.Lane, _ *v1alpha1.Run) {
		verdict, telling := gateOn(l), shown(l)
		// A pending status repeats the comment's headline. One that was withheld may have a place by now.
		// On GitLab, a new pipeline lacks the status, and would let the merge through.
		mayBeLost := verdict != v1alpha1.CommitSuccess && l.Terms.Forge().Type == v1alpha1.ForgeGitLab
		if statusOwed(l) || mayBeLost || verdict == v1alpha1.CommitPending && telling.Comment != l.Pull.Told.Comment || l.Status.CommitStatus.State == v1alpha1.CommitWithheld {
			l.Verdict, l.Status.CommitStatus = verdict, nil
		}
		l.Pull.Mark, l.Pull.LookedAt, l.Pull.Telling = l.Hint.Mark, new(metav1.NewTime(l.Now)), telling
	},
	Stale: func(l *state.Lane, _ *v1alpha1.Run) bool { return gateOn(l) != l.Verdict || shown(l) != l.Pull.Telling },
	Task: func(l *state.Lane, run *v1alpha1.Run, task *protocol.Task) {
		statusTask(l, run, task)
		if task.Status.Pull = pullTask(l); l.Pull.Telling.Body != l.Pull.Told.Body {
			task.Status.Pull.Body = &protocol.Body{Revision: l.Status.Revision, Proposal: *proposal(l), Account: l.Status.Account}
		}
	},
	Describe: saying(reason.UpdatingPullRequest, "the pull request", "reading the pull request, and bringing it up to date"),
	Fold: func(l *state.Lane, run *v1alpha1.Run, report protocol.Report, problem protocol.Problem) {
		if report.Look == nil {
			l.FailLook(run, problem)
			return
		}
		unsure := l.Pull.Told.Comment == ""
		l.Pull.Told, l.Pull.Trouble = l.Pull.Telling, nil
		foldLook(l, run, report)
		if unsure && report.Status == nil && report.Look.State == v1alpha1.PullOpen && l.Verdict == v1alpha1.CommitSuccess {
			l.Status.CommitStatus = nil // a pod that gave no answer may have taken the success back
		}
	},
}

// merge is a look that also merges, if it finds nothing new.
var merge = Step{
	Name: v1alpha1.StepMerge, Egress: toHost,
	Due: func(l *state.Lane) bool {
		return l.Following() && l.Terms.Forge().Merge != "" && Green(l) && l.Status.CommitStatus != nil && l.Pull.Held == "" && l.Pull.Queued != l.Status.Commit
	},
	Task: func(l *state.Lane, run *v1alpha1.Run, task *protocol.Task) {
		statusTask(l, run, task)
		task.Status.Pull = pullTask(l)
		task.Status.Pull.Merge = string(l.Terms.Forge().Merge)
	},
	Describe: saying(reason.Merging, "the merge", "merging the pull request"),
	Fold: func(l *state.Lane, run *v1alpha1.Run, report protocol.Report, problem protocol.Problem) {
		if report.Look == nil {
			l.Pull.Told.Comment = "" // it may have merged, which a look finds
			l.Fail(run, problem)
			return
		}
		foldLook(l, run, report)
	},
}

// gateOn is the status that the pull request's commit should have. It is never a failure while the lane can still repair it.
func gateOn(l *state.Lane) v1alpha1.CommitState {
	if Proven(l) && l.Proposed() && !l.Spec.Suspend {
		return v1alpha1.CommitSuccess
	}
	return v1alpha1.CommitPending
}

func statusOwed(l *state.Lane) bool {
	return l.Status.CommitStatus == nil || l.Status.CommitStatus.Commit != l.Status.Commit || l.Verdict != gateOn(l)
}

// Green reports whether the pull request's commit has met every requirement, and the forge was told so.
// A run that gave no answer is taken to have told it.
func Green(l *state.Lane) bool {
	set := l.Status.CommitStatus
	return Proven(l) && l.Proposed() && l.Verdict == v1alpha1.CommitSuccess && (set == nil || set.Commit == l.Status.Commit && set.State == v1alpha1.CommitSuccess)
}

// Hinted reports whether the pull request seems to have changed since the last look.
func Hinted(l *state.Lane) bool { return l.Hint.Mark != "" && l.Hint.Mark != l.Pull.Mark }

// NextLook is when to look without a hint, since the gateway can withhold those.
func NextLook(l *state.Lane) time.Time {
	if l.Pull.LookedAt == nil {
		return l.Now
	}
	pause := 12 * time.Hour
	if l.Hint.Problem != "" {
		pause = 10 * time.Minute
	}
	// A forge takes a moment to see that our success allows a merge, and gives no sign when it has.
	if since := l.Pull.GreenAt; since != nil && l.Terms.Forge().Merge != "" && Green(l) {
		pause = min(pause, 10*time.Second+4*l.Pull.LookedAt.Sub(since.Time))
	}
	return l.Pull.LookedAt.Add(pause)
}

// shown is what the pull request should say. The description tells only of a revision that it holds and that has passed the scans.
func shown(l *state.Lane) state.Shown {
	// The forge's settings are there because what a look makes of a review depends on them.
	s := state.Shown{Comment: digest.Hex(16, digest.JSON(comment(l)), digest.JSON(l.Terms.Forge()), l.Status.Commit), Body: l.Pull.Told.Body}
	if Proving(l) && l.Proposed() && l.Requirements().Proposable() {
		s.Body = digest.Hex(16, digest.JSON(l.Status.Requirements), l.Account(), l.Status.Commit, gateOn(l), digest.JSON(l.Spec))
	}
	return s
}

func pullTask(l *state.Lane) *protocol.PullTask {
	return &protocol.PullTask{
		Number: l.Status.PullRequest.Number, Branch: l.Status.Branch, KeepStatus: l.Status.CommitStatus != nil, Current: l.Following() && l.Proposed(),
		Seen: l.Pull.Seen, Since: l.Stored.CreationTimestamp.UTC(), Teams: l.Terms.ForgeTeams(), Comment: comment(l),
	}
}

// foldLook takes in a pull request. The gate ends the lane if that is no longer open.
func foldLook(l *state.Lane, run *v1alpha1.Run, report protocol.Report) {
	look, pull := *report.Look, l.Status.PullRequest
	if set := report.Status; set != nil {
		if set.State == v1alpha1.CommitPending {
			l.Verdict = set.State // the pod found news, and held the success back
		}
		keepStatus(l, *set)
	} else if l.Status.CommitStatus == nil {
		l.Verdict = v1alpha1.CommitPending // it found the pull request over, and set nothing
	}
	moved := look.Head != l.Status.Commit
	pull.State, pull.MergeCommit, pull.MergedBy = look.State, text.Line(look.MergeCommit, 64), text.Line(look.MergedBy, 255)
	l.Pull.Moved, l.Pull.Held, l.Pull.Notes, l.Pull.Failed = moved, text.Line(look.Held, 256), lines(look.Notes, 2, 512), look.Failed
	if report.Status != nil && report.Status.State == v1alpha1.CommitSuccess {
		l.Pull.GreenAt, l.Pull.Held = l.Pull.LookedAt, "" // it was read before the success was set
	}
	if look.Queued {
		l.Pull.Queued = look.Head
	}
	message := fmt.Sprintf("the pull request is %s at commit %s", look.State, look.Head)
	if l.Terms.Contract == nil {
		l.Pull.Told.Comment = "" // only the contract tells what a review counts for, so the lane looks again when that is back
	} else if look.State == v1alpha1.PullOpen && l.Stored.DeletionTimestamp == nil {
		relay(l, look.Remarks)
		if look.Outdated && l.Proposed() {
			l.RebaseOwed, message = true, message+", and must be rebased"
		}
	}
	l.Close(run, v1alpha1.OutcomeCompleted, message)
}

// notePushed records where the branch stands. The revision is empty if the lane has had none with that commit's tree.
func notePushed(l *state.Lane, commit, revision string) {
	const kept = 16
	l.Status.Commit, l.Status.PullRequest.Revision = commit, revision
	l.Pull.Pushed = state.Last(append(l.Pull.Pushed, state.Pushed{Commit: commit, Revision: revision}), kept)
	l.Pull.Moved, l.Pull.Rebased, l.Pull.Failed = false, l.Pull.Rebased && revision == "", nil
}
