package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/klog/v2"

	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/offline"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// exitFailure leaves 1 free for a verdict, such as a refusal, a failed lane or a fault that doctor found.
const exitFailure = 2

// Run executes the arguments that follow the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	root := NewCommand(streams)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	err := refuseRepeats(root, args, streams.ErrOut)
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[command.ExitError](err); ok {
		return exit.Code
	}
	fmt.Fprintln(streams.ErrOut, "error:", text.Printable(err.Error()))
	if next := remedy(err).shell; next != "" {
		fmt.Fprintln(streams.ErrOut, next)
	}
	return exitFailure
}

// NewCommand returns the plugin's root command.
func NewCommand(streams genericiooptions.IOStreams) *cobra.Command {
	root := &cobra.Command{
		Use:           "kubectl-lane",
		Short:         "Run coding agents in lanes, see what they proved, and decide about their work",
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl lane"},
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	})

	flags := genericclioptions.NewConfigFlags(true)
	flags.AddFlags(root.PersistentFlags())
	// Of klog's flags, only kubectl's -v is of use here.
	var logging flag.FlagSet
	klog.InitFlags(&logging)
	root.PersistentFlags().AddGoFlag(logging.Lookup("v"))
	k := plugin{flags, streams}
	addGroup(root, "Start",
		offline.NewInitCommand(flags, streams),
		k.runCommand(), k.continueCommand(),
		k.ciCommand(),
	)
	addGroup(root, "Look",
		k.listCommand(),
		k.uiCommand(),
		k.statusCommand(),
		k.waitCommand(),
		k.logsCommand(),
		k.diffCommand(),
		k.checkoutCommand(),
		k.contextCommand(),
		k.auditCommand(),
	)
	decisions := []*cobra.Command{k.attestCommand()}
	for _, verb := range decisionVerbs {
		decisions = append(decisions, k.decisionCommand(verb))
	}
	addGroup(root, "Decide", decisions...)
	addGroup(root, "Keep a workspace",
		offline.NewWorkspaceCommand(streams),
		offline.NewCheckCommand(streams),
		offline.NewSignCommand(flags, streams),
		k.memoryCommand(),
		k.doctorCommand(),
	)
	root.AddCommand(k.versionCommand())
	shortenHelp(root)
	addCompletions(root, flags)
	root.InitDefaultCompletionCmd()
	addDetails(root)
	return root
}

// version is set by the linker in a release.
var version string

func (k plugin) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version of this plugin",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			var built string
			if info, ok := debug.ReadBuildInfo(); ok {
				built = info.Main.Version
			}
			_, err := fmt.Fprintf(k.Out, "kubectl-lane %s %s/%s\n", cmp.Or(version, built, "(devel)"), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
