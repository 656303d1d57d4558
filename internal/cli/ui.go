package cli

import (
	"fmt"
	"net"

	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/dashboard"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func newUICommand(flags *genericclioptions.ConfigFlags, streams genericiooptions.IOStreams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ui",
		Short: "Serve the dashboard to your browser",
		Example: `  kubectl lane ui
  kubectl lane ui -A`,
		Args: cobra.NoArgs,
	}
	everywhere := cmd.Flags().BoolP("all-namespaces", "A", false, "show the lanes of every workspace")
	port := cmd.Flags().Uint16("port", 0, "port on 127.0.0.1 (default: a free one)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ws, err := laneclient.Connect(flags)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", fmt.Sprintf("127.0.0.1:%d", *port))
		if err != nil {
			return fmt.Errorf("%w\nLeave out --port to take a free one", err)
		}
		server := dashboard.New(ws, *everywhere)
		server.Lexers = lexers.Match
		// Starting a browser would put the address into its arguments, which other users can list.
		fmt.Fprintln(streams.Out, server.URL(listener))
		fmt.Fprintln(streams.ErrOut, "Open this address in your browser. It acts as you, so keep it to yourself. Ctrl-C stops the dashboard.")
		return server.Serve(cmd.Context(), listener)
	}
	return cmd
}
