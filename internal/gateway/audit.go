package gateway

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/store"
)

var (
	errNoTicket = &refusal{http.StatusUnauthorized, audit.ErrTicket.Error()}
	errNoRecord = &refusal{http.StatusNotFound, "no such record, or it refers to no such artifact"}
)

// query answers what the webhook has let in.
func (m *memoryAPI) query(w http.ResponseWriter, r *http.Request) error {
	ctx, records := r.Context(), archive.Archive{Blobs: m.Blobs}
	keys, err := m.keys(ctx)
	if err != nil {
		return err
	}
	q, err := audit.Redeem(r.URL.Path, keys.Master, time.Now())
	if err != nil {
		return errNoTicket
	}
	tenants, err := m.tenants(ctx, records, keys, q)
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
func (m *memoryAPI) tenants(ctx context.Context, records archive.Archive, keys certs.Keys, q protocol.AuditQuery) ([]string, error) {
	if q.Tenant == protocol.TenantAll {
		return records.Tenants(ctx, q.Namespace)
	}
	var ns corev1.Namespace
	switch err := m.Cluster.Get(ctx, client.ObjectKey{Name: q.Namespace}, &ns); {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%w: reading the namespace: %w", errCluster, err)
	}
	return keys.Lineage(string(ns.UID)), nil
}

func (m *memoryAPI) citedArtifact(w http.ResponseWriter, r *http.Request, envelope []byte, name string) error {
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
	artifacts := &handler{blobs: m.Blobs, log: m.Log}
	return artifacts.download(w, r, store.ArtifactKey(record.Lane.Namespace, string(record.Lane.UID), name))
}
