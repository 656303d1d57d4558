package webhooks

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"gomodules.xyz/jsonpatch/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/queue"
)

// readEarlier gives a write of the spec the ledgers of the lanes whose work it starts from. It returns
// the workspace's lanes, which it reads only for such a write: nothing else leads from a branch to its lanes.
func (a admitter) readEarlier(ctx context.Context, workspace string, w *decisions.Write) ([]v1alpha1.AgentLane, error) {
	if !w.ChangesSpec() || !queue.MayHaveEarlier(w.New) {
		return nil, nil
	}
	var lanes v1alpha1.AgentLaneList
	if err := a.reader.List(ctx, &lanes, client.InNamespace(workspace)); err != nil {
		return nil, fmt.Errorf("the lanes that this one starts from could not be read, so try again: %w", err)
	}
	for _, earlier := range queue.Earlier(w.New, lanes.Items) {
		ledger, err := decisions.Of(earlier)
		if err != nil {
			return nil, fmt.Errorf("the requesters of lane %s, whose work this one starts from, are not known: %w", earlier.Name, err)
		}
		w.Earlier = append(w.Earlier, ledger)
	}
	return lanes.Items, nil
}

// inherit fills in what a new lane leaves out, from the lane that it continues.
func inherit(w decisions.Write, peers []v1alpha1.AgentLane) (patches []jsonpatch.Operation) {
	if w.Old != nil || w.New.Spec.Continues == "" {
		return nil
	}
	earlier, _ := queue.Continued(w.New, peers)
	if earlier == nil {
		return nil
	}
	own, theirs := w.New.Spec, earlier.Spec
	for _, field := range []struct {
		name        string
		own, theirs any
	}{
		{"repository", own.Repository, theirs.Repository}, {"ref", own.Ref, theirs.Ref}, {"mode", own.Mode, theirs.Mode},
		{"scenario", own.Scenario, theirs.Scenario}, {"scope", own.Scope, theirs.Scope}, {"agent", own.Agent, theirs.Agent},
		{"fixes", own.Fixes, theirs.Fixes}, {"context", own.Context, theirs.Context},
	} {
		if reflect.ValueOf(field.own).IsZero() && !reflect.ValueOf(field.theirs).IsZero() {
			patches = append(patches, jsonpatch.NewOperation("add", "/spec/"+field.name, field.theirs))
		}
	}
	return patches
}

// continuable judges a new lane's spec.continues. A copy from a backup may arrive before the lane that it continues.
func (a admitter) continuable(ctx context.Context, req admission.Request, change decisions.Change, peers []v1alpha1.AgentLane) error {
	lane := change.New
	if change.Old != nil || lane.Spec.Continues == "" {
		return nil
	}
	read := decisions.Permission{For: "spec.continues", Verb: "get", Resource: "agentlanes", Name: lane.Spec.Continues}
	if err := a.authorize(ctx, req, []decisions.Permission{read}); err != nil || change.Ledger.Restored {
		return err
	}
	earlier, hold := queue.Continued(lane, peers)
	if hold != nil {
		return errors.New("spec.continues: " + hold.Message)
	}
	if later := queue.Successor(lane, earlier, peers); later != nil {
		return fmt.Errorf("spec.continues: lane %s has already gone on from lane %s: continue that one, once it has finished", later.Name, earlier.Name)
	}
	return nil
}
