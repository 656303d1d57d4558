package cli

import (
	"context"
	"fmt"
	"net"

	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/spf13/cobra"

	"github.com/lanekeeper/lanekeeper/internal/dashboard"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func (k plugin) uiCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ui",
		Short: "Serve the dashboard to your browser",
		Example: `  kubectl lane ui
  kubectl lane ui -A`,
		Args: cobra.NoArgs,
	}
	everywhere := cmd.Flags().BoolP("all-namespaces", "A", false, "show the lanes of every workspace")
	port := cmd.Flags().Uint16("port", 0, "port on 127.0.0.1 (default: a free one)")
	cmd.RunE = k.inWorkspace(func(ctx context.Context, ws *laneclient.Client, _ []string) error {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", *port))
		if err != nil {
			return fmt.Errorf("%w\nLeave out --port to take a free one", err)
		}
		server := dashboard.New(ws, *everywhere)
		server.Lexers = lexers.Match
		// Starting a browser would put the address into its arguments, which other users can list.
		fmt.Fprintln(k.Out, server.URL(listener))
		fmt.Fprintln(k.ErrOut, "Open this address in your browser. It acts as you, so keep it to yourself. Ctrl-C stops the dashboard.")
		return server.Serve(ctx, listener)
	})
	return cmd
}
