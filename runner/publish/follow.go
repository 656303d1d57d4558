package publish

import (
	"cmp"
	"context"
	"errors"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Follow reads the lane's pull request, makes it show what the task says, and merges it if the task says so.
// The status that it returns is nil if it set none. Repo may be empty.
func (h Host) Follow(ctx context.Context, task protocol.StatusTask, account scan.Account) (*protocol.Look, *protocol.CommitStatus, error) {
	f := follower{Host: h, account: account, task: task, pull: *task.Pull, number: int(task.Pull.Number)}
	// Taking a success back waits for nothing that could fail.
	if task.Verdict.State != protocol.CommitSuccess && !f.pull.KeepStatus {
		if err := f.setStatus(ctx); err != nil {
			return nil, nil, err
		}
	}
	if err := f.read(ctx); err != nil {
		return nil, nil, err
	}
	if f.look.State == protocol.PullOpen {
		for _, step := range []func(context.Context) error{f.noticeRemarks, f.holdBack, f.compare, f.holdBack, f.readRemarks, f.readBuilds, f.tell, f.merge} {
			if err := step(ctx); err != nil {
				return nil, nil, err
			}
		}
	}
	if f.look.State == protocol.PullMerged {
		target, err := h.Remote.Target(ctx, task.Verdict.Ref)
		if err != nil {
			return nil, nil, err
		}
		f.hold(f.snapshot.Base != target.Name, "into "+f.snapshot.Base+", and not "+target.Name)
	}
	// Nothing that the forge refuses now may keep the lane from ending.
	switch {
	case f.look.State == protocol.PullMerged:
		_ = h.Forge.KeepComment(ctx, f.number, comment(h.Lane, f.lastWords()))
	case f.look.State == protocol.PullClosed && task.Verdict.State == protocol.CommitFailure:
		_ = h.Forge.KeepComment(ctx, f.number, comment(h.Lane, f.pull.Comment))
	}
	return &f.look, f.status, nil
}

// follower is one look at a pull request.
type follower struct {
	Host
	task    protocol.StatusTask
	pull    protocol.PullTask
	number  int
	account scan.Account

	snapshot forge.Snapshot
	target   git.Target
	look     protocol.Look
	status   *protocol.CommitStatus
	// news is set if the pull request has something that could void the task's verdict.
	news bool
}

func (f *follower) read(ctx context.Context) (err error) {
	if f.snapshot, err = f.Forge.Read(ctx, f.number, f.pull.Teams); err != nil {
		return &ForgeError{"reading the pull request", err}
	}
	s := f.snapshot
	f.look.Notes = append(f.look.Notes, s.Notes...)
	f.look.State, f.look.Head, f.look.MergeCommit, f.look.MergedBy = protocol.PullState(s.State), s.Head, s.MergeCommit, s.MergedBy
	return nil
}

// hold notes the first reason against a merge.
func (f *follower) hold(applies bool, why string) {
	if applies {
		f.look.Held = cmp.Or(f.look.Held, why)
	}
}

// compare asks git where the branch stands, and whether it conflicts. A forge learns both a little late.
func (f *follower) compare(ctx context.Context) error {
	refs, err := f.Remote.List(ctx)
	if err != nil {
		return err
	}
	if f.target, err = refs.Target(f.task.Verdict.Ref); err != nil {
		return err
	}
	s := f.snapshot
	head, _ := refs.Resolve("refs/heads/" + f.pull.Branch)
	f.look.Head = cmp.Or(head, s.Head)
	moved := f.look.Head != f.task.Commit
	f.news = f.news || moved
	f.hold(s.Head != f.task.Commit, "the forge shows another commit than the lane's")
	f.hold(s.Base != f.target.Name, "its target is no longer "+f.target.Name)
	f.hold(s.Draft, "it is a draft")
	f.hold(s.Queued != nil, "it is in the merge queue")
	if moved || !f.pull.Current || f.target.Tip == f.Work.Base || !s.MayConflict && !s.Behind {
		return nil
	}
	if err := f.Remote.FetchHistory(ctx, f.Repo, f.target.Tip, f.task.Commit); err != nil {
		return err
	}
	if has, err := f.Repo.Contains(ctx, f.task.Commit, f.target.Tip); err != nil || has {
		return err
	}
	conflicts, err := f.conflicts(ctx, f.target.Tip, f.task.Commit)
	outdated := conflicts || s.Behind && s.Queued == nil
	ref, _ := refs.Resolve(f.task.Verdict.Ref)
	f.look.Outdated = outdated && ref == f.target.Tip
	f.hold(f.look.Outdated, "it must be rebased")
	f.hold(outdated, "it needs the newest commits of "+f.target.Name+", and the lane's ref is no branch to rebase on: merge them in yourself")
	return err
}

// holdBack puts pending in place of a success as soon as there is news, before anything else can fail.
func (f *follower) holdBack(ctx context.Context) error {
	if !f.news || f.task.Verdict.State != protocol.CommitSuccess {
		return nil
	}
	f.task.Verdict.State, f.task.Verdict.Description = protocol.CommitPending, "Reading what is new on the pull request"
	return f.setStatus(ctx)
}

// tell sets the status last, so that nothing can be merged before the pull request says what it holds.
func (f *follower) tell(ctx context.Context) error {
	f.hold(f.snapshot.Held != "", f.snapshot.Held)
	if b := f.pull.Body; b != nil {
		status := protocol.CommitStatus{Commit: f.task.Commit, State: f.task.Verdict.State, Description: f.task.Verdict.Description}
		if err := f.excuse("writing the description", f.Forge.SetBody(ctx, f.number, body(f.Lane, b.Revision, b.Proposal, f.account.Report.Text, status))); err != nil {
			return err
		}
	}
	if err := f.excuse("writing the status comment", f.Forge.KeepComment(ctx, f.number, comment(f.Lane, f.pull.Comment))); err != nil {
		return err
	}
	if f.task.Verdict.State == protocol.CommitSuccess && !f.pull.KeepStatus {
		if err := f.setStatus(ctx); err != nil {
			return err
		}
	}
	return f.tellQueue(ctx)
}

// excuse turns a refusal, as of a comment on a locked conversation, into a note. The gate does not rest on what was refused.
func (f *follower) excuse(doing string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, forge.ErrAccess), errors.Is(err, forge.ErrRefused):
		f.look.Notes = append(f.look.Notes, doing+": "+err.Error())
		return nil
	}
	return &ForgeError{doing, err}
}

func (f *follower) setStatus(ctx context.Context) (err error) {
	f.status, err = f.SetStatus(ctx, f.task)
	return err
}

func (f *follower) lastWords() protocol.Comment {
	if f.task.Verdict.State == protocol.CommitSuccess && f.pull.KeepStatus && f.look.Head == f.task.Commit && f.look.Held == "" {
		return protocol.Comment{Headline: "Merged", Advice: "Every requirement was met, and the lane has ended."}
	}
	return protocol.Comment{Headline: "Merged without a green `" + forge.StatusContext + "`", Advice: "The lane has ended, and does not vouch for what was merged."}
}
