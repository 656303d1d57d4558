package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

// plugin is what every command is given: kubectl's flags, which lead to a workspace, and the standard streams.
type plugin struct {
	flags *genericclioptions.ConfigFlags
	genericiooptions.IOStreams
}

// inWorkspace makes a command's RunE of a function that needs the cluster.
func (k plugin) inWorkspace(run func(ctx context.Context, ws *laneclient.Client, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ws, err := laneclient.Connect(k.flags)
		if err != nil {
			return err
		}
		return run(cmd.Context(), ws, args)
	}
}

// onLane does so for one that needs the lane which the first argument names.
func (k plugin) onLane(run func(context.Context, *laneclient.Client, *v1alpha1.AgentLane) error) func(*cobra.Command, []string) error {
	return k.inWorkspace(func(ctx context.Context, ws *laneclient.Client, args []string) error {
		name := laneName(args[0])
		lane, err := ws.Lane(ctx, name)
		if apierrors.IsNotFound(err) {
			return fmt.Errorf("namespace %s has no lane %q: `kubectl lane list` shows those that it has, and -n names another workspace", ws.Namespace, name)
		} else if err != nil {
			return err
		}
		return run(ctx, ws, lane)
	})
}
