// Command lanekeeper is the operator: its manager, its gateway and a wall display.
package main

import (
	"log/slog"
	"os"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	log := logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, nil))
	ctrl.SetLogger(log)
	klog.SetLogger(log)

	root := &cobra.Command{Use: "lanekeeper", Short: "Run coding agents in isolated pods, gated by Evidence", SilenceUsage: true}
	root.AddCommand(newManagerCommand(), newGatewayCommand(), newDashboardCommand(), newCopyCommand())
	if err := root.ExecuteContext(ctrl.SetupSignalHandler()); err != nil {
		os.Exit(1)
	}
}
