package gateway

import (
	"context"
	"fmt"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/audit/snapshots"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The calls in this file take nothing from a request but which lane it is about,
// so not even the manager can put a word in its record.

var errStillOpen = &refusal{http.StatusConflict, "the lane has not ended"}

// sealing is the lane that a call is about.
type sealing struct {
	snapshots.State
	dossier snapshots.Dossier
	// gone is set if the lane is its last copy.
	gone bool
}

func (m *service) copyLane(_ http.ResponseWriter, r *http.Request) error {
	s, err := m.findSealing(r)
	if err != nil {
		return err
	}
	return m.updateDossier(r.Context(), s)
}

func (m *service) sealLane(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	s, err := m.findSealing(r)
	if err != nil {
		return err
	}
	if !s.gone && !gate.Closed(s.Lane) {
		return errStillOpen
	}
	if err := m.updateDossier(ctx, s); err != nil {
		return err
	}
	contents, err := s.dossier.Read(ctx)
	if err != nil {
		return err
	}
	receipt, err := m.storeRecord(ctx, audit.Compose(contents.Input(s.State, time.Now())))
	if err != nil {
		return err
	}
	return writeJSON(w, receipt)
}

func (m *service) findSealing(r *http.Request) (sealing, error) {
	ctx, uid := r.Context(), types.UID(r.PathValue("uid"))
	id := laneIn(r)
	if len(validation.IsDNS1123Label(string(uid))) > 0 {
		return sealing{}, errNoLane
	}
	lane, err := m.lane(ctx, id)
	if err != nil {
		return sealing{}, err
	}
	s := sealing{State: snapshots.State{Lane: lane}, dossier: snapshots.Of(m.Blobs, id.Namespace, uid), gone: lane == nil || lane.UID != uid}
	if s.gone {
		if s.State, err = s.dossier.Last(ctx); err != nil {
			return sealing{}, err
		}
	}
	// Under another name, a lane that still exists would pass for gone.
	if s.Lane == nil || s.Lane.Name != id.Name {
		return sealing{}, errNoLane
	}
	if !s.gone {
		s.NamespaceUID, err = m.namespaceUID(ctx, id.Namespace)
	}
	return s, err
}

func (m *service) updateDossier(ctx context.Context, s sealing) error {
	evidence, err := m.evidenceOf(ctx, gate.Upgrade(s.Lane))
	if err != nil {
		return fmt.Errorf("%w: listing Evidence: %w", errCluster, err)
	}
	contracts, err := m.contracts(ctx, s.Lane.Namespace, m.Namespace)
	if err != nil {
		return err
	}
	return s.dossier.Add(ctx, s.State, evidence, contracts)
}

// evidenceOf first asks the API server's own cache, because a fresh list can take it through
// all of the workspace's Evidence in etcd. Evidence never changes, and the lane counts
// its own, so a cache that is behind shows as a shortfall.
func (m *service) evidenceOf(ctx context.Context, lane *v1alpha1.AgentLane) ([]v1alpha1.Evidence, error) {
	var list v1alpha1.EvidenceList
	for _, version := range []string{"0", ""} {
		list = v1alpha1.EvidenceList{}
		err := m.Cluster.List(ctx, &list, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: version}},
			client.InNamespace(lane.Namespace), client.MatchingFields{v1alpha1.FieldEvidenceLaneUID: string(lane.UID)})
		if err != nil || len(list.Items) >= int(lane.Status.Inventory.Evidence) {
			return list.Items, err
		}
	}
	return list.Items, nil
}

// storeRecord answers for the record that the archive holds, which an earlier call may have put there.
func (m *service) storeRecord(ctx context.Context, statement *audit.Statement) (protocol.Receipt, error) {
	keys, err := m.keys(ctx)
	if err != nil {
		return protocol.Receipt{}, err
	}
	envelope, err := audit.Seal(statement, keys.Signing)
	if err != nil {
		return protocol.Receipt{}, err
	}
	records, record := archive.Archive{Blobs: m.Blobs}, &statement.Predicate
	if err := records.Put(ctx, record, envelope); err != nil {
		return protocol.Receipt{}, err
	}
	envelope, err = records.Get(ctx, record.Lane.Namespace, audit.Reference{NamespaceUID: string(record.Lane.NamespaceUID), Lane: record.Lane.Name, ID: record.ID()})
	if err != nil {
		return protocol.Receipt{}, err
	}
	if record, err = audit.Peek(envelope); err != nil {
		return protocol.Receipt{}, err
	}
	return protocol.Receipt{Digest: digest.Of(envelope), Time: record.Time, Decisions: int32(len(record.Ledger.Entries))}, nil
}

// SealGone makes the record of a lane that no longer exists, from its copies alone.
func (g Gateway) SealGone(ctx context.Context, namespace string, lane types.UID) error {
	contents, err := snapshots.Of(g.Blobs, namespace, lane).Read(ctx)
	if err != nil || len(contents.States) == 0 {
		return err
	}
	last := contents.States[len(contents.States)-1]
	_, err = (&service{Gateway: g}).storeRecord(ctx, audit.Compose(contents.Input(last, time.Now())))
	return err
}
