package main

import (
	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

func newCopyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "copy-store FROM_URL TO_URL",
		Short: "Copy all that one store holds to another, while no gateway runs",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, urls []string) error {
			from, err := store.Open(cmd.Context(), urls[0])
			if err != nil {
				return err
			}
			defer from.Close()
			to, err := store.Open(cmd.Context(), urls[1])
			if err != nil {
				return err
			}
			defer to.Close()
			count, err := from.CopyTo(cmd.Context(), to)
			if err == nil {
				log.Log.Info("Copied the store", "blobs", count)
			}
			return err
		},
	}
}
