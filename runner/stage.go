package runner

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
)

// stage puts the runner and the git objects where the pod's other containers find them.
func (j *job) stage(ctx context.Context) error {
	program, err := os.ReadFile(protocol.ImageSandbox)
	if err == nil {
		err = os.WriteFile(protocol.SharedRunner, program, 0o755)
	}
	if err != nil {
		return fmt.Errorf("copying the runner: %w", err)
	}
	tree := filepath.Join(protocol.StageDir, protocol.WorkspaceSubPath)
	if err := os.Mkdir(tree, 0o775); err != nil {
		return err
	}
	if err := os.MkdirAll(protocol.SharedDir+j.ManagedDir(), 0o775); err != nil {
		return err
	}
	repo, staged, err := j.downloadCheckout(ctx, git.Layout{Dir: filepath.Join(j.scratch, "git"), Objects: protocol.ObjectsDir, WorkTree: tree, Filter: checkout.Filter})
	if err != nil {
		return err
	}
	if err := staged.Save(protocol.StagedFile); err != nil || !j.LocksPaths() {
		return err
	}
	return j.lockForbidden(ctx, repo, tree)
}
