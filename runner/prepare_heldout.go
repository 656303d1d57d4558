package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// minSecretSize leaves out files such as an empty __init__.py, which any repository may have too.
const minSecretSize = 64

// storeHeldOut pins each check's held-out tests. snapshot is what an agent's checkout is made from.
func (p *pinning) storeHeldOut(ctx context.Context, report protocol.PrepareReport, snapshot string) (all []protocol.HeldOutTests, err error) {
	if len(p.Prepare.Checkout.HeldOut) == 0 {
		return nil, nil
	}
	visible, err := p.visibleBlobs(ctx, report, snapshot)
	if err != nil {
		return nil, err
	}
	defer visible.Close()
	for i, source := range p.Prepare.Checkout.HeldOut {
		pinned, err := p.pinHeldOut(ctx, i, visible)
		if err != nil {
			return nil, hostProblem("fetching the held-out tests of check "+source.Check, err)
		}
		all = append(all, pinned)
	}
	return all, nil
}

// visibleBlobs reads exactly what an agent could: the stored checkout, and the head if the lane has one.
func (p *pinning) visibleBlobs(ctx context.Context, report protocol.PrepareReport, snapshot string) (*git.Blobs, error) {
	repo, err := git.Init(ctx, git.Layout{Dir: filepath.Join(p.scratch, "visible")}, report.Base)
	if err != nil {
		return nil, err
	}
	if err := p.getSnapshot(ctx, cmp.Or(snapshot, report.Base), func(f *os.File) error { return repo.Unbundle(ctx, f.Name()) }); err != nil {
		return nil, err
	}
	if report.Head != "" {
		if err := p.downloadChange(ctx, repo, protocol.Work{Change: &report.Captured.Change}); err != nil {
			return nil, err
		}
	}
	return repo.Blobs(ctx)
}

// pinHeldOut fetches into a repository of its own, so that nothing of it can get into a snapshot.
func (p *pinning) pinHeldOut(ctx context.Context, position int, visible *git.Blobs) (pinned protocol.HeldOutTests, err error) {
	source := p.Prepare.Checkout.HeldOut[position]
	remote, err := p.connectBeside(ctx, source.Repository, secret(protocol.HeldOutSecretDir(position)))
	if err != nil {
		return pinned, err
	}
	pinned.Check = source.Check
	if pinned.Commit, err = remote.Resolve(ctx, source.Ref); errors.Is(err, git.ErrNoSuchRef) {
		return pinned, &protocol.Problem{Obstacle: reason.HeldOutTestsMissing, Message: fmt.Sprintf(
			"%s has no ref %q; correct heldOut.ref in the contract", remote.Address(), cmp.Or(source.Ref, "HEAD"))}
	} else if err != nil {
		return pinned, err
	}
	repo, err := git.Init(ctx, git.Layout{Dir: filepath.Join(p.scratch, "held-out-"+source.Check)}, pinned.Commit)
	if err != nil {
		return pinned, err
	}
	if err := remote.Fetch(ctx, repo, pinned.Commit); err != nil {
		return pinned, err
	}
	files, err := repo.Files(ctx, pinned.Commit)
	if err != nil {
		return pinned, err
	}
	var (
		held   []git.File
		others []git.Change
	)
	paths := glob.Granting(source.Paths...)
	for _, f := range files {
		if paths.Has(f.Path) && f.Mode != git.ModeSubmodule {
			held = append(held, f)
		} else {
			others = append(others, git.Change{Path: f.Path, Old: f.Entry})
		}
	}
	if err := heldOutProblem(source, held, visible); err != nil {
		return pinned, err
	}
	if pinned.Tree, err = repo.Overlay(ctx, pinned.Commit, others); err != nil {
		return pinned, err
	}
	err = p.spool(func(w io.Writer) error { return repo.Bundle(ctx, pinned.Tree, "", w) }, func(f *os.File) (err error) {
		pinned.Bundle, err = p.store.Put(ctx, protocol.ArtifactName(p.Sequence, "held-out-"+source.Check+".bundle"), f)
		return err
	})
	return pinned, err
}

// heldOutProblem says why some files cannot serve as held-out tests, if they cannot.
func heldOutProblem(source protocol.HeldOutSource, held []git.File, visible *git.Blobs) error {
	if len(held) == 0 {
		return &protocol.Problem{Obstacle: reason.HeldOutTestsMissing, Message: fmt.Sprintf(
			"no file matches %s; correct heldOut.paths, or its ref", text.Line(strings.Join(source.Paths, ", "), 200))}
	}
	for _, f := range held {
		switch _, err := visible.Read(f.ID, minSecretSize-1); {
		case errors.Is(err, git.ErrTooLarge):
			return &protocol.Problem{Obstacle: reason.HeldOutTestsVisible, Message: fmt.Sprintf(
				"the agent could read %s, whose content is in the lane's checkout or its history; "+
					"leave it out of heldOut.paths, start from another ref, or set spec.checkout.depth", text.Name(f.Path, 200))}
		case err != nil && !errors.Is(err, git.ErrNoBlob):
			return err
		}
	}
	return nil
}
