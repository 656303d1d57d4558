package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func newDiffCommand(flags *genericclioptions.ConfigFlags, streams genericiooptions.IOStreams) *cobra.Command {
	return &cobra.Command{
		Use:   "diff LANE",
		Short: "Print a lane's current revision as a patch against its base",
		Long: `Print a lane's current revision as a git patch against its base commit.

On a terminal, control characters are replaced. Into a pipe or a file, the patch
is written byte for byte.`,
		Example: `  kubectl lane diff fix-redirect
  kubectl lane diff fix-redirect | git apply`,
		Args: oneLane,
		RunE: func(cmd *cobra.Command, args []string) error {
			ws, lane, err := openLane(cmd.Context(), flags, args[0])
			if err != nil {
				return err
			}
			if lane.Status.Diff == nil {
				return fmt.Errorf("lane %s has no diff, because no attempt has left a change: `kubectl lane status %[1]s` shows where it stands", lane.Name)
			}
			patch, err := ws.Store(lane, laneclient.GatewayPatience).Read(cmd.Context(), *lane.Status.Diff)
			if err != nil {
				return err
			}
			if !printers.AllowsColorOutput(streams.Out) {
				return terminal.WritePatch(streams.Out, patch, printers.IsTerminal(streams.Out))
			}
			p := &terminal.Page{Color: true}
			p.Patch(patch)
			_, err = io.WriteString(streams.Out, p.String())
			return err
		},
	}
}
