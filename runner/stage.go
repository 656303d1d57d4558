package runner

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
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

// lockForbidden has the kernel refuse changes to the forbidden files that exist.
// It checks them out as a user that the agent is not, in sticky directories: the
// agent can work beside them, but cannot write, replace or rename them or their parents.
// A read-only mount would not do, because its parent could be renamed.
func (j *job) lockForbidden(ctx context.Context, repo *git.Repo, checkout string) error {
	rules, err := policy.Compile(j.Agent.Feedback.Rules)
	if err != nil {
		return err
	}
	if err := trustCheckout(); err != nil {
		return err
	}
	// What an earlier attempt changed, before a rule forbade it, the agent must be able to put back.
	changed := map[string]bool{}
	if j.Work.Tree != "" {
		changes, err := repo.Changes(ctx, j.Work.Base, j.Work.Tree)
		if err != nil {
			return err
		}
		for _, change := range changes {
			changed[change.Path] = true
		}
	}
	if err := repo.CheckoutOnly(ctx, cmp.Or(j.Work.Tree, j.Work.Base), func(path string) bool { return !changed[path] && len(rules.Path(path, nil)) > 0 }); err != nil {
		return err
	}
	return filepath.WalkDir(checkout, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		if entry.IsDir() {
			return os.Chmod(path, 0o775|fs.ModeSetgid|fs.ModeSticky)
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return os.Chmod(path, info.Mode()&^0o022)
	})
}

// trustCheckout lets git work in a checkout that its user does not own. With a
// cleared environment, the system's configuration is the only place where git accepts that.
func trustCheckout() error {
	const file = protocol.SharedDir + protocol.SystemGitConfig
	if err := os.MkdirAll(filepath.Dir(file), 0o775); err != nil {
		return err
	}
	return os.WriteFile(file, []byte("[safe]\n\tdirectory = "+protocol.WorkspaceDir+"\n\tdirectory = *\n"), 0o644)
}
