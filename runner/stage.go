package runner

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// stage puts the runner and the git objects where the pod's other containers find them.
func (j *job) stage(ctx context.Context) error {
	if err := installRunner(); err != nil {
		return fmt.Errorf("copying the runner: %w", err)
	}
	checkout := filepath.Join(protocol.StageDir, protocol.WorkspaceSubPath)
	if err := os.Mkdir(checkout, 0o775); err != nil {
		return err
	}
	if err := os.MkdirAll(protocol.SharedDir+j.ManagedDir(), 0o775); err != nil {
		return err
	}
	repo, err := j.download(ctx, j.Work, git.Layout{Dir: filepath.Join(j.scratch, "git"), Objects: protocol.ObjectsDir, WorkTree: checkout})
	if err != nil || j.Agent == nil {
		return err
	}
	return j.lockForbidden(ctx, repo, checkout)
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
	if err := j.spool(func(w io.Writer) error { return j.store.GetSnapshot(ctx, work.Base, w) }, unbundle); err != nil {
		return nil, fmt.Errorf("downloading the base: %w", err)
	}
	if work.Change == nil {
		return repo, nil
	}
	if err := j.spool(func(w io.Writer) error { return j.store.Get(ctx, *work.Change, w) }, unbundle); err != nil {
		return nil, fmt.Errorf("downloading the change: %w", err)
	}
	return repo, nil
}
