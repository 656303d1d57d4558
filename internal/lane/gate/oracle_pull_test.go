package gate_test

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// This part of the oracle says what people's acts on the forge count for. The gate answers for
// what it has heard, and a pod that sets a success or merges for what stands on the forge then.

// holds reports whether the contract gives a remark's author both a role and a name in the cluster.
func (w *world) holds(r *remark, role string) bool {
	return slices.ContainsFunc(w.forge().Users, func(u v1alpha1.ForgeUser) bool { return u.Login == r.Login }) &&
		slices.ContainsFunc(w.forge().Roles, func(held v1alpha1.ForgeRole) bool {
			return string(held.Name) == role && (slices.Contains(held.Users, r.Login) || len(r.Teams) > 0 && slices.Contains(held.Teams, r.Teams[0]))
		})
}

func (t *truth) asked(user string) bool {
	return user == requester || slices.ContainsFunc(t.deeds, func(d deed) bool { return d.kind == decisions.Amend && d.user == user })
}

// about reports whether a review is of the claim's revision, or of the same patch before a rebase.
func (c claim) about(r *remark) bool {
	return r.on != nil && (r.on.revision() == c.revision || slices.Contains(c.truth.samePatch, r.on.revision()))
}

// rejectedAt is when a role last rejected the revision, on the forge or by an annotation.
func (c claim) rejectedAt(role string) int {
	at := c.truth.last(role, c.revision, decisions.Reject).at
	for _, r := range c.remarks() {
		if slices.Contains(r.rejects, role) && c.about(r) {
			at = max(at, r.at)
		}
	}
	return at
}

// approved reports whether an approval on the forge is a role's sign-off.
func (c claim) approved(role string) bool {
	return slices.ContainsFunc(c.remarks(), func(r *remark) bool {
		stands := r.dismissed == 0 || r.dismissed > c.truth.heard
		return r.Kind == protocol.Approval && r.heard && stands && c.about(r) && c.holds(r, role) && !c.truth.asked(r.Login) &&
			r.at > c.truth.last("", "", decisions.Amend).at && r.at > c.rejectedAt(role)
	})
}

func (w *world) remarks() []*remark { return cmp.Or(w.pull, &pull{}).remarks }

// unserved finds a request that the lane has heard, or with all, one that stands, and that no agent has worked on.
func (w *world) unserved(all bool) error {
	for _, r := range w.remarks() {
		if r.Kind != protocol.Approval && !r.served && (r.heard || all && r.dismissed == 0) {
			return errors.New("no agent has worked on the request " + r.Note)
		}
	}
	return nil
}

// noteLook records what the controller has now heard from a pod.
func (w *world) noteLook(p *pod) {
	look := p.state.Report.Look
	unbound := slices.ContainsFunc(w.status().Contracts, func(name string) bool { return w.deleted[path.Base(name)] })
	if w.truth.troubled = false; unbound || look.State != protocol.PullOpen || p.Run.Step == v1alpha1.StepStatus {
		return
	}
	w.truth.heard, w.truth.heldBack = p.read, false
	for _, r := range w.pull.remarks {
		if r.heard || !slices.ContainsFunc(look.Remarks, func(read protocol.Remark) bool { return read.ID == r.ID }) {
			continue
		}
		c := w.claim()
		if r.heard = true; r.Kind == protocol.Instruction {
			w.truth.retried, w.truth.builds = true, nil // it may be a retry
		}
		if r.Kind == protocol.Approval && !c.about(r) {
			w.truth.seen["an approval for another revision"]++
		}
		for role, needed := range c.roles() {
			if r.Kind == protocol.Objection && needed && w.holds(r, role) && c.about(r) && c.verified() == nil && p.Terms.Contract.Generation == w.contracts[0].Generation {
				r.rejects = append(r.rejects, role)
			}
		}
	}
}

// checkRelayed holds the ledger's new entries to what was said on the forge.
func (w *world) checkRelayed(from int) {
	w.t.Helper()
	entries := w.ledger()
	for i, e := range entries[from:] {
		r := w.pull.remarks[slices.IndexFunc(w.pull.remarks, func(r *remark) bool { return r.ID == e.Forge.ID })]
		w.truth.seen["relayed "+string(e.Kind)]++
		if e.Kind == decisions.SignOff {
			w.require(r.Kind == protocol.Approval && e.Revision == r.on.revision() && w.holds(r, e.Subject) && !w.truth.asked(r.Login), "%+v is no sign-off", e)
		} else if e.Kind != decisions.Withdraw {
			w.require(r.Kind != protocol.Approval && e.Note == r.Note, "nobody asked for %+v", e)
			w.require(!slices.ContainsFunc(entries[:from+i], func(o decisions.Entry) bool {
				return o.Note == e.Note && (o.Subject == e.Subject || o.Kind != e.Kind)
			}), "the request %s is recorded twice", e.Note)
		}
	}
}

// checkPullLaunch holds a pod of a lane whose world has a pull to the rules of following.
func (w *world) checkPullLaunch(task protocol.Task, step v1alpha1.Step, c claim) {
	w.t.Helper()
	truth := &w.truth
	if step == v1alpha1.StepAgent {
		w.checkPrompt(task.Agent.Prompt)
	}
	if task.Status == nil {
		w.require(!w.following() || !slices.ContainsFunc(w.pull.commits, green), "the forge shows a success while the %s step runs", step)
	}
	if task.Publish != nil && w.pull.head == nil && truth.seen["publish"] == 1 {
		w.require(w.stays() == (w.forge().Until == v1alpha1.UntilMerged), "the first push is not under the contract's forge.until")
	}
	if task.Publish != nil && w.stays() {
		w.require(task.Publish.Proposal == nil || task.Publish.Proposal.Verdict.State == protocol.CommitPending, "the push sets a status that no look has confirmed")
		w.require(w.unserved(false) == nil, "the lane pushes, and %v", w.unserved(false))
	}
	if task.Status == nil || !w.stays() || task.Status.Verdict.State != protocol.CommitSuccess {
		w.require(step != v1alpha1.StepMerge, "a merge without a success")
		return
	}
	w.require(w.commit(task.Status.Commit).revision() == c.revision, "a success for a commit that holds another revision")
	w.require(step != v1alpha1.StepMerge || w.forge().Merge != "", "the contract does not let the lane merge")
	err := errors.Join(c.verified(), w.unserved(false))
	if w.status().Reason() != "Merged" {
		err = errors.Join(err, c.reviewed())
	}
	w.require(err == nil, "the lane starts a success for %v against invariant 1: %v", c.work(), err)
	if len(truth.samePatch) > 0 && slices.ContainsFunc(c.evidence, func(e v1alpha1.Evidence) bool {
		return e.Spec.Revision == c.revision && strings.HasPrefix(e.Spec.Summary, "Carried from")
	}) {
		truth.seen["a sign-off is carried"]++
	}
}

func green(c *commit) bool { return c.status == protocol.CommitSuccess }

// mayPush says why a revision may not be pushed. A push runs the host's CI, so a change to that needs its sign-offs first.
func (c claim) mayPush() error {
	if c.stays() && c.work()["Makefile"] == "" {
		return errors.Join(c.verified(), c.convinced())
	}
	return errors.Join(c.verified(), c.reviewed())
}

func (w *world) checkPrompt(prompt string) {
	w.t.Helper()
	for _, r := range w.pull.remarks {
		w.require(r.Kind == protocol.Approval || !r.heard || r.served || strings.Contains(prompt, r.Note), "the agent is not told of %s:\n%s", r.Note, prompt)
	}
	for _, c := range w.pull.commits {
		if strings.Contains(prompt, "the build of "+c.id) && !slices.Contains(w.truth.builds, c.id) {
			w.truth.builds = append(w.truth.builds, c.id)
			w.truth.seen["a build goes to the agent"]++
		}
	}
	w.require(len(w.truth.builds) <= int(*cmp.Or(w.forge().BuildRepairs, new(int32(2)))), "%d builds have gone to the agent", len(w.truth.builds))
}

// checkStillEarned is for the moment at which a pod sets a success or merges. The cluster is as it was at the pod's launch.
func (w *world) checkStillEarned(p *pod) {
	w.t.Helper()
	if p.Task.Status == nil || p.Task.Status.Pull == nil {
		return
	}
	w.require(w.unserved(true) == nil, "the gate turns green, and %v", w.unserved(true))
	for role, approvals := range p.restsOn {
		w.require(slices.ContainsFunc(approvals, func(r *remark) bool { return r.dismissed == 0 }), "the gate turns green on a dismissed approval for %s", role)
	}
}

// restsOn gives, for each role that has signed off only on the forge, the approvals of which any one will do.
func (c claim) restsOn() map[string][]*remark {
	approvals := map[string][]*remark{}
	for role, needed := range c.roles() {
		if c.approved(role) && c.signedInCluster(role, needed) != nil {
			approvals[role] = slices.DeleteFunc(slices.Clone(c.remarks()), func(r *remark) bool { return r.Kind != protocol.Approval || !c.about(r) || !c.holds(r, role) })
		}
	}
	return approvals
}

// checkShown holds the forge to the truth, once the lane has had a true hint and has stopped calling it.
func (w *world) checkShown() {
	w.t.Helper()
	status, c := w.status(), w.claim()
	// Without its terms a lane can start no pod, and while it works it does not look.
	if !w.following() || w.busy() != "" || w.recheck.IsZero() {
		return
	}
	w.require(w.open(), "the pull request is %s, and the lane %s", w.pull.state, status.Phase)
	w.require(len(w.pods) == 0 && status.Queue.Slot != v1alpha1.SlotActive, "a waiting lane holds a pod or a slot")
	w.require(strings.HasPrefix(w.pull.comment.Headline, "Blocked") || w.pull.comment.Question != "" || status.Phase != v1alpha1.PhaseBlocked,
		"the lane is Blocked, and its comment says %q", w.pull.comment.Headline)
	for _, r := range w.pull.remarks {
		w.require(r.heard || r.dismissed > 0, "the lane rests, and has not heard %+v", r.Remark)
	}
	for _, commit := range w.pull.commits {
		if green(commit) {
			err := errors.Join(c.verified(), c.reviewed(), w.unserved(true))
			w.require(commit == w.pull.head && commit.revision() == c.revision && err == nil, "the forge shows a stale success: %v", err)
		}
	}
	if status.Reason() == "AwaitingMerge" {
		w.require(green(w.pull.head) && !w.conflicts(w.pull.head.base), "the lane waits for a merge that the forge cannot make")
		w.require(w.forge().Merge == "" || w.pull.draft || w.pull.head.build != nil || slices.ContainsFunc(w.pull.remarks, func(r *remark) bool {
			return r.Kind == protocol.Objection && r.dismissed == 0
		}), "the lane may merge, and does not")
	}
	w.truth.seen["at rest: "+status.Reason()]++
}

// checkPullEnd holds a closed lane to what became of its pull request.
func (w *world) checkPullEnd() {
	w.t.Helper()
	switch why := w.status().Reason(); {
	case w.status().Phase == v1alpha1.PhaseCancelled:
		w.require(why != "PullRequestClosed" || w.pull.state == protocol.PullClosed, "the pull request was not closed")
		w.require(w.gaveUp() || !slices.ContainsFunc(w.pull.commits, green), "a cancelled lane leaves a success")
	case w.stays():
		w.require(w.pull.state == protocol.PullMerged && w.status().PullRequest.MergeCommit != "", "the lane ends as %s, and nothing was merged", why)
		w.require(why == "MergedUnverified" || why == "Merged" && w.truth.mergedGreen && w.pull.head.revision() == w.status().Revision,
			"the lane ends as %s, and the merged commit was not green", why)
	}
}

// checkPullRest reports whether a lane's wait is one that only a lane with a pull request has.
func (w *world) checkPullRest() bool {
	w.t.Helper()
	status := w.status()
	switch {
	case w.calling():
		w.require(!w.recheck.IsZero() && !w.recheck.After(w.pod().state.Recheck), "the pod's deadline is not watched")
		w.require(w.busy() == v1alpha1.StepPublish || status.Queue.Slot != v1alpha1.SlotActive, "a look takes a slot")
		return true
	case status.Reason() == "AwaitingMerge", status.Reason() == "AwaitingSignOff" && w.following():
		w.require(w.recheck.After(w.now), "the lane relies on hints")
		// An approval may have been spent on an earlier stay at this revision, and a rejection may be stricter than the oracle's.
		doubt := w.truth.seen["return to a revision"]+w.truth.seen["relayed reject"]+len(w.truth.objectors) > 0
		signed := w.claim().reviewed()
		w.require(status.Reason() == "AwaitingMerge" == (signed == nil) || signed == nil && doubt, "the lane is %s, and of its sign-offs the oracle says: %v", status.Reason(), signed)
		return true
	}
	return false
}
