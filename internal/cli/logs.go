package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func (k plugin) logsCommand() *cobra.Command {
	var (
		query                   logQuery
		follow, plan, diagnosis bool
	)
	cmd := &cobra.Command{
		Use:   "logs LANE",
		Short: "Print the log of a lane's agent, or of one of its checks",
		Long: `Print the log of a lane's agent, or of one of its checks.

A line on standard error says which log this is. With -f, the command follows the
agent through its plans, attempts and diagnoses, until the lane has no agent to run.`,
		Example: `  kubectl lane logs fix-redirect
  kubectl lane logs fix-redirect -f
  kubectl lane logs fix-redirect --report
  kubectl lane logs fix-redirect --check test --attempt 1
  kubectl lane logs fix-redirect --check test --base
  kubectl lane logs fix-redirect --check test/base-tests
  kubectl lane logs fix-redirect --check scan/security
  kubectl lane logs fix-redirect --plan
  kubectl lane logs fix-redirect --review security`,
		Args: oneLane,
		RunE: func(cmd *cobra.Command, args []string) error {
			if plan {
				query.step = v1alpha1.StepPlan
			} else if diagnosis {
				query.step = v1alpha1.StepDiagnose
			}
			switch given := cmd.Flags().Changed; {
			case given("attempt") && query.attempt < 1:
				return errors.New("--attempt counts from 1")
			case given("check") && query.check == "", given("evidence") && query.evidence == "":
				return errors.New("--check and --evidence need a name")
			case given("review") && query.member == "":
				return errors.New("--review needs the name of a member of the committee")
			case query.base && query.check == "":
				return errors.New("--base needs --check NAME")
			case follow && query != logQuery{}:
				return errors.New("--follow follows the latest agent: leave out the flags that choose a log")
			}
			return k.onLane(func(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
				if follow {
					return k.followLog(ctx, ws, lane)
				}
				return k.printLog(ctx, ws, lane, query)
			})(cmd, args)
		},
	}
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "follow the agent, in this attempt and later ones")
	cmd.Flags().Int32Var(&query.attempt, "attempt", 0, "the attempt to look at, instead of the latest")
	cmd.Flags().BoolVar(&query.report, "report", false, "print the agent's own report")
	cmd.Flags().StringVar(&query.check, "check", "", "print the log of the newest Evidence of this requirement, as status names it")
	cmd.Flags().BoolVar(&query.base, "base", false, "with --check, print the log of its run on the base commit")
	cmd.Flags().BoolVar(&plan, "plan", false, "print the log of the latest planning run")
	cmd.Flags().BoolVar(&diagnosis, "diagnosis", false, "print the log of the latest diagnosis")
	cmd.Flags().StringVar(&query.member, "review", "", "print the log of the latest review by this member of the committee")
	cmd.Flags().StringVar(&query.evidence, "evidence", "", "print the log of the Evidence with this name")
	cmd.MarkFlagsMutuallyExclusive("report", "check", "evidence")
	cmd.MarkFlagsMutuallyExclusive("plan", "diagnosis", "review", "check", "evidence")
	cmd.MarkFlagsMutuallyExclusive("attempt", "evidence", "plan", "base")
	return cmd
}

func (k plugin) printLog(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane, query logQuery) (err error) {
	var evidence []v1alpha1.Evidence
	if query.needsEvidence() {
		if evidence, err = ws.Evidence(ctx, lane); err != nil {
			return err
		}
	}
	source, err := query.find(lane, evidence)
	if err != nil {
		return err
	}
	store := ws.Store(lane, laneclient.GatewayPatience)
	if source.journal != nil {
		fmt.Fprintln(k.ErrOut, source.title)
		log := &laneclient.RunLog{Run: *source.journal, Out: k.Out, Notes: k.ErrOut}
		if err := log.CatchUp(ctx, store); err != nil {
			return err
		}
		if log.Printed == 0 {
			fmt.Fprintln(k.ErrOut, "It is empty.")
		}
		return log.Flush()
	}
	content := strings.TrimSuffix(source.summary, "\n") + "\n"
	if source.artifact != nil {
		data, err := store.Read(ctx, *source.artifact)
		if err != nil {
			return err
		}
		content = string(data)
	}
	fmt.Fprintln(k.ErrOut, text.Printable(source.title))
	return terminal.WritePrintable(k.Out, content)
}
