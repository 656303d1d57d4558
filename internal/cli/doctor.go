package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	exitUnhealthy = 1
	// probesAtOnce keeps a contract with many repositories from flooding its workspace.
	probesAtOnce = 4
)

func (k plugin) doctorCommand() *cobra.Command {
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "doctor [CONTRACT]",
		Short: "Check that lanes can run in a workspace",
		Long: `Check the installation, and each contract of the workspace or the one named:
its repositories, the store, the sandbox's network, and its agents' images,
programs and models.

The command creates probe lanes and deletes them again. They run no agent and
push nothing; each makes one small request to its agent's model. The exit status
is 0 if nothing failed, and 1 otherwise.`,
		Example: `  kubectl lane doctor -n demo
  kubectl lane doctor shop -n demo --timeout 10m`,
		Args: cobra.MaximumNArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			if timeout <= 0 {
				return errors.New("--timeout must be more than 0, such as 5m")
			}
			return nil
		},
		RunE: k.inWorkspace(func(ctx context.Context, ws *laneclient.Client, args []string) error {
			ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the --timeout of %s ran out", timeout))
			defer cancel()
			// Nothing goes to standard output while a probe lane exists: a closed pipe would end the program.
			list := doctor{ws}.examine(ctx, args, k.ErrOut)
			if _, err := io.WriteString(k.Out, list.render(printers.AllowsColorOutput(k.Out))); err != nil {
				return err
			}
			if list.count(failed) > 0 {
				return command.ExitError{Code: exitUnhealthy}
			}
			return nil
		}),
	}
	cmd.Flags().DurationVar(&timeout, "timeout", 5*time.Minute, "how long all the checks together may take")
	return cmd
}

// doctor examines a workspace.
type doctor struct{ *laneclient.Client }

// examine checks the named contracts, or else all.
func (ws doctor) examine(ctx context.Context, names []string, progress io.Writer) checklist {
	cluster := section{title: "Cluster", findings: []finding{ws.checkAPI(ctx)}}
	if cluster.findings[0].state == failed {
		const why = "the API is not served"
		cluster.add(finding{state: notTried, subject: "webhooks", detail: why}, finding{state: notTried, subject: "contracts", detail: why})
		return checklist{cluster}
	}

	contracts, found := ws.findContracts(ctx, names)
	probes := make([][]*probe, len(contracts))
	for i := range contracts {
		if fault(&contracts[i]) == "" {
			probes[i] = planProbes(&contracts[i])
		}
	}
	all := slices.Concat(probes...)
	cluster.add(ws.checkRefusal(ctx), ws.checkAdmission(ctx, all))
	admits := checklist{cluster}.count(failed) == 0
	cluster.add(found)

	if admits && len(all) > 0 {
		fmt.Fprintf(progress, "Running %s in namespace %s…\n", text.Count(len(all), "probe lane"), ws.Namespace)
		var group errgroup.Group
		group.SetLimit(probesAtOnce)
		for _, p := range all {
			group.Go(func() error { ws.runProbe(ctx, p); return nil })
		}
		_ = group.Wait() // each probe keeps its own error
	}

	list := checklist{cluster}
	for i := range contracts {
		list = append(list, contractSection(&contracts[i], probes[i], admits))
	}
	return list
}

func contractSection(c *v1alpha1.BackpressureContract, probes []*probe, probed bool) section {
	s := section{title: "Contract " + c.Name}
	switch {
	case fault(c) != "":
		s.add(finding{failed, "contract", fault(c), "Correct the contract. No probe was tried."})
	case len(probes) == 0:
		s.add(finding{state: notTried, subject: "probes", detail: "it holds only policy, which applies to the other contracts' lanes"})
	case !probed:
		s.add(finding{state: notTried, subject: "probes", detail: "they need the webhooks"})
	default:
		s.findings = merge(probes)
	}
	return s
}

// fault is what the controller holds against the contract as it is now.
func fault(c *v1alpha1.BackpressureContract) string {
	ready := meta.FindStatusCondition(c.Status.Conditions, v1alpha1.ConditionReady)
	if ready == nil || ready.Status != metav1.ConditionFalse || ready.ObservedGeneration != c.Generation {
		return ""
	}
	return ready.Message
}
