package gateway

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/digest"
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
	from, err := m.sources(ctx, lane, ledger)
	if err != nil {
		return nil, err
	}
	return memory.Derive(lane, ledger, from, scanner)
}

// maxReview is more than a pod stores of one.
const maxReview = 1 << 20

func (m *service) sources(ctx context.Context, lane *v1alpha1.AgentLane, ledger decisions.Ledger) (memory.Sources, error) {
	from := memory.Sources{Reviews: map[v1alpha1.Artifact]string{}}
	var failure error
	read := func(artifact *v1alpha1.Artifact, use func(io.Reader) error) {
		if artifact == nil || !artifactName.MatchString(artifact.Name) {
			return
		}
		if err := m.Blobs.Scan(ctx, store.ArtifactKey(lane.Namespace, string(lane.UID), artifact.Name), use); !errors.Is(err, store.ErrNotFound) {
			failure = errors.Join(failure, err)
		}
	}
	read(lane.Status.Diff, func(patch io.Reader) (err error) {
		from.Changed, err = memory.ChangedPaths(patch)
		return err
	})
	if lane.Status.Reason() == reason.Merged {
		read(lane.Status.Diff, func(patch io.Reader) (err error) {
			from.Files, err = memory.ChangedFiles(patch)
			return err
		})
	}
	for _, e := range ledger.Entries {
		if e.Forge == nil {
			continue
		}
		read(e.Forge.Text, func(review io.Reader) error {
			// A restored lane brings its own ledger, which could name a log of held-out tests, but not its digest.
			whole, err := io.ReadAll(io.LimitReader(review, maxReview))
			if digest.Of(whole) == e.Forge.Text.Digest {
				from.Reviews[*e.Forge.Text] = string(whole)
			}
			return err
		})
	}
	return from, failure
}

func notRemembered(why error) error { return &refusal{http.StatusConflict, why.Error()} }
