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
)

var attestable = map[string]v1alpha1.Result{"passed": v1alpha1.ResultPassed, "failed": v1alpha1.ResultFailed}

func (k plugin) attestCommand() *cobra.Command {
	var result string
	claim := v1alpha1.EvidenceSpec{Type: v1alpha1.EvidenceExternal}
	cmd := &cobra.Command{
		Use:   "attest LANE CHECK --revision REV --result passed|failed [--summary TEXT]",
		Short: "Give the result of an external check",
		Long: `Give the result of an external check that a lane has asked for.

It takes the verb attest on that check. Read the revision before you fetch the
change, so that the result is refused if the lane has moved on since.`,
		Example: `  kubectl lane attest fix-redirect staging --revision "$revision" --result passed
  kubectl lane attest fix-redirect staging --revision "$revision" --result failed --summary "$(tail -n 30 test.log)"`,
		Args: laneAndCheck,
		PreRunE: func(_ *cobra.Command, args []string) error {
			claim.Check, claim.Revision, claim.Result = args[1], strings.TrimSpace(claim.Revision), attestable[strings.ToLower(result)]
			switch {
			case claim.Revision == "":
				return errors.New("give --revision: the lane's status.revision at the time that the check began")
			case claim.Result == "":
				return fmt.Errorf("--result takes passed or failed, not %q", result)
			}
			return nil
		},
		RunE: k.onLane(func(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
			e, err := ws.Attest(ctx, lane, claim)
			if err != nil {
				return err
			}
			return terminal.WritePrintable(k.Out, fmt.Sprintf("Evidence %s: %s %s for revision %s, attested by %s\n",
				e.Name, e.Spec.Check, e.Spec.Result, e.Spec.Revision, e.Spec.Producer.User))
		}),
	}
	cmd.Flags().StringVar(&claim.Revision, "revision", "", "the revision that was checked, in full")
	cmd.Flags().StringVar(&result, "result", "", "passed or failed")
	cmd.Flags().StringVar(&claim.Summary, "summary", "", "what was found; after a failure, the agent reads it") // admission cuts it, once it has redacted it whole
	return cmd
}
