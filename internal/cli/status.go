package cli

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

func (k plugin) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status LANE",
		Short: "Show where a lane stands, what failed and what it waits for",
		Example: `  kubectl lane status fix-redirect
  kubectl lane status fix-redirect -o json`,
		Args: oneLane,
	}
	r := &reporter{plugin: k, output: addOutput(cmd)}
	cmd.RunE = k.onLane(r.status)
	return cmd
}

// reporter tells the user about a lane, in the form that the command's flags ask for.
type reporter struct {
	plugin
	output  *laneOutput
	wait    bool
	goal    view.Goal
	timeout time.Duration
	// selector, if it is given, takes the place of a lane's name.
	selector string
}

func (r *reporter) status(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
	if r.output.wanted() {
		return r.output.lane(r.Out, lane)
	}
	_, err := io.WriteString(r.Out, r.view(ctx, ws, lane, r.Out).String())
	return err
}

func (r *reporter) view(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane, out io.Writer) statusView {
	v := statusView{lane: lane, target: r.targetFlags(lane.Namespace), now: time.Now(), color: printers.AllowsColorOutput(out)}
	if slices.ContainsFunc(lane.Status.Requirements, view.HasEvidence) {
		v.evidence, v.evidenceErr = ws.Evidence(ctx, lane)
	}
	v.refuses = func(kind decisions.Kind, role string) bool {
		d := laneclient.Decision{Kind: kind, Subject: role}
		if kind != decisions.SignOff {
			d.Note = laneclient.NoReason
		}
		err := ws.Try(ctx, lane, d)
		return refusal.Of(err) != nil || apierrors.IsForbidden(err)
	}
	return v
}

func (r *reporter) adviser(lane *v1alpha1.AgentLane) view.Adviser {
	return view.Adviser{Lane: lane, Target: r.targetFlags(lane.Namespace)}
}

// targetFlags make a suggested command reach the lane that this one did.
func (k plugin) targetFlags(namespace string) []string {
	target := []string{"-n", namespace}
	if *k.flags.Context != "" {
		target = append(target, "--context", *k.flags.Context)
	}
	if *k.flags.KubeConfig != "" {
		target = append(target, "--kubeconfig", *k.flags.KubeConfig)
	}
	return target
}
