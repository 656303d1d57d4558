package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// prepare pins the base, stores its snapshots unless another lane already has, and
// builds the context bundle. It has no working tree, so nothing from the repository
// runs beside the credential.
func (j *job) prepare(ctx context.Context) (report *protocol.PrepareReport, err error) {
	var repo *git.Repo
	pin := func(ctx context.Context) error {
		remote, err := j.connect(ctx, j.Prepare.Repository, protocol.GitSecretDir)
		if err == nil {
			p := j.newPinning(remote)
			report, err = p.pin(ctx)
			repo = p.repo
		}
		return err
	}
	if j.Prepare.Checkout == nil {
		report = &protocol.PrepareReport{Base: j.Work.Base, KeptBase: true}
		repo, err = j.download(ctx, protocol.Work{Base: report.Base}, git.Layout{Dir: filepath.Join(j.scratch, "git")})
	} else {
		err = withinRoom(ctx, j.scratch, protocol.MaxFetchSize, pin)
	}
	if err != nil {
		return nil, err
	}
	if report.LacksWorkflows, err = j.askAboutWorkflows(ctx, protocol.GitSecretDir); err != nil {
		return nil, err
	}
	report.After = j.Prepare.After
	if j.Prepare.Context != nil {
		report.Context, err = j.buildBundle(ctx, repo, report.Base)
	}
	return report, err
}

// pinning is the part of a prepare run that reads from the git host.
type pinning struct {
	*job
	remote git.Remote
	refs   git.Refs
	layout git.Layout
	// repo has the base, once that is chosen.
	repo *git.Repo
	// fetched holds the commits of submodules.
	fetched map[string]bool
	// connectBeside reaches a further repository.
	connectBeside func(context.Context, protocol.RepositoryAccess, secret) (git.Remote, error)

	historyRoom, lfsRoom int64
}

func (j *job) newPinning(remote git.Remote) *pinning {
	return &pinning{
		job: j, remote: remote, fetched: map[string]bool{}, historyRoom: protocol.MaxHistorySize, lfsRoom: protocol.MaxLFSSize,
		layout:        git.Layout{Dir: filepath.Join(j.scratch, "git"), Objects: filepath.Join(j.scratch, "objects")},
		connectBeside: j.connect,
	}
}

// pin settles on a base, and stores it with the lane's work on it, if there is any.
func (p *pinning) pin(ctx context.Context) (_ *protocol.PrepareReport, err error) {
	task := p.Prepare
	if p.refs, err = p.remote.List(ctx, task.Ref, task.Head); err != nil {
		return nil, hostProblem(resolving(task.Ref), err)
	}
	if other := p.refs.InTheWay(task.NewBranch); task.NewBranch != "" && other != "" {
		return nil, branchInTheWay(task.NewBranch, other)
	}
	report, tree, err := p.chooseBase(ctx)
	if err != nil {
		return nil, err
	}
	var history string
	if report.Checkout, history, err = p.storeCheckout(ctx, report); err == nil && tree != "" {
		report.Captured, err = p.storeWork(ctx, report.Base, tree)
	}
	if err == nil {
		report.Checkout.HeldOut, err = p.storeHeldOut(ctx, report, history)
	}
	if err == nil {
		report.SamePatch, err = p.samePatch(ctx, report)
	}
	return &report, err
}

// storeCheckout stores all that a checkout of the base is made from, and returns the snapshot of its history too.
func (p *pinning) storeCheckout(ctx context.Context, report protocol.PrepareReport) (_ *protocol.CheckoutReport, history string, err error) {
	target, _ := p.refs.Target(p.Prepare.Ref) // a tag or a commit needs no default branch
	stored := protocol.StoredCheckout{Version: protocol.CheckoutVersion, URL: p.remote.Address(), Branch: target.Name, Tags: p.refs.Tags()}
	if stored.History, err = p.storeHistory(ctx, report); err != nil {
		return nil, "", err
	}
	if err := p.storeBase(ctx, report.Base); err != nil {
		return nil, "", err
	}
	if err := p.storeLinked(ctx, p.repo, report.Base, &stored); err != nil {
		return nil, "", err
	}
	data, err := json.Marshal(stored)
	if err != nil {
		return nil, "", err
	}
	artifact, err := p.put(ctx, "checkout.json", data)
	return &protocol.CheckoutReport{Definition: p.Prepare.Checkout.Definition, Stored: *artifact, Gap: stored.Gap}, stored.History, err
}

// storeWork stores a head's tree as it is, or the work that a rebase has moved.
func (p *pinning) storeWork(ctx context.Context, base, tree string) (_ *protocol.Captured, err error) {
	if err := p.fetchForChange(ctx, p.repo, base, tree); err != nil {
		return nil, err
	}
	if p.Prepare.Head == "" { // the new base may put other files under LFS
		if tree, err = p.repo.SettleLFS(ctx, base, tree); err != nil {
			return nil, err
		}
	}
	captured, err := p.storeTree(ctx, p.repo, base, tree)
	if path, missing := errors.AsType[git.MissingLFSError](err); missing {
		return nil, &protocol.Problem{Obstacle: reason.LFSUnavailable, Message: fmt.Sprintf(
			"the repository's host does not serve the Git LFS content of %q, so nothing can judge it; upload it with git lfs push", string(path))}
	} else if tooLarge(err) {
		return nil, &protocol.Problem{Obstacle: reason.ChangeTooLarge, Message: err.Error()}
	}
	return captured, err
}

func branchInTheWay(branch, other string) error {
	message := fmt.Sprintf("git cannot create the lane's branch %s while the branch %s exists; rename or delete that one", branch, other)
	if other == branch {
		message = fmt.Sprintf("the branch %s, which the lane would create, already exists; delete it, or create the lane under another name", branch)
	}
	return &protocol.Problem{Obstacle: reason.BranchExists, Message: message}
}

// storeBase stores a commit without its history, for the pods that need none, and sets p.repo.
func (p *pinning) storeBase(ctx context.Context, base string) (err error) {
	stored, err := p.store.HasSnapshot(ctx, base)
	if err != nil {
		return err
	}
	if p.repo, err = git.Init(ctx, p.layout, base); err != nil {
		return err
	}
	// An earlier step has it, unless another lane had stored the history.
	if _, absent := p.repo.Tree(ctx, base); absent != nil && stored {
		err = p.getSnapshot(ctx, base, func(f *os.File) error { return p.repo.Unbundle(ctx, f.Name()) })
	} else if absent != nil {
		err = hostProblem("fetching "+base, p.remote.Fetch(ctx, p.repo, base))
	}
	if err != nil || stored {
		return err
	}
	return hostProblem("storing the base", p.putSnapshot(ctx, base, func(w io.Writer) error { return p.repo.Bundle(ctx, base, "", w) }))
}
