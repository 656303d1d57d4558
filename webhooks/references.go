package webhooks

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/queue"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// +kubebuilder:rbac:groups=lanekeeper.dev,resources=agentlanes,verbs=get

// unknownNames finds what a lane names and its contract lacks.
func unknownNames(spec v1alpha1.LaneSpec, terms contract.Terms) error {
	var (
		errs   []error
		checks []string
	)
	for _, c := range terms.Contract.Spec.Checks {
		checks = append(checks, c.Name)
	}
	if _, known := terms.Scenario(spec.Scenario); !known {
		errs = append(errs, fmt.Errorf("spec.scenario: contract %s has no scenario %s; it has: %s", terms.Contract.Name, spec.Scenario, listed(view.NamesIn(*terms.Contract).Scenarios)))
	}
	for i, name := range spec.Fixes {
		if !slices.Contains(checks, string(name)) {
			errs = append(errs, fmt.Errorf("spec.fixes[%d]: contract %s has no check %s; it has: %s", i, terms.Contract.Name, name, listed(checks)))
		}
	}
	return errors.Join(errs...)
}

// dependencies cannot see a lane that is being admitted at the same moment. If
// the two close a cycle, the gate blocks them.
func (a admitter) dependencies(ctx context.Context, workspace string, change decisions.Change) (warnings []string, refusal error) {
	lane := change.New
	if len(lane.Spec.DependsOn) == 0 || change.Old != nil && !slices.Contains(change.Fields, "dependsOn") {
		return nil, nil
	}
	peers, err := a.upstream(ctx, workspace, lane)
	if err != nil {
		return nil, fmt.Errorf("spec.dependsOn could not be judged, so try again: %w", err)
	}
	if cycle := queue.Cycle(lane, peers); cycle != nil {
		return nil, fmt.Errorf("spec.dependsOn: the lanes would wait for each other in a cycle, %s: remove one of these dependencies", strings.Join(cycle, " -> "))
	}
	for i, name := range lane.Spec.DependsOn {
		if !slices.ContainsFunc(peers, func(peer v1alpha1.AgentLane) bool { return peer.Name == name }) {
			warnings = append(warnings, fmt.Sprintf("spec.dependsOn[%d]: lane %q does not exist yet: this lane waits until it does, and has succeeded", i, name))
		}
	}
	return warnings, nil
}

// upstream reads the lanes that a lane waits for, directly or not. A workspace may hold thousands of others.
func (a admitter) upstream(ctx context.Context, workspace string, lane *v1alpha1.AgentLane) (found []v1alpha1.AgentLane, err error) {
	seen := map[string]bool{}
	for names := slices.Clone(lane.Spec.DependsOn); len(names) > 0; names = names[1:] {
		if seen[names[0]] || len(validation.IsDNS1123Subdomain(names[0])) > 0 { // no lane has such a name
			continue
		}
		seen[names[0]] = true
		var peer v1alpha1.AgentLane
		if err := a.reader.Get(ctx, client.ObjectKey{Namespace: workspace, Name: names[0]}, &peer); apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		if found = append(found, peer); peer.Status.Phase != v1alpha1.PhaseSucceeded {
			names = append(names, peer.Spec.DependsOn...)
		}
	}
	return found, nil
}
