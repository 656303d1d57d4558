package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
)

// stage puts the runner and the git objects where the pod's other containers find them.
func (j *job) stage(ctx context.Context) error {
	if err := installRunner(); err != nil {
		return fmt.Errorf("copying the runner: %w", err)
	}
	tree := filepath.Join(protocol.StageDir, protocol.WorkspaceSubPath)
	if err := os.Mkdir(tree, 0o775); err != nil {
		return err
	}
	if err := os.MkdirAll(protocol.SharedDir+j.ManagedDir(), 0o775); err != nil {
		return err
	}
	repo, staged, err := j.downloadCheckout(ctx, git.Layout{Dir: filepath.Join(j.scratch, "git"), Objects: protocol.ObjectsDir, WorkTree: tree})
	if err != nil {
		return err
	}
	if err := staged.Save(protocol.StagedFile); err != nil || !j.LocksPaths() {
		return err
	}
	return j.lockForbidden(ctx, repo, tree)
}

func installRunner() error {
	from, err := os.Open(protocol.ImageSandbox)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(protocol.SharedRunner, os.O_WRONLY|os.O_CREATE, 0o755)
	if err != nil {
		return err
	}
	defer to.Close()
	_, err = io.Copy(to, from)
	return err
}

// download makes a repository that holds a base and the work on it.
func (j *job) download(ctx context.Context, work protocol.Work, layout git.Layout) (*git.Repo, error) {
	repo, err := git.Init(ctx, layout, work.Base)
	if err != nil {
		return nil, err
	}
	unbundle := func(f *os.File) error { return repo.Unbundle(ctx, f.Name()) }
	if err := j.getSnapshot(ctx, work.Base, unbundle); err != nil {
		return nil, err
	}
	return repo, j.downloadChange(ctx, repo, work)
}

// downloadCheckout is download for a sandboxed pod. It takes the history only if a command could read it.
func (j *job) downloadCheckout(ctx context.Context, layout git.Layout) (*git.Repo, checkout.Staged, error) {
	stored, err := j.readCheckout(ctx)
	staged := checkout.Staged{History: git.History{Cuts: []string{j.Work.Base}}, Origin: git.Origin{URL: stored.URL, Branch: stored.Branch}}
	if err != nil {
		return nil, staged, err
	}
	if stored.History == "" || !j.RunsCommands() {
		repo, err := j.download(ctx, j.Work, layout)
		return repo, staged, err
	}
	repo, err := git.Init(ctx, layout, j.Work.Base)
	if err != nil {
		return nil, staged, err
	}
	if err := j.getSnapshot(ctx, stored.History, func(f *os.File) (err error) {
		staged.History, err = repo.UnbundleHistory(ctx, f.Name())
		return err
	}); err != nil {
		return nil, staged, err
	}
	// A snapshot has no digest, and git cannot tell a true tag from one that was added in the store.
	maps.DeleteFunc(staged.History.Tags, func(name, id string) bool { return stored.Tags[name] != id })
	return repo, staged, j.downloadChange(ctx, repo, j.Work)
}

func (j *job) readCheckout(ctx context.Context) (stored protocol.Checkout, err error) {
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
