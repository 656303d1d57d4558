package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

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

func (k plugin) listCommand() *cobra.Command {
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
			for _, phase := range q.phases {
				if !containsFold(lanePhases, phase) {
					return fmt.Errorf("--phase takes %s, not %q", strings.Join(lanePhases, ", "), phase)
				}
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
	cmd.RunE = k.inWorkspace(func(ctx context.Context, ws *laneclient.Client, _ []string) error {
		where := "namespace " + ws.Namespace
		if q.everywhere {
			ws, where = ws.In(""), "any namespace"
		}
		lanes, roles, err := q.find(ctx, ws)
		switch {
		case err != nil:
			return err
		case output.wanted():
			return output.lanes(k.Out, lanes)
		case len(lanes) == 0 && q.mine:
			fmt.Fprintf(k.ErrOut, "No lanes in %s wait for a sign-off that you may give.\n", where)
			return nil
		case len(lanes) == 0:
			fmt.Fprintf(k.ErrOut, "No lanes found in %s.\n", where)
			return nil
		}
		p := terminal.PageFor(k.Out)
		p.Table("", q.rows(lanes, roles, time.Now()))
		return p.Print(k.Out)
	})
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
	rows := terminal.Rows{terminal.Header("NAMESPACE", "NAME", "PHASE", "EVIDENCE", "ATTEMPTS", waiting, "PULL REQUEST", "AGE", "BRIEF")}
	for i, lane := range lanes {
		status := lane.Status
		waitsFor := cmp.Or(strings.Join(roles[i], ","), status.WaitingFor, "-")
		brief := text.Line(cmp.Or(text.FirstLine(lane.Spec.Brief), "verify "+lane.Spec.Head), briefLength)
		pull := "-"
		if status.PullRequest != nil {
			pull = fmt.Sprintf("#%d %s", status.PullRequest.Number, view.PullRequestState(status))
		}
		rows.Add(lane.Namespace, lane.Name, terminal.Verdict(view.Verdict(status)), cmp.Or(status.Evidence, "-"), status.Attempts, waitsFor, pull, age(now, lane.CreationTimestamp.Time), brief)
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
