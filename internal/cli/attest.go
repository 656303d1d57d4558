package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
)

var attestable = map[string]v1alpha1.Result{"passed": v1alpha1.ResultPassed, "failed": v1alpha1.ResultFailed}

func newAttestCommand(flags *genericclioptions.ConfigFlags, streams genericiooptions.IOStreams) *cobra.Command {
	var revision, result, summary string
	cmd := &cobra.Command{
		Use:   "attest LANE CHECK --revision REV --result passed|failed [--summary TEXT]",
		Short: "Give the result of an external check",
		Long: `Give the result of an external check that a lane has asked for.

It takes the verb attest on that check. Read the revision before you fetch the
change, so that the result is refused if the lane has moved on since.`,
		Example: `  kubectl lane attest fix-redirect staging --revision "$revision" --result passed
  kubectl lane attest fix-redirect staging --revision "$revision" --result failed --summary "$(tail -n 30 test.log)"`,
		Args: laneAndCheck,
		RunE: func(cmd *cobra.Command, args []string) error {
			claim := v1alpha1.EvidenceSpec{
				Revision: strings.TrimSpace(revision), Check: args[1], Type: v1alpha1.EvidenceExternal,
				Result:  attestable[strings.ToLower(result)],
				Summary: summary, // admission cuts it, once it has redacted it whole
			}
			switch {
			case claim.Revision == "":
				return errors.New("give --revision: the lane's status.revision at the time that the check began")
			case claim.Result == "":
				return fmt.Errorf("--result takes passed or failed, not %q", result)
			}
			ws, lane, err := openLane(cmd.Context(), flags, args[0])
			if err != nil {
				return err
			}
			e, err := ws.Attest(cmd.Context(), lane, claim)
			if err != nil {
				return err
			}
			return terminal.WritePrintable(streams.Out, fmt.Sprintf("Evidence %s: %s %s for revision %s, attested by %s\n",
				e.Name, e.Spec.Check, e.Spec.Result, e.Spec.Revision, e.Spec.Producer.User))
		},
	}
	cmd.Flags().StringVar(&revision, "revision", "", "the revision that was checked, in full")
	cmd.Flags().StringVar(&result, "result", "", "passed or failed")
	cmd.Flags().StringVar(&summary, "summary", "", "what was found; after a failure, the agent reads it")
	return cmd
}
