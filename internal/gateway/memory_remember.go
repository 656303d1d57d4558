package gateway

import (
	"context"
	"errors"
	"net/http"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
)

// remember takes nothing from the request but which lane it is about, so no caller can plant a memory.
func (m *service) remember(_ http.ResponseWriter, r *http.Request) error {
	lane, err := m.lane(r.Context(), laneIn(r))
	if err != nil {
		return err
	}
	if lane == nil {
		return errNoLane
	}
	if !lane.Status.Phase.Final() {
		return notRemembered(memory.ErrOpen)
	}
	ctx, done := r.Context(), false
	if err := m.open(ctx, lane.Namespace, func(ws *vault.Workspace) (err error) {
		done, err = ws.Remembers(ctx, string(lane.UID))
		return err
	}); done || err != nil {
		return err
	}
	records, err := m.derive(ctx, lane)
	if err != nil {
		return err
	}
	return m.open(ctx, lane.Namespace, func(ws *vault.Workspace) error { return ws.Remember(ctx, string(lane.UID), records) })
}

// derive refuses a lane whose contract is gone, since nothing then says what to redact.
func (m *service) derive(ctx context.Context, lane *v1alpha1.AgentLane) ([]memory.Record, error) {
	contracts, err := m.contracts(ctx, lane.Namespace, lane.Namespace)
	if err != nil {
		return nil, err
	}
	terms, err := contract.Resolve(lane, contracts)
	if err != nil {
		return nil, notRemembered(err)
	}
	scanner, err := scan.New(terms.Scan())
	if err != nil {
		return nil, notRemembered(err)
	}
	ledger, err := decisions.Of(lane)
	if err != nil {
		return nil, notRemembered(err)
	}
	changed, err := m.changedPaths(ctx, lane)
	if err != nil {
		return nil, err
	}
	return memory.Derive(lane, ledger, changed, scanner)
}

func (m *service) changedPaths(ctx context.Context, lane *v1alpha1.AgentLane) ([]string, error) {
	diff := lane.Status.Diff
	if diff == nil || !artifactName.MatchString(diff.Name) {
		return nil, nil
	}
	patch, _, err := m.Blobs.Get(ctx, store.ArtifactKey(lane.Namespace, string(lane.UID), diff.Name))
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer patch.Close()
	return memory.ChangedPaths(patch)
}

func notRemembered(why error) error { return &refusal{http.StatusConflict, why.Error()} }
