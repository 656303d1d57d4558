package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
)

// laneOutput is kubectl's -o, for a command that otherwise writes for people.
type laneOutput struct {
	flags *genericclioptions.PrintFlags
	// printer is nil unless a format was asked for.
	printer printers.ResourcePrinter
}

// addOutput has a wrong format refused before the command does anything.
func addOutput(cmd *cobra.Command) *laneOutput {
	o := &laneOutput{flags: genericclioptions.NewPrintFlags("")}
	o.flags.AddFlags(cmd)
	command.CompleteFlag(cmd, "output", command.FixedNames(o.flags.AllowedFormats()))
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if *o.flags.OutputFormat != "" || cmd.Flags().Changed("template") {
			o.printer, err = o.flags.ToPrinter()
		}
		return err
	}
	return o
}

func (o *laneOutput) wanted() bool { return o.printer != nil }

func (o *laneOutput) lane(w io.Writer, lane *v1alpha1.AgentLane) error {
	lane.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AgentLane")) // decoding cleared it
	return o.print(w, lane)
}

func (o *laneOutput) lanes(w io.Writer, lanes []v1alpha1.AgentLane) error {
	list := &v1alpha1.AgentLaneList{Items: []v1alpha1.AgentLane{}}
	list.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AgentLaneList"))
	var items []runtime.Object
	for _, lane := range lanes {
		lane.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AgentLane"))
		list.Items, items = append(list.Items, lane), append(items, &lane)
	}
	if *o.flags.OutputFormat == "name" { // this printer takes no list
		return o.print(w, items...)
	}
	return o.print(w, list)
}

func (o *laneOutput) print(w io.Writer, objects ...runtime.Object) error {
	var out strings.Builder
	for _, object := range objects {
		if err := o.printer.PrintObj(object, &out); err != nil {
			return err
		}
	}
	return terminal.WritePrintable(w, out.String())
}
