package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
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
			e, err := attest(cmd.Context(), ws, lane, claim)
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

// attest leaves it to admission to name the Evidence, and to judge whether the lane wants it.
func attest(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane, claim v1alpha1.EvidenceSpec) (*v1alpha1.Evidence, error) {
	claim.Lane = v1alpha1.LaneReference{Name: lane.Name, UID: lane.UID}
	sent := &v1alpha1.Evidence{ObjectMeta: metav1.ObjectMeta{GenerateName: "attestation-"}, Spec: claim}
	stored := &v1alpha1.Evidence{}
	err := ws.API.Post().Namespace(ws.Namespace).Resource("evidence").Body(sent).Do(ctx).Into(stored)
	if apierrors.IsAlreadyExists(err) {
		return nil, fmt.Errorf("check %s already has its answer, and the first one stands: %w", claim.Check, err)
	}
	return stored, err
}
