package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

var lanePhases = v1alpha1.Strings(view.Phases)

type listQuery struct {
	everywhere, mine, noHeaders bool
	phases                      []string
	selector                    string
}

func newListCommand(flags *genericclioptions.ConfigFlags, streams genericiooptions.IOStreams) *cobra.Command {
	var q listQuery
	cmd := &cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List lanes, or those that wait for your sign-off",
		Example: `  kubectl lane list
  kubectl lane list -A --mine
  kubectl lane list --phase blocked,failed -o name`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New("list takes no names: `kubectl lane status LANE` shows one lane")
			}
			return nil
		},
	}
	cmd.Flags().BoolVarP(&q.everywhere, "all-namespaces", "A", false, "list the lanes of every workspace")
	cmd.Flags().BoolVar(&q.mine, "mine", false, "only lanes that wait for a sign-off that you may give")
	cmd.Flags().StringSliceVar(&q.phases, "phase", nil, "only lanes in these phases")
	cmd.Flags().StringVarP(&q.selector, "selector", "l", "", "only lanes with these labels, such as team=shop")
	cmd.Flags().BoolVar(&q.noHeaders, "no-headers", false, "leave out the table's first line")
	output := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, phase := range q.phases {
			if !containsFold(lanePhases, phase) {
				return fmt.Errorf("--phase takes %s, not %q", strings.Join(lanePhases, ", "), phase)
			}
		}
		ws, err := laneclient.Connect(flags)
		if err != nil {
			return err
		}
		where := "namespace " + ws.Namespace
		if q.everywhere {
			ws, where = ws.In(""), "any namespace"
		}
		lanes, roles, err := q.find(cmd.Context(), ws)
		switch {
		case err != nil:
			return err
		case output.wanted():
			return output.lanes(streams.Out, lanes)
		case len(lanes) == 0 && q.mine:
			fmt.Fprintf(streams.ErrOut, "No lanes in %s wait for a sign-off that you may give.\n", where)
			return nil
		case len(lanes) == 0:
			fmt.Fprintf(streams.ErrOut, "No lanes found in %s.\n", where)
			return nil
		}
		p := &terminal.Page{Color: printers.AllowsColorOutput(streams.Out)}
		p.Table("", q.rows(lanes, roles, time.Now()))
		_, err = io.WriteString(streams.Out, p.String())
		return err
	}
	return cmd
}

// find also gives, with --mine, the roles in which the user may sign each lane.
func (q listQuery) find(ctx context.Context, ws *laneclient.Client) (lanes []v1alpha1.AgentLane, roles [][]string, err error) {
	all, err := ws.Lanes(ctx, q.selector)
	if err != nil {
		return nil, nil, err
	}
	for _, lane := range all {
		if len(q.phases) > 0 && !containsFold(q.phases, string(view.PhaseOf(&lane))) {
			continue
		}
		var mine []string
		if q.mine {
			if mine, err = ws.SignableRoles(ctx, &lane); err != nil {
				return nil, nil, err
			}
		}
		if !q.mine || len(mine) > 0 {
			lanes, roles = append(lanes, lane), append(roles, mine)
		}
	}
	return lanes, roles, nil
}

func (q listQuery) rows(lanes []v1alpha1.AgentLane, roles [][]string, now time.Time) [][]terminal.Cell {
	const briefLength = 60
	waiting := "WAITING FOR"
	if q.mine {
		waiting = "YOUR ROLES"
	}
	rows := [][]terminal.Cell{terminal.Header("NAMESPACE", "NAME", "PHASE", "EVIDENCE", "ATTEMPTS", waiting, "AGE", "BRIEF")}
	for i, lane := range lanes {
		status := lane.Status
		rows = append(rows, []terminal.Cell{
			terminal.Plain(lane.Namespace),
			terminal.Plain(lane.Name),
			terminal.Verdict(view.PhaseOf(&lane)),
			terminal.Plain(cmp.Or(status.Evidence, "-")),
			terminal.Plain(strconv.Itoa(int(status.Attempts))),
			terminal.Plain(cmp.Or(strings.Join(roles[i], ","), status.WaitingFor, "-")),
			terminal.Plain(duration.HumanDuration(now.Sub(lane.CreationTimestamp.Time))),
			terminal.Plain(text.Line(cmp.Or(text.FirstLine(lane.Spec.Brief), "verify "+lane.Spec.Head), briefLength)),
		})
	}
	if !q.everywhere {
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	if q.noHeaders {
		return rows[1:]
	}
	return rows
}

func containsFold(list []string, s string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, s) })
}
