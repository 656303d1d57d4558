package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/offline"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

type contextOptions struct {
	plugin
	output  command.DataFormat
	attempt int32
	local   offline.LocalContext
}

func (k plugin) contextCommand() *cobra.Command {
	o := contextOptions{plugin: k}
	cmd := &cobra.Command{
		Use:   "context (LANE | --dir PATH)",
		Short: "Show the context that a lane's agent has, or that a checkout would give",
		Long: `Verify a lane's signed context bundle and show its prompt and tools. This works
for as long as the lane exists, also after it has closed.

With --dir, build a bundle from a local checkout's HEAD, with no cluster and no memory.`,
		Example: `  kubectl lane context fix-redirect
  kubectl lane context fix-redirect --attempt 2
  kubectl lane context --dir . -f contract.yaml --scope 'src/auth/**'`,
		Args: o.validate,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return k.onLane(o.show)(cmd, args)
			}
			b, err := o.local.Build(cmd.Context(), k.In)
			if err != nil {
				return err
			}
			return writeContext(k.Out, o.output, b, nil)
		},
	}
	f := cmd.Flags()
	o.output.AddFlag(cmd, "Print the whole bundle in this format.")
	f.Int32Var(&o.attempt, "attempt", 0, "Print the exact prompt of this attempt.")
	f.StringVar(&o.local.Dir, "dir", "", "Build from the HEAD of the checkout that this directory is in.")
	f.StringArrayVarP(&o.local.Files, "filename", "f", nil, "With --dir: a contract or policy file, or - for standard input. Several add up.")
	f.StringVar(&o.local.Brief, "brief", "", "With --dir: the lane's brief.")
	f.StringArrayVar(&o.local.Scope, "scope", nil, "With --dir: a glob of the lane's scope, from the repository's root. Several add up.")
	return cmd
}

const bundlePatience = 2 * time.Minute

func (o *contextOptions) show(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
	if o.attempt > 0 {
		return writeAttemptPrompt(ctx, o.Out, ws.Store(lane, laneclient.GatewayPatience), lane, o.attempt)
	}
	// Straight after a create or a patch, the bundle in the status is none or the old one.
	deadline := time.Now().Add(bundlePatience)
	lane, err := ws.Follow(ctx, lane, func(lane *v1alpha1.AgentLane) (bool, error) {
		return !bundleDue(lane) || time.Now().After(deadline), nil
	})
	if err != nil {
		return err
	} else if bundleDue(lane) {
		return fmt.Errorf("the bundle of lane %s is still being built: `kubectl lane status %[1]s` shows what it waits for", lane.Name)
	}
	b, err := ws.Store(lane, laneclient.GatewayPatience).Bundle(ctx, lane)
	if err != nil {
		return err
	}
	return writeContext(o.Out, o.output, b, &lane.Status.Context)
}

// bundleDue reports whether the controller has yet to see the spec, or is building a bundle.
func bundleDue(lane *v1alpha1.AgentLane) bool {
	status := lane.Status
	return !status.Phase.Final() && (status.ObservedGeneration < lane.Generation || status.Run != nil && status.Run.Step == v1alpha1.StepPrepare)
}

func (o *contextOptions) validate(cmd *cobra.Command, args []string) error {
	set := cmd.Flags().Changed
	switch {
	case set("attempt") && o.attempt < 1:
		return errors.New("attempts count from 1")
	case set("attempt") && (o.output != "" || set("dir")):
		return errors.New("--attempt prints a lane's prompt as it was, so leave out -o and --dir")
	case set("dir") && len(args) > 0:
		return errors.New("name either a lane or --dir, not both")
	case set("dir"):
		return nil
	case set("filename") || set("brief") || set("scope"):
		return errors.New("-f, --brief and --scope need --dir PATH")
	}
	return oneLane(cmd, args)
}

// writeAttemptPrompt takes the last run of an attempt that was run more than once.
func writeAttemptPrompt(ctx context.Context, w io.Writer, store *laneclient.Store, lane *v1alpha1.AgentLane, attempt int32) error {
	run, have := findAttempt(runsOf(lane, v1alpha1.StepAgent), attempt, func(r v1alpha1.Run) bool { return r.Prompt != nil })
	if run == nil {
		return fmt.Errorf("lane %s has no prompt of attempt %d; attempts with a prompt: %s", lane.Name, attempt, have)
	}
	prompt, err := store.Read(ctx, *run.Prompt)
	if err != nil {
		return err
	}
	return terminal.WritePatch(w, prompt, printers.IsTerminal(w))
}
