package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// verdict is what the forge should say of the lane's commit now, or "" for nothing.
// A lane that publishes has no commit to speak of until it has succeeded, unless a push gave no answer.
func (d *decider) verdict() v1alpha1.CommitState {
	spoken := d.books.Verdict != ""
	verifies := d.mode() == v1alpha1.ModeVerifyOnly && d.status.HeadCommit != "" && !d.Lane.Spec.Probe
	switch {
	case d.terms.Repository.Forge == nil:
		return ""
	case d.pushUnconfirmed() && d.status.Phase != v1alpha1.PhaseCancelled && d.readyToPublish():
		return "" // publishing again settles it
	case d.pushUnconfirmed():
		return v1alpha1.CommitFailure
	case !spoken && !verifies:
		return ""
	case d.status.Phase == v1alpha1.PhaseCancelled, len(d.where(failed)) > 0:
		return v1alpha1.CommitFailure
	case len(d.where(unmet)) == 0 && !d.books.RebaseOwed:
		return v1alpha1.CommitSuccess
	case spoken, len(d.where(unverified)) == 0:
		return v1alpha1.CommitPending
	}
	return ""
}

// owes reports whether the forge is not known to have been told a verdict.
func (d *decider) owes(verdict v1alpha1.CommitState) bool {
	return verdict != "" && (verdict != d.books.Verdict || d.status.CommitStatus == nil)
}

// announce reserves a run that sets the commit status. Until that run answers,
// nobody knows whether the forge has the old status or the new.
func (d *decider) announce() bool {
	if !d.start(v1alpha1.StepStatus) {
		return false
	}
	d.books.Verdict, d.status.CommitStatus = d.verdict(), nil
	d.wait = d.runWait()
	return true
}

// judged is the commit that the lane's status is for. It is empty if only the host knows it.
func (d *decider) judged() string {
	if d.mode() == v1alpha1.ModeChange {
		return d.status.Commit
	}
	return d.status.HeadCommit
}

// spell puts a verdict into words.
func (d *decider) spell(state v1alpha1.CommitState) protocol.Verdict {
	var says string
	switch bypassed := d.where(waived); {
	case d.status.Phase == v1alpha1.PhaseCancelled:
		says = "Cancelled"
	case state == v1alpha1.CommitFailure && d.pushUnconfirmed():
		says = "Withdrawn"
	case state == v1alpha1.CommitFailure:
		says = "Failed: " + strings.Join(d.where(failed), ", ")
	case state == v1alpha1.CommitPending:
		says = "Waiting for " + cmp.Or(strings.Join(d.where(unmet), ", "), "a rebase")
	case len(bypassed) > 0:
		says = "Passed, but for the bypassed " + strings.Join(bypassed, ", ")
	default:
		says = "Passed " + text.Count(len(d.where(met)), "requirement")
	}
	return protocol.Verdict{
		State:       string(state),
		Description: text.Line(fmt.Sprintf("%s (lane %s/%s)", says, d.Lane.Namespace, d.Lane.Name), protocol.MaxDescriptionSize),
		Ref:         d.Lane.Spec.Ref,
		Vouched:     d.books.Vouched,
	}
}

func (d *decider) concludeStatus(set protocol.CommitStatus) {
	if d.pushUnconfirmed() {
		d.books.Verdict = "" // the lane is done with that commit
	}
	if set.Commit == "" {
		d.closeRun(v1alpha1.OutcomeCompleted, "nothing had been pushed, so there is no status to take back")
		return
	}
	d.keepStatus(set)
	d.closeRun(v1alpha1.OutcomeCompleted, fmt.Sprintf("the status of commit %s is %s: %s", set.Commit, set.State, set.Description))
	if d.status.Phase == v1alpha1.PhasePublishing {
		d.endVerified()
	}
}

func (d *decider) keepStatus(set protocol.CommitStatus) {
	d.status.CommitStatus = &v1alpha1.CommitStatus{
		Commit: set.Commit, State: v1alpha1.CommitState(set.State), Description: text.Line(set.Description, protocol.MaxDescriptionSize),
	}
	if caveat := d.caveat(); caveat != "" {
		d.emit(true, "StatusNotEarned", "the revision passed"+caveat)
	}
}

// caveat ends a sentence about a lane that passed, if the forge was not told so.
func (d *decider) caveat() string {
	s := d.status.CommitStatus
	if s == nil || d.books.Verdict != v1alpha1.CommitSuccess || s.State == v1alpha1.CommitSuccess {
		return ""
	}
	return fmt.Sprintf(", but the commit status is %s: %s", s.State, s.Description)
}

// vouched returns those of the dependencies' commits that have earned the status.
func (d *decider) vouched(commits []string) (earned []string) {
	for _, commit := range commits {
		if slices.ContainsFunc(d.peers(), func(peer v1alpha1.AgentLane) bool {
			s := peer.Status.CommitStatus
			return slices.Contains(d.Lane.Spec.DependsOn, peer.Name) && s != nil && s.Commit == commit && s.State == v1alpha1.CommitSuccess
		}) {
			earned = append(earned, commit)
		}
	}
	return earned
}
