package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func (k plugin) checkoutCommand() *cobra.Command {
	var branch, dir string
	var clone *git.Repo
	cmd := &cobra.Command{
		Use:   "checkout LANE",
		Short: "Put a lane's current revision in a branch of your clone",
		Long: `Put a lane's current revision in a local branch, as one commit on its base, and
switch to it. The commit's tree and parent are first checked against the revision.
Run it again to move the branch to a later revision.

No git hook runs. The files are an agent's work: read them before you run them.`,
		Example: `  kubectl lane checkout fix-redirect
  kubectl lane checkout fix-redirect -b review --dir ~/src/shop`,
		Args: oneLane,
		PreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			if clone, _, err = git.Head(cmd.Context(), dir); err != nil {
				return fmt.Errorf("%w\nRun this in a clone of the lane's repository, or name one with --dir", err)
			}
			return nil
		},
		RunE: k.onLane(func(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
			status := lane.Status
			switch {
			case status.Change == nil:
				return fmt.Errorf("lane %s has no change to check out: `kubectl lane status %[1]s` shows where it stands", lane.Name)
			case digest.Revision(status.BaseCommit, status.Tree) != status.Revision:
				return fmt.Errorf("revision %s of lane %s is not that of its tree on its base: `kubectl lane status %[2]s` shows whether it is a plan", status.Revision, lane.Name)
			}
			bundle, err := ws.Store(lane, laneclient.GatewayPatience).Read(ctx, *status.Change)
			if err != nil {
				return err
			}
			commit, err := clone.Receive(ctx, bundle, status.Tree, status.BaseCommit)
			if errors.Is(err, git.ErrNoBase) {
				return fmt.Errorf("%w\nIf it is a clone of %s, run `git fetch origin %s` in it", err, status.Repository, status.BaseCommit)
			} else if err != nil {
				return err
			}
			branch = cmp.Or(branch, "lane/"+lane.Name)
			if err := clone.Switch(ctx, branch, commit); err != nil {
				return err
			}
			return terminal.WritePrintable(k.Out, fmt.Sprintf("Switched to branch %s, which holds revision %s on base %s\n", branch, status.Revision, terminal.Abbreviated(status.BaseCommit).Text))
		}),
	}
	cmd.Flags().StringVarP(&branch, "branch", "b", "", "the local branch (default lane/LANE)")
	cmd.Flags().StringVar(&dir, "dir", ".", "a directory in your clone")
	return cmd
}
