// Package cli is kubectl lane.
package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// ExitError ends the program with Code. The command has said all there is to say.
type ExitError struct{ Code int }

func (e ExitError) Error() string { return fmt.Sprintf("exit status %d", e.Code) }

// exitFailure leaves 1 free to mean that policy denied a change, or that doctor found a fault.
const exitFailure = 2

// Run executes the arguments that follow the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	root := newRootCommand(streams)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[ExitError](err); ok {
		return exit.Code
	}
	fmt.Fprintln(streams.ErrOut, "error:", text.Printable(err.Error()))
	return exitFailure
}

func newRootCommand(streams genericiooptions.IOStreams) *cobra.Command {
	root := &cobra.Command{
		Use:               "kubectl-lane",
		Short:             "See what coding agents did in their lanes, and what it proved",
		Annotations:       map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl lane"},
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	})

	flags := genericclioptions.NewConfigFlags(true)
	flags.AddFlags(root.PersistentFlags())
	root.AddCommand(
		newStatusCommand(flags, streams),
		newLogsCommand(flags, streams),
		newDiffCommand(flags, streams),
		newContextCommand(flags, streams),
		newMemoryCommand(flags, streams),
		newAuditCommand(flags, streams),
		newAttestCommand(flags, streams),
		newCICommand(flags, streams),
		newInitCommand(flags, streams),
		newCheckCommand(streams),
		newSignCommand(flags, streams),
		newDoctorCommand(flags, streams),
	)
	return root
}
