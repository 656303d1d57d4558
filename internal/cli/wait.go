package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

var outcomeStatuses = map[view.Outcome]int{
	view.Failed: 1, view.Cancelled: 1, view.Blocked: 3, view.AwaitsReview: 4, view.TimedOut: 5, view.Open: 6, view.MergedUnverified: 7,
}

const outcomeHelp = `  0  succeeded
  1  failed, cancelled or refused
  2  an error of the command itself
  3  blocked
  4  waiting for a sign-off
  5  still under way when --timeout ran out
  6  its pull request is open, and waits for people
  7  its pull request was merged without being verified`

func (k plugin) waitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "wait (LANE | -l SELECTOR)",
		Short:   "Show a lane's progress until it ends or needs a person",
		Long:    "Show a lane's progress until it ends or needs a person. The exit status is:\n\n" + outcomeHelp,
		Example: "  kubectl lane wait fix-redirect --timeout 30m\n  kubectl lane wait -l task=upgrade --until-merged",
	}
	r := &reporter{plugin: k, output: addOutput(cmd), wait: true}
	r.addLimits(cmd)
	r.addSelector(cmd, oneLane)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := r.validate(); err != nil {
			return err
		}
		if r.selector != "" {
			return k.inWorkspace(r.followMany)(cmd, args)
		}
		return k.onLane(r.follow)(cmd, args)
	}
	return cmd
}

func (r *reporter) followMany(ctx context.Context, ws *laneclient.Client, _ []string) error {
	g, err := r.selected(ctx, ws)
	if err != nil {
		return err
	}
	waiting, cancel := r.limit(ctx)
	defer cancel()
	return g.finish(ctx, waiting, nil)
}

// addReporter gives a command that writes to a lane the flags -o, --wait, --until-merged and --timeout.
func (k plugin) addReporter(cmd *cobra.Command) *reporter {
	r := &reporter{plugin: k, output: addOutput(cmd)}
	cmd.Flags().BoolVarP(&r.wait, "wait", "w", false, "show progress until the lane ends or needs a person, and exit as kubectl lane wait does")
	r.addLimits(cmd)
	return r
}

func (r *reporter) addLimits(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&r.goal.Merged, "until-merged", false, "wait on while the pull request is open")
	cmd.Flags().DurationVar(&r.timeout, "timeout", 0, "how long to wait, such as 30m; the lane goes on afterwards (default no limit)")
}

func (r *reporter) validate() error {
	switch {
	case r.timeout < 0:
		return errors.New("--timeout cannot be negative: give one such as 30m")
	case r.timeout > 0 && !r.wait:
		return errors.New("--timeout needs --wait")
	case r.goal.Merged && !r.wait:
		return errors.New("--until-merged needs --wait")
	}
	return nil
}

// written reports a write that was admitted, in the words of deed.
func (r *reporter) written(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane, deed string) error {
	line := fmt.Sprintf("agentlane.%s/%s %s\n", v1alpha1.GroupVersion.Group, lane.Name, deed)
	switch {
	case r.wait:
		_ = terminal.WritePrintable(r.ErrOut, line) // like the progress, it is only a note
		return r.follow(ctx, ws, lane)
	case r.output.wanted():
		return r.output.lane(r.Out, lane)
	}
	return terminal.WritePrintable(r.Out, line)
}

const notFollowed = "The lane ended when it had pushed its change. Only under forge.until: Merged does a lane learn of the merge."

// limit ends a wait when --timeout runs out.
func (r *reporter) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, r.timeout)
}

// follow leaves the lane running, however the wait ends.
func (r *reporter) follow(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
	waiting, cancel := r.limit(ctx)
	defer cancel()
	lane, outcome, err := ws.Wait(waiting, lane, r.goal, showProgress(r.ErrOut))
	again := "The lane goes on. To follow it again: " + r.adviser(lane).Plugin("wait")
	switch {
	case ctx.Err() != nil:
		fmt.Fprintln(r.ErrOut, "Interrupted.", again)
		return command.ExitError{Code: command.ExitInterrupted}
	case err != nil:
		return err
	case outcome == view.TimedOut:
		fmt.Fprintf(r.ErrOut, "The --timeout of %s ran out. %s\n", r.timeout, again)
	case outcome == view.Open && lane.Status.Phase.Final():
		fmt.Fprintln(r.ErrOut, notFollowed)
	}
	fmt.Fprintln(r.ErrOut)
	if err := r.status(ctx, ws, lane); err != nil || outcome == view.Succeeded {
		return err
	}
	return command.ExitError{Code: outcomeStatuses[outcome]}
}
