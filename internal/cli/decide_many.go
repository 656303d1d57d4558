package cli

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func cancellable(lane *v1alpha1.AgentLane) bool {
	return !lane.Status.Phase.Final() || lane.Status.Afterward == v1alpha1.AfterwardStatusLeft
}

// retriable leaves out a lane whose status has yet to show a retry, which a second one would be counted against.
func retriable(lane *v1alpha1.AgentLane) bool {
	return lane.Status.Phase == v1alpha1.PhaseBlocked && !view.Behind(lane)
}

// runMany decides about the lanes that it has shown, and about none that matches the selector later.
func (d *decider) runMany(ctx context.Context, ws *laneclient.Client, _ []string) error {
	g, err := d.selected(ctx, ws)
	if err != nil {
		return err
	}
	matched := census(g.members)
	if g.members = slices.DeleteFunc(g.members, func(m *member) bool { return !d.verb.suits(m.lane) }); len(g.members) == 0 {
		fmt.Fprintf(d.ErrOut, "Nothing to %s among %s.\n", d.verb.kind, matched)
		return nil
	}
	if !d.yes {
		p := terminal.PageFor(d.ErrOut)
		p.Table("", memberRows(g.members))
		question := fmt.Sprintf("The selector matches %s.\nDo you want to %s the %s above?", matched, d.verb.kind, text.Count(len(g.members), "lane"))
		if err := d.ask(ctx, p, question, "--yes"); err != nil {
			return err
		}
	}
	waiting, cancel := d.limit(ctx)
	defer cancel()
	return g.finish(ctx, waiting, d.decideEach(ctx, g))
}

func (d *decider) decideEach(ctx context.Context, g *group) error {
	for _, m := range g.members {
		decided, warnings, err := g.ws.DecideIf(ctx, m.name, d.decision, func(lane *v1alpha1.AgentLane) error {
			if !d.verb.suits(lane) {
				return fmt.Errorf("%w: there is nothing to %s now", laneclient.ErrMovedOn, d.verb.kind)
			}
			return laneclient.See(m.lane).Holds(lane, d.verb.kind)
		})
		if apierrors.IsNotFound(err) {
			m.fate = memberDeleted
		} else if err := g.record(m, decided, d.verb.deed, warnings, err); err != nil {
			return err
		}
	}
	return nil
}
