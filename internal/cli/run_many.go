package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// runMany creates those of a batch's lanes that are missing.
func (r *reporter) runMany(ctx context.Context, ws *laneclient.Client, b batch, model *v1alpha1.AgentLane, dryRun bool) error {
	if b.all {
		contracts, err := ws.Contracts(ctx)
		if err != nil {
			return err
		}
		if b.repositories = view.NamesIn(contracts...).Repositories; len(b.repositories) == 0 {
			return fmt.Errorf("no contract in namespace %s lists a repository: name another workspace with -n", ws.Namespace)
		}
	}
	name, wanted, err := b.lanes(model)
	if err != nil {
		return err
	}
	g := &group{reporter: r, ws: ws, selector: labelBatch + "=" + name, dryRun: dryRun}
	if b.unlessOpen {
		g.selector = labels.FormatLabels(model.Labels)
	}
	existing, err := ws.Lanes(ctx, g.selector)
	if err != nil {
		return err
	}
	for _, lane := range wanted {
		m, warning := b.match(lane, existing)
		g.warn(warning)
		g.members = append(g.members, m)
	}

	waiting, cancel := r.limit(ctx)
	defer cancel()
	if trial := min(b.first, len(wanted)); trial > 0 {
		if err := g.create(ctx, wanted[:trial]); err != nil {
			return g.report(ctx, nil, err)
		}
		tried := g.members[:trial]
		if err := g.await(waiting, tried); err != nil {
			return g.report(ctx, tried, err)
		}
		if slices.ContainsFunc(tried, func(m *member) bool { return !m.didItsJob(r.goal) }) {
			fmt.Fprintf(r.ErrOut, "Stopped after the first %s. Once all of those have succeeded, the same command starts the rest.\n", text.Count(trial, "lane"))
			return g.report(ctx, tried, nil)
		}
	}
	return g.finish(ctx, waiting, g.create(ctx, wanted))
}

// create takes the lanes in the order of the members, and goes on past one that is refused.
func (g *group) create(ctx context.Context, wanted []*v1alpha1.AgentLane) error {
	for i, lane := range wanted {
		m := g.members[i]
		if m.lane != nil || m.fate != "" {
			continue
		}
		deed := "created"
		if g.dryRun {
			deed = "admitted (server dry run)"
		}
		created, warnings, err := g.ws.Create(ctx, lane, g.dryRun)
		if apierrors.IsAlreadyExists(err) {
			if created, err = g.ws.Lane(ctx, lane.Name); err == nil {
				deed, warnings = "exists", []string{differs(created, lane)}
			}
		}
		if err := g.record(m, created, deed, warnings, err); err != nil {
			return errors.Join(err, errors.New("the same command creates the lanes that are still missing"))
		}
	}
	return nil
}
