package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
)

// download makes a repository that holds a base and the work on it.
func (j *job) download(ctx context.Context, work protocol.Work, layout git.Layout) (*git.Repo, error) {
	repo, err := git.Init(ctx, layout, work.Base)
	if err != nil {
		return nil, err
	}
	if err := j.getSnapshot(ctx, work.Base, func(f *os.File) error { return repo.Unbundle(ctx, f.Name()) }); err != nil {
		return nil, err
	}
	return repo, j.downloadChange(ctx, repo, work)
}

// downloadCheckout is download for a sandboxed pod. It takes history and submodules only if a command could read them.
func (j *job) downloadCheckout(ctx context.Context, layout git.Layout) (repo *git.Repo, staged checkout.Staged, err error) {
	stored, err := j.readCheckout(ctx)
	if err != nil {
		return nil, staged, err
	}
	if !j.RunsCommands() {
		stored.History, stored.Submodules = "", nil
	}
	staged = checkout.Staged{History: git.History{Cuts: []string{j.Work.Base}}, Origin: git.Origin{URL: stored.URL, Branch: stored.Branch}, Gap: stored.Gap}
	if stored.History == "" {
		repo, err = j.download(ctx, protocol.Work{Base: j.Work.Base}, layout)
	} else if repo, err = git.Init(ctx, layout, j.Work.Base); err == nil {
		err = j.getSnapshot(ctx, stored.History, func(f *os.File) (err error) {
			staged.History, err = repo.UnbundleHistory(ctx, f.Name())
			return err
		})
	}
	// A snapshot has no digest, and git cannot tell a true tag from one that was added in the store.
	maps.DeleteFunc(staged.History.Tags, func(name, id string) bool { return stored.Tags[name] != id })
	if err == nil {
		err = j.downloadLinked(ctx, repo, stored)
	}
	if err == nil {
		err = j.downloadChange(ctx, repo, j.Work)
	}
	return repo, staged, err
}

// downloadLinked fails if the store withholds anything, where a checkout would only be poorer.
func (j *job) downloadLinked(ctx context.Context, repo *git.Repo, stored protocol.StoredCheckout) (err error) {
	if len(stored.Submodules) > 0 {
		err = j.getSnapshot(ctx, snapshotName(j.Work.Base, "submodules", stored.Submodules), func(f *os.File) error { return repo.Unbundle(ctx, f.Name()) })
		for _, commit := range stored.Submodules {
			err = errors.Join(err, repo.KeepSubmodule(commit)) // checking it out then needs its objects
		}
	}
	if err != nil || stored.LFS == "" {
		return err
	}
	if err := j.getSnapshot(ctx, stored.LFS, func(f *os.File) error { return repo.LFS().Unpack(f) }); err != nil {
		return err
	}
	got, err := repo.LFS().List()
	if err == nil && lfsSnapshot(j.Work.Base, got) != stored.LFS {
		err = errors.New("the stored LFS content is not what was recorded")
	}
	return err
}

func (j *job) readCheckout(ctx context.Context) (stored protocol.StoredCheckout, err error) {
	if j.Work.Checkout == nil {
		return stored, nil
	}
	data, err := j.store.Read(ctx, *j.Work.Checkout, protocol.MaxArtifactSize)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err == nil && stored.Version != protocol.CheckoutVersion {
		err = fmt.Errorf("the stored checkout has version %d, and this runner reads version %d", stored.Version, protocol.CheckoutVersion)
	}
	return stored, err
}

func (j *job) downloadChange(ctx context.Context, repo *git.Repo, work protocol.Work) error {
	if work.Change == nil {
		return nil
	}
	unbundle := func(f *os.File) error { return repo.Unbundle(ctx, f.Name()) }
	if err := j.spool(func(w io.Writer) error { return j.store.Get(ctx, *work.Change, w) }, unbundle); err != nil {
		return fmt.Errorf("downloading the change: %w", err)
	}
	return nil
}

func (j *job) getSnapshot(ctx context.Context, name string, read func(*os.File) error) error {
	if err := j.spool(func(w io.Writer) error { return j.store.GetSnapshot(ctx, name, w) }, read); err != nil {
		return fmt.Errorf("downloading the base: %w", err)
	}
	return nil
}

func (j *job) putSnapshot(ctx context.Context, name string, write func(io.Writer) error) error {
	return j.spool(write, func(f *os.File) error { return j.store.PutSnapshot(ctx, name, f) })
}
