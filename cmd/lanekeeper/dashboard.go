package main

import (
	"net"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lanekeeper/lanekeeper/internal/dashboard"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func newDashboardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dashboard",
		Short: "Serve the board of lanes, read-only and with no login, for a wall display",
		Args:  cobra.NoArgs,
	}
	var wall dashboard.Wall
	flags := cmd.Flags()
	address := flags.String("address", "127.0.0.1:8080", "address to listen on")
	namespace := flags.String("workspace", "", "the one namespace to show (default all)")
	flags.StringSliceVar(&wall.Hosts, "host", nil, "host names that viewers use, besides localhost")
	flags.BoolVar(&wall.Details, "details", false, "also show briefs, branches and messages, which may quote an agent")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cfg, err := config.GetConfig()
		if err != nil {
			return err
		}
		cluster, err := laneclient.New(cfg, *namespace)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", *address)
		if err != nil {
			return err
		}
		log.Log.Info("serving the board", "address", *address)
		return dashboard.NewWall(cluster, wall).Serve(cmd.Context(), listener)
	}
	return cmd
}
