package gate_test

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// This file follows runner/publish and runner/prepare_adopt.go, for a world that has a pull.

// shifts is a base on which a rebase is clean, and yet gives another patch.
const shifts = "shifts the context"

func (w *world) calling() bool {
	return slices.Contains([]v1alpha1.Step{v1alpha1.StepPublish, v1alpha1.StepStatus, v1alpha1.StepFollow, v1alpha1.StepMerge}, w.busy())
}

// act has the pod under way do its work on the forge, and keep its answer for later.
func (w *world) act() *world {
	w.t.Helper()
	w.require(w.calling(), "no pod calls the forge: the lane is %s and waits for %s", w.status().Phase, w.status().WaitingFor)
	switch p := w.pod(); {
	case p.outcome != nil:
	case p.Task.Publish != nil:
		p.outcome = w.pushBranch(p)
	case p.Task.Status.Pull != nil:
		p.outcome = &gate.Pod{Report: w.look(p)}
	default:
		p.outcome = &gate.Pod{Report: &protocol.Report{Status: w.mark(p)}}
	}
	return w
}

// call lets that pod finish.
func (w *world) call() *world {
	w.t.Helper()
	p := w.act().pod()
	p.state.Report, p.state.Problem = p.outcome.Report, p.outcome.Problem
	return w.settle()
}

func (w *world) conflicts(base string) bool { return base != w.tip && w.bases[w.tip].says(marker) }

func (w *world) pushBranch(p *pod) *gate.Pod {
	w.t.Helper()
	task, base, work, head := p.Task.Publish, p.Task.Work.Base, w.truth.trees[p.Task.Work.Tree], w.pull.head
	switch {
	case head.name() == task.Continues && w.conflicts(base):
		return &gate.Pod{Report: &protocol.Report{Publish: &protocol.PublishReport{Conflicts: true}}}
	case head.name() == task.Continues:
		w.pushCommit(head, base, work).pull.head.ours = true
	case head.parent.name() != task.Continues || head.base != base || !maps.Equal(head.work, work):
		w.truth.seen["a push is refused"]++
		obstacle := map[bool]string{true: reason.BranchExists, false: reason.BranchMoved}[task.Continues == ""]
		return &gate.Pod{Problem: &protocol.Problem{Obstacle: obstacle, Message: "the branch is elsewhere"}}
	}
	report := &protocol.PublishReport{Branch: task.Branch, Commit: w.pull.head.id}
	if task.Proposal != nil {
		w.pull.state, report.PullRequest = cmp.Or(w.pull.state, protocol.PullOpen), &protocol.PullRequest{URL: pullURL, Number: 7}
		report.Status = w.setOn(p, w.pull.head, task.Proposal.Verdict)
	}
	return &gate.Pod{Report: &protocol.Report{Publish: report}}
}

// mark sets the task's status. Without a commit, it looks for one that a lost pod has pushed.
func (w *world) mark(p *pod) *protocol.CommitStatus {
	w.t.Helper()
	task := p.Task.Status
	c := w.commit(task.Commit)
	if task.Pushed != nil {
		for c = w.pull.head; c != nil && (!c.ours || c.revision() != task.Pushed.Revision); {
			c = c.parent
		}
	}
	if c == nil {
		return &protocol.CommitStatus{}
	}
	return w.setOn(p, c, task.Verdict)
}

func (w *world) setOn(p *pod, c *commit, verdict protocol.WantedStatus) *protocol.CommitStatus {
	w.t.Helper()
	if verdict.State == protocol.CommitSuccess {
		w.checkStillEarned(p)
	}
	if c.status != verdict.State {
		w.truth.seen["from "+c.status+" to "+verdict.State]++
		w.pull.version++
	}
	c.status = verdict.State
	return &protocol.CommitStatus{Commit: c.id, State: verdict.State, Description: verdict.Description}
}

func (w *world) look(p *pod) *protocol.Report {
	w.t.Helper()
	task, pull, head := p.Task.Status, p.Task.Status.Pull, w.pull.head
	look, success := &protocol.Look{Head: head.id}, task.Verdict.State == protocol.CommitSuccess
	report := &protocol.Report{Look: look}
	if !success && !pull.KeepStatus {
		report.Status = w.mark(p)
	}
	if p.read = w.truth.tick(); w.open() {
		news := w.readRemarks(pull, look) || head.id != task.Commit
		if head.id == task.Commit {
			look.Outdated = pull.Current && w.tip != p.Task.Work.Base && head.base != w.tip && (w.conflicts(head.base) || w.pull.strict)
			if head.build != nil {
				look.Failed = []protocol.FailedBuild{*head.build}
			}
		}
		if look.Outdated || w.pull.draft || head.id != task.Commit || head.build != nil || head.status != protocol.CommitSuccess {
			look.Held = "the branch's protection"
		}
		if success && news {
			w.truth.seen["a success is held back"]++
			w.truth.heldBack = w.truth.heldBack || green(head)
			report.Status = w.setOn(p, w.commit(task.Commit), protocol.WantedStatus{State: protocol.CommitPending, Description: "Reading what is new"})
		} else if success && !pull.KeepStatus {
			report.Status = w.mark(p)
		}
		if !reflect.DeepEqual(w.pull.comment, pull.Comment) {
			w.pull.comment = pull.Comment
			w.pull.version++
		}
		if pull.Merge != "" && !news && look.Held == "" {
			w.checkStillEarned(p)
			w.end(protocol.PullMerged, "lanekeeper").truth.seen["the lane merges"]++
		}
	}
	if look.State = w.pull.state; look.State == protocol.PullMerged {
		look.MergeCommit, look.MergedBy = digest.Hex(40, "merge", head.id), w.pull.mergedBy
	}
	return report
}

func (w *world) readRemarks(task *protocol.PullTask, look *protocol.Look) (news bool) {
	var keys []string
	for _, said := range w.pull.remarks {
		r := said.Remark
		if said.dismissed > 0 {
			continue
		}
		if r.Kind == protocol.Objection {
			look.Held = r.Login + " has requested changes"
		}
		if keys = append(keys, r.Key()); slices.Contains(task.Seen, r.Key()) {
			r.Note = ""
		} else if r.Kind != protocol.Approval {
			news = true
		}
		look.Remarks = append(look.Remarks, r)
	}
	return news || slices.ContainsFunc(task.Seen, func(key string) bool { return key[0] == protocol.Approval[0] && !slices.Contains(keys, key) })
}

// adoptPush takes the branch as it is, with the work that was never pushed on top.
func (w *world) adoptPush(p *pod, report *protocol.PrepareReport) {
	w.t.Helper()
	head, ours := w.pull.head, w.truth.trees[p.Task.Work.Tree]
	report.Head, report.Base = head.id, head.base
	work := maps.Clone(head.work)
	if unpushed := p.Task.Prepare.Unpushed; unpushed != nil {
		since := w.commit(unpushed.Since)
		rebased := since.base != p.Task.Work.Base
		w.require(unpushed.Rebased || !rebased, "what the base has gained would pass for the lane's own work")
		if rebased && slices.Index(w.tips, p.Task.Work.Base) > slices.Index(w.tips, head.base) {
			report.Base = p.Task.Work.Base
		}
		for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(ours)), maps.Keys(since.work))))) {
			switch was := since.work[path]; {
			case ours[path] == was, ours[path] == work[path]:
			case work[path] != was:
				work[path], report.Conflicts = marker, append(report.Conflicts, path)
			case ours[path] == "":
				delete(work, path)
			default:
				work[path] = ours[path]
			}
		}
		report.Ahead = report.Base != head.base || !maps.Equal(work, head.work)
	}
	w.truth.seen[map[bool]string{false: "adopted", true: "adopted under unpushed work"}[report.Ahead]]++
	report.Captured = w.capture(p, work, "").Captured
}
