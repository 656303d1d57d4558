package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

// dryRunStrategies are kubectl's, but for client.
var dryRunStrategies = map[string]bool{"server": true, "true": true, "none": false, "false": false}

func (k plugin) runCommand() *cobra.Command {
	var (
		request  laneRequest
		many     batch
		strategy string
	)
	cmd := &cobra.Command{
		Use:   `run "BRIEF"`,
		Short: "Create a lane, or one for each of many repositories, and optionally wait",
		Long: `Create a lane. BRIEF tells the agent what to do; - reads it from standard input.
With --head and no brief, the lane only verifies that branch.

With --wait, the exit status is:

` + outcomeHelp,
		Example: `  kubectl lane run "Send the user back to the page they asked for." --scope 'src/auth/**' --wait
  kubectl lane run --brief-file task.md --name fix-redirect
  kubectl lane run "Do what the issue asks." --issue https://git.example.com/acme/shop/issues/7
  kubectl lane run "Add a date picker." --dependency moment --dry-run
  kubectl lane run --head feature/login --wait --timeout 20m
  kubectl lane run "Move to Node.js 24." --all-repositories --label task=node24 --first 2 --wait`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New(`put the brief in quotes, as in kubectl lane run "Fix the redirect."`)
			}
			return nil
		},
	}
	request.addFlags(cmd)
	many.addFlags(cmd)
	cmd.Flags().StringVar(&strategy, "dry-run", "none", "have the cluster judge the lane, and create nothing")
	cmd.Flags().Lookup("dry-run").NoOptDefVal = "server"
	command.CompleteFlag(cmd, "dry-run", command.FixedNames([]string{"server", "none"}))
	r := k.addReporter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dryRun, known := dryRunStrategies[strategy]
		if !known {
			return fmt.Errorf("--dry-run takes server or none, not %q: only the cluster can judge a lane", strategy)
		}
		waits := *r
		if waits.wait = r.wait || many.first > 0; waits.wait && (dryRun || request.spec.Suspend) {
			return errors.New("with --dry-run or --suspend no agent starts, so leave out --wait and --first")
		}
		if err := cmp.Or(many.validate(cmd, len(request.labels) > 0), waits.validate()); err != nil {
			return err
		}
		lane, err := request.lane(args, k.In)
		if err != nil {
			return err
		}
		ws, err := laneclient.Connect(k.flags)
		if err != nil {
			return err
		}
		if many.wanted() {
			return r.runMany(cmd.Context(), ws, many, lane, dryRun)
		}
		lane.Spec.Repository = cmp.Or(many.repositories...)
		created, warnings, err := ws.Create(cmd.Context(), lane, dryRun)
		if apierrors.IsAlreadyExists(err) {
			return fmt.Errorf("namespace %s already has a lane %s: choose another --name, or leave it out", ws.Namespace, lane.Name)
		}
		if err := admission(k.ErrOut, warnings, err); err != nil {
			return err
		}
		if dryRun {
			return r.written(cmd.Context(), ws, created, "admitted (server dry run)")
		}
		return r.written(cmd.Context(), ws, created, "created")
	}
	return cmd
}
