package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func newStatusCommand(flags *genericclioptions.ConfigFlags, streams genericiooptions.IOStreams) *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "status LANE",
		Short: "Show where a lane stands, what failed and what it waits for",
		Example: `  kubectl lane status fix-redirect
  kubectl lane status fix-redirect -o json`,
		Args: oneLane,
		RunE: func(cmd *cobra.Command, args []string) error {
			printer := map[string]printers.ResourcePrinter{"json": &printers.JSONPrinter{}, "yaml": &printers.YAMLPrinter{}}[output]
			if printer == nil && output != "" {
				return fmt.Errorf("--output takes json or yaml, not %q", output)
			}
			ws, lane, err := openLane(cmd.Context(), flags, args[0])
			if err != nil {
				return err
			}
			if printer != nil {
				return printLane(streams.Out, printer, lane)
			}
			view := statusView{
				lane:   lane,
				target: targetFlags(flags, lane.Namespace),
				now:    time.Now(),
				color:  printers.AllowsColorOutput(streams.Out),
			}
			if slices.ContainsFunc(lane.Status.Requirements, hasEvidence) {
				view.evidence, view.evidenceErr = ws.Evidence(cmd.Context(), lane)
			}
			_, err = io.WriteString(streams.Out, view.String())
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "print the lane itself, as json or yaml")
	return cmd
}

func printLane(w io.Writer, printer printers.ResourcePrinter, lane *v1alpha1.AgentLane) error {
	lane.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AgentLane")) // decoding cleared it
	lane.ManagedFields = nil
	var out strings.Builder
	if err := printer.PrintObj(lane, &out); err != nil {
		return err
	}
	return writePrintable(w, out.String())
}

// targetFlags make a suggested command reach the lane that this one did.
func targetFlags(flags *genericclioptions.ConfigFlags, namespace string) []string {
	target := []string{"-n", namespace}
	if *flags.Context != "" {
		target = append(target, "--context", *flags.Context)
	}
	if *flags.KubeConfig != "" {
		target = append(target, "--kubeconfig", *flags.KubeConfig)
	}
	return target
}
