package gate_test

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const pullURL = "https://git.example.com/acme/shop/pull/7"

func withForge(s *v1alpha1.ContractSpec) {
	s.Repositories[0].Forge = &v1alpha1.Forge{Type: v1alpha1.ForgeGitHub}
}

// tellForge is the part of a status pod's job that stays done if the pod dies.
func (w *world) tellForge() *world {
	w.t.Helper()
	w.truth.told = append(w.truth.told, w.running(v1alpha1.StepStatus).Task.Status.Verdict.State)
	return w
}

func (w *world) setStatus() *world {
	w.t.Helper()
	p := w.tellForge().pod()
	task := p.Task.Status
	return w.report(p, podTime, protocol.Report{Status: &protocol.CommitStatus{Commit: cmp.Or(task.Commit, digest.Hex(40, p.Task.Work.Tree)), State: task.Verdict.State, Description: task.Verdict.Description}})
}

func (w *world) publish() *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepPublish)
	report := &protocol.PublishReport{Branch: p.Task.Publish.Branch, Commit: digest.Hex(40, p.Task.Work.Tree)}
	if proposal := p.Task.Publish.Proposal; proposal != nil {
		w.truth.told = append(w.truth.told, proposal.Verdict.State)
		report.PullRequest = &protocol.PullRequest{URL: pullURL, Number: 7}
		report.Status = &protocol.CommitStatus{Commit: report.Commit, State: proposal.Verdict.State, Description: proposal.Verdict.Description}
	}
	return w.report(p, 0, protocol.Report{Publish: report})
}

// publishAndDie is a publish pod that has done all of its job but to answer.
func (w *world) publishAndDie(obstacle string) *world {
	w.t.Helper()
	if w.running(v1alpha1.StepPublish).Task.Publish.Proposal != nil {
		w.truth.told = append(w.truth.told, protocol.CommitSuccess)
	}
	return w.fail(obstacle, "it died")
}

// forgeBusy ends the pod under way with the forge's request to come back later.
func (w *world) forgeBusy(wait time.Duration) *world {
	w.t.Helper()
	w.pod().state.Problem = &protocol.Problem{Message: "the forge is busy", RetryAt: w.now.Add(wait)}
	return w.settle()
}

func (w *world) wantTold(states ...string) *world {
	w.t.Helper()
	same(w.t, "what the forge was told", states, w.truth.told)
	return w
}

// checkVerdict lets a success out only for a revision that has earned it.
func (w *world) checkVerdict(task protocol.Task, decision gate.Decision) {
	w.t.Helper()
	status, state := w.status(), task.Status.Verdict.State
	w.truth.seen["status "+state]++
	w.require(w.mode() == v1alpha1.ModeVerifyOnly && task.Status.Commit == status.HeadCommit || w.mode() == v1alpha1.ModeChange && task.Status.Commit == status.Commit,
		"a %s lane sets the status of commit %q", w.mode(), task.Status.Commit)
	if state != protocol.CommitSuccess || w.stays() {
		return
	}
	c := claim{w, task.Work.Base, task.Work.Tree, digest.Revision(task.Work.Base, task.Work.Tree), slices.Concat(w.evidence, decision.Evidence)}
	err := c.verified()
	if status.Phase != v1alpha1.PhaseSucceeded {
		w.require(status.Phase == v1alpha1.PhasePublishing, "a success is set while admission still takes decisions")
		err = errors.Join(err, c.reviewed())
	}
	w.require(err == nil && w.truth.last("", "", decisions.Cancel).at == 0, "the lane sets a success for %v against invariant 1: %v", c.work(), err)
}

func (w *world) gaveUp() bool {
	return slices.ContainsFunc(w.events, func(e gate.Event) bool { return e.Reason == "StatusNotRetracted" })
}

// checkLastWord holds a closed lane to what the forge says of its commit.
func (w *world) checkLastWord() {
	w.t.Helper()
	status, says := w.status(), ""
	if n := len(w.truth.told); n > 0 {
		says = w.truth.told[n-1]
	}
	switch {
	case w.pull != nil:
		w.checkPullEnd()
	case w.shop().Repositories[0].Forge == nil, w.mode() == v1alpha1.ModeReadOnly, w.mode() == v1alpha1.ModeScratch:
		w.require(says == "", "the forge was told %s", says)
	case status.Phase == v1alpha1.PhaseCancelled:
		w.require(w.gaveUp() || cmp.Or(says, protocol.CommitFailure) == protocol.CommitFailure, "a cancelled lane leaves the status %s", says)
	case status.Phase == v1alpha1.PhaseFailed, w.condition(v1alpha1.ConditionVerified).Reason == "CheckFailed":
		w.require(says == protocol.CommitFailure, "a revision that failed leaves the status %q", says)
	default:
		w.require(status.CommitStatus != nil && cmp.Or(says, protocol.CommitWithheld) == status.CommitStatus.State, "the forge says %q, and the lane %+v", says, status.CommitStatus)
	}
}
