package runner

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// warden is the trusted side of a sandboxed pod. It reads the checkout only
// while the sandbox has no processes, through a git directory of its own.
type warden struct {
	*job
	repo    *git.Repo
	sandbox *sandbox.Sandbox
}

func (j *job) newWarden(ctx context.Context) (*warden, error) {
	layout := git.Layout{Dir: filepath.Join(j.scratch, "git"), Objects: objectsDir, WorkTree: protocol.WorkspaceDir}
	repo, err := git.Init(ctx, layout, j.Work.Base)
	return &warden{job: j, repo: repo}, err
}

// open makes the sandbox ready for untrusted code.
func (w *warden) open(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return w.awaitIsolation(ctx) })
	group.Go(func() error { return w.checkOut(ctx) })
	group.Go(func() (err error) {
		w.sandbox, err = sandbox.Accept(ctx, executorDoor)
		return err
	})
	return group.Wait()
}

func (w *warden) checkOut(ctx context.Context) (err error) {
	head := w.Work.Base
	if w.Work.Tree != "" {
		if head, err = w.commit(ctx, w.Work.Tree); err != nil {
			return err
		}
	}
	if err := w.repo.Checkout(ctx, head); err != nil {
		return err
	}
	return w.repo.Lend(ctx, w.Work.Base, head)
}

// commit wraps a tree for git commands that need a commit. It is never published.
func (w *warden) commit(ctx context.Context, tree string) (string, error) {
	return w.repo.Commit(ctx, tree, w.Work.Base, "The lane's work so far\n", time.Unix(0, 0))
}

// run runs one untrusted command. No process of it is left afterwards.
func (w *warden) run(ctx context.Context, command protocol.Command, env []string, log io.Writer) (sandbox.Exit, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, command.Timeout, fmt.Errorf("it ran past its limit of %s", command.Timeout))
	defer cancel()
	return w.sandbox.Run(ctx, sandbox.Spec{Args: command.Args, Dir: protocol.WorkspaceDir, Env: slices.Concat(w.environment(), env)}, log)
}

func (w *warden) environment() []string {
	return []string{
		"HOME=" + protocol.HomeDir,
		"CI=true",
		"LANE_NAME=" + w.Lane.Name,
		"LANE_BASE_COMMIT=" + w.Work.Base,
		// The checkout's top directory belongs to the staging container's user.
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=safe.directory", "GIT_CONFIG_VALUE_0=" + protocol.WorkspaceDir,
		"GIT_AUTHOR_NAME=Agent", "GIT_AUTHOR_EMAIL=agent@lanekeeper.invalid",
		"GIT_COMMITTER_NAME=Agent", "GIT_COMMITTER_EMAIL=agent@lanekeeper.invalid",
	}
}

// readTimeout bounds reading a checkout, in which a named pipe can stall git for ever.
const readTimeout = 5 * time.Minute
