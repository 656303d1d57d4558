package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func (k plugin) diffCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "diff LANE",
		Short: "Print a lane's current revision as a patch against its base",
		Long: `Print a lane's current revision as a git patch against its base commit.

On a terminal, control characters are replaced. Into a pipe or a file, the patch
is written byte for byte.`,
		Example: `  kubectl lane diff fix-redirect
  kubectl lane diff fix-redirect | git apply`,
		Args: oneLane,
		RunE: k.onLane(func(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
			if lane.Status.Diff == nil {
				return fmt.Errorf("lane %s has no diff, because no attempt has left a change: `kubectl lane status %[1]s` shows where it stands", lane.Name)
			}
			patch, err := ws.Store(lane, laneclient.GatewayPatience).Read(ctx, *lane.Status.Diff)
			if err != nil {
				return err
			}
			if !printers.AllowsColorOutput(k.Out) {
				return terminal.WritePatch(k.Out, patch, printers.IsTerminal(k.Out))
			}
			p := &terminal.Page{Color: true}
			p.Patch(patch)
			return p.Print(k.Out)
		}),
	}
}
