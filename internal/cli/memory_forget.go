package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// forget proves its right by annotating a contract, since people can only GET from
// the gateway. That deletes what the annotations name before it next answers.
func (m *workspaceMemory) forget(ctx context.Context, out io.Writer, ids []string) error {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	before, err := m.list(ctx)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if !holdsMemory(before, id) {
			return fmt.Errorf("workspace %s has no memory %q, so nothing was forgotten: `kubectl lane memory list` shows the IDs", m.Namespace, id)
		}
	}
	var contract string
	for _, c := range m.contracts {
		contract = c.Name
		if err = m.annotate(ctx, contract, ids, new("")); !apierrors.IsForbidden(err) {
			break
		}
	}
	if err != nil {
		return fmt.Errorf("forgetting takes the verb patch on a contract of the workspace: %w", err)
	}
	after, err := m.list(ctx)
	if err != nil {
		return fmt.Errorf("%w\nThe request stays on contract %s, and the gateway will honour it before it next answers", err, contract)
	}
	for _, id := range ids {
		if holdsMemory(after, id) {
			return fmt.Errorf("%s is still remembered, because something removed its annotation from contract %s: try again", id, contract)
		}
		fmt.Fprintln(out, id, "forgotten")
	}
	return m.annotate(ctx, contract, ids, nil)
}

func holdsMemory(all []protocol.Recollection, id string) bool {
	return slices.ContainsFunc(all, func(r protocol.Recollection) bool { return r.ID == id })
}

// annotate sets an annotation for each ID, or with nil removes them.
func (m *workspaceMemory) annotate(ctx context.Context, contract string, ids []string, value *string) error {
	annotations := map[string]*string{}
	for _, id := range ids {
		annotations[v1alpha1.AnnotationForgetPrefix+id] = value
	}
	encoded, err := json.Marshal(annotations)
	if err != nil {
		return err
	}
	return m.PatchContract(ctx, contract, fmt.Appendf(nil, `{"metadata":{"annotations":%s}}`, encoded))
}
