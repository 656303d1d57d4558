package gateway

import (
	"context"
	"net/http"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var errNoRecord = &refusal{http.StatusNotFound, "no such record, or it refers to no such artifact"}

// records answers a reader who was authorised in the namespace of that UID, or in all.
func (m *service) records(w http.ResponseWriter, r *http.Request, q protocol.AuditQuery, namespaceUID string) error {
	ctx, records := r.Context(), archive.Archive{Blobs: m.Blobs}
	keys, err := m.keys(ctx)
	if err != nil {
		return err
	}
	tenants, err := m.tenants(ctx, records, keys, q, namespaceUID)
	if err != nil {
		return err
	}
	var found []audit.Reference
	if q.Commit != "" {
		found, err = records.ByCommit(ctx, q.Namespace, tenants, q.Commit)
	} else {
		found, err = records.ByLane(ctx, q.Namespace, tenants, q.Lane)
	}
	if err != nil {
		return err
	}
	if q.Record == "" {
		return writeJSON(w, found)
	}
	i := slices.IndexFunc(found, func(ref audit.Reference) bool { return ref.ID == q.Record })
	if i < 0 {
		return errNoRecord
	}
	envelope, err := records.Get(ctx, q.Namespace, found[i])
	if err != nil {
		return err
	}
	if q.Artifact != "" {
		return m.citedArtifact(w, r, envelope, q.Artifact)
	}
	w.Header().Set("Content-Type", "application/json")
	_, err = w.Write(envelope)
	return err
}

// tenants returns the UIDs of the namespaces that a query is about.
func (m *service) tenants(ctx context.Context, records archive.Archive, keys certs.Keys, q protocol.AuditQuery, namespaceUID string) ([]string, error) {
	if q.Tenant == protocol.TenantAll {
		return records.Tenants(ctx, q.Namespace)
	}
	uid, err := m.namespaceUID(ctx, q.Namespace)
	if client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	if string(uid) != namespaceUID {
		return nil, errNamespaceGone
	}
	return keys.Lineage(namespaceUID), nil
}

func (m *service) citedArtifact(w http.ResponseWriter, r *http.Request, envelope []byte, name string) error {
	keys, err := m.verifyingKeys(r.Context())
	if err != nil {
		return err
	}
	statement, _, err := audit.Verify(envelope, keys)
	if err != nil {
		return &refusal{http.StatusConflict, err.Error()}
	}
	record := statement.Predicate
	if !slices.ContainsFunc(record.Artifacts, func(a v1alpha1.Artifact) bool { return a.Name == name }) {
		return errNoRecord
	}
	return m.download(w, r, store.ArtifactKey(record.Lane.Namespace, string(record.Lane.UID), name))
}
