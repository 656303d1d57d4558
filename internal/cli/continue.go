package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func (k plugin) continueCommand() *cobra.Command {
	var (
		request laneRequest
		message string
	)
	cmd := &cobra.Command{
		Use:   "continue LANE",
		Short: "Go on from a finished lane, with its brief, reports and pull request",
		Example: `  kubectl lane continue fix-redirect --message "Keep the query string too." --wait
  kubectl lane continue why-slow --mode Change -m "Do what your report suggests."`,
		Args: oneLane,
	}
	f := cmd.Flags()
	f.StringVarP(&message, "message", "m", "", "what the agent should do now, or - for standard input")
	f.StringVar(&request.name, "name", "", "the new lane's name (default LANE's, with a suffix that follows from the request)")
	f.StringArrayVar(&request.scope, "scope", nil, "a glob of what the whole change may touch; several add up (default LANE's)")
	f.StringArrayVar(&request.spec.Acceptance, "acceptance", nil, "something more that must be true of the result; several add up")
	f.StringVar(&request.spec.Agent, "agent", "", "one of the contract's agents (default LANE's)")
	f.StringVar(&request.mode, "mode", "", "what becomes of the work: Change, ReadOnly or Scratch (default LANE's)")
	f.StringVar(&request.spec.RequestedFor, "requested-for", "", "the user on whose behalf you ask, who then cannot sign the lane off")
	r := k.addReporter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if strings.TrimSpace(message) == "" {
			return errors.New(`say what the agent should do now, as in --message "Keep the query string too."`)
		}
		if err := r.validate(); err != nil {
			return err
		}
		request.spec.Continues = laneName(args[0])
		lane, err := request.lane([]string{message}, k.In)
		if err != nil {
			return err
		}
		return k.inWorkspace(func(ctx context.Context, ws *laneclient.Client, _ []string) error { return r.goOn(ctx, ws, lane) })(cmd, args)
	}
	return cmd
}

// goOn creates a follow-up, unless the same command already has.
func (r *reporter) goOn(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
	earlier, err := ws.Lane(ctx, lane.Spec.Continues)
	if apierrors.IsNotFound(err) {
		earlier = &v1alpha1.AgentLane{} // admission says what to do
	} else if err != nil {
		return err
	}
	lane.Name, lane.GenerateName = cmp.Or(lane.Name, followUpName(earlier, lane.Spec)), ""
	created, warnings, err := ws.Create(ctx, lane, false)
	if !apierrors.IsAlreadyExists(err) {
		if err := admission(r.ErrOut, warnings, err); err != nil {
			return err
		}
		return r.written(ctx, ws, created, "created")
	}
	existing, err := ws.Lane(ctx, lane.Name)
	if err != nil {
		return err
	}
	if existing.Spec.Continues != lane.Spec.Continues || existing.Spec.Brief != lane.Spec.Brief {
		return fmt.Errorf("namespace %s already has another lane %s: choose another --name", ws.Namespace, lane.Name)
	}
	return r.written(ctx, ws, existing, "already exists")
}

// followUpName is the same for the same request, and does not grow along a chain.
func followUpName(earlier *v1alpha1.AgentLane, spec v1alpha1.LaneSpec) string {
	const room = 56
	stem := cmp.Or(earlier.Name, "lane")
	if first := earlier.Status.Continuation.Lanes; len(first) > 0 {
		stem = first[0].Name
	}
	request := fmt.Sprintf("%q", []any{earlier.UID, spec.Brief, spec.Acceptance, spec.Scope, spec.Agent, spec.Mode, spec.RequestedFor})
	return strings.TrimRight(stem[:min(len(stem), room)], "-.") + "-" + digest.Hex(6, request)
}
