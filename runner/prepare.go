package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// prepare pins the base, stores its snapshots unless another lane already has, and
// builds the context bundle. It has no working tree, so nothing from the repository
// runs beside the credential.
func (j *job) prepare(ctx context.Context) (report *protocol.PrepareReport, err error) {
	pin := func(ctx context.Context) error {
		remote, err := j.connect(ctx, j.Prepare.Repository, protocol.GitSecretDir)
		if err == nil {
			report, err = j.newPinning(remote).pin(ctx)
		}
		return err
	}
	if j.Prepare.Checkout == nil {
		report = &protocol.PrepareReport{Base: j.Work.Base, KeptBase: true}
	} else if err := withinRoom(ctx, j.scratch, protocol.MaxFetchSize, pin); err != nil {
		return nil, err
	}
	// The bundle is built from a download of its own, and the disk has no room for both.
	if err := os.RemoveAll(filepath.Join(j.scratch, "pin")); err != nil {
		return nil, err
	}
	report.After = j.Prepare.After
	if j.Prepare.Context != nil {
		report.Context, err = j.buildBundle(ctx, report.Base)
	}
	return report, err
}

// pinning is the part of a prepare run that reads from the git host.
type pinning struct {
	*job
	remote git.Remote
	refs   git.Refs
	layout git.Layout
	// historyRoom is protocol.MaxHistorySize.
	historyRoom int64
}

func (j *job) newPinning(remote git.Remote) *pinning {
	dir := filepath.Join(j.scratch, "pin")
	layout := git.Layout{Dir: filepath.Join(dir, "git"), Objects: filepath.Join(dir, "objects")}
	return &pinning{job: j, remote: remote, layout: layout, historyRoom: protocol.MaxHistorySize}
}

// pin settles on a base, and stores it with the lane's work on it, if there is any.
func (p *pinning) pin(ctx context.Context) (_ *protocol.PrepareReport, err error) {
	task := p.Prepare
	if p.refs, err = p.remote.List(ctx, task.Ref, task.Head); err != nil {
		return nil, hostProblem(resolving(task.Ref), err)
	}
	if task.NewBranch != "" {
		if other := p.refs.InTheWay(task.NewBranch); other != "" {
			return nil, branchInTheWay(task.NewBranch, other)
		}
	}
	if err := os.MkdirAll(p.layout.Dir, 0o775); err != nil {
		return nil, err
	}
	report, tree, err := p.chooseBase(ctx)
	if err != nil {
		return nil, err
	}

	target, _ := p.refs.Target(task.Ref) // a tag or a commit needs no default branch
	stored := protocol.Checkout{Version: protocol.CheckoutVersion, URL: p.remote.Address(), Branch: target.Name, Tags: p.refs.Tags()}
	if stored.History, err = p.storeHistory(ctx, report); err != nil {
		return nil, err
	}
	if err := p.storeBase(ctx, report.Base); err != nil {
		return nil, err
	}
	data, err := json.Marshal(stored)
	if err != nil {
		return nil, err
	}
	artifact, err := p.put(ctx, "checkout.json", data)
	report.Checkout = &protocol.CheckoutReport{Definition: task.Checkout.Definition, Stored: *artifact}
	if err != nil || tree == "" {
		return &report, err
	}

	repo, err := p.withBase(ctx, report.Base)
	if err != nil {
		return nil, err
	}
	report.Captured, err = p.storeTree(ctx, repo, report.Base, tree)
	if tooLarge(err) {
		return nil, &protocol.Problem{Obstacle: "ChangeTooLarge", Message: err.Error()}
	}
	return &report, err
}

func branchInTheWay(branch, other string) error {
	if other == branch {
		return &protocol.Problem{Obstacle: "BranchExists", Message: fmt.Sprintf(
			"the branch %s, which the lane would create, already exists; delete it, or create the lane under another name", branch)}
	}
	return &protocol.Problem{Obstacle: "BranchExists", Message: fmt.Sprintf(
		"git cannot create the lane's branch %s while the branch %s exists; rename or delete that one", branch, other)}
}

// storeBase stores a commit without its history, for the pods that need none.
func (p *pinning) storeBase(ctx context.Context, base string) error {
	if stored, err := p.store.HasSnapshot(ctx, base); err != nil || stored {
		return err
	}
	repo, err := p.withBase(ctx, base)
	if err != nil {
		return err
	}
	return hostProblem("storing the base", p.putSnapshot(ctx, base, func(w io.Writer) error { return repo.Bundle(ctx, base, "", w) }))
}

// withBase returns a repository whose history ends at base, which it fetches if no earlier step has.
func (p *pinning) withBase(ctx context.Context, base string) (*git.Repo, error) {
	repo, err := git.Init(ctx, p.layout, base)
	if err != nil {
		return nil, err
	}
	if _, err := repo.Tree(ctx, base); err == nil {
		return repo, nil
	}
	return repo, hostProblem("fetching "+base, p.remote.Fetch(ctx, repo, base))
}
