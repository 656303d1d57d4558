// Package archive keeps sealed records in the store, and finds them by lane or by commit.
package archive

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// Archive takes names that are valid in a store's key: the gateway sees to that.
type Archive struct{ Blobs *store.Store }

// Put stores a record's envelope and makes it findable. It may be repeated: of
// several envelopes for one ID, the first stays.
func (a Archive) Put(ctx context.Context, r *audit.Record, envelope []byte) error {
	namespace, tenant := r.Lane.Namespace, string(r.Lane.NamespaceUID)
	if tenant == "" {
		return errors.New("the record lacks its namespace's UID")
	}
	if err := a.put(ctx, store.TenantsKey(namespace).Join(tenant), nil); err != nil {
		return err
	}
	if err := a.put(ctx, store.RecordsKey(namespace, tenant, r.Lane.Name).Join(r.ID()), envelope); err != nil {
		return err
	}
	return a.Index(ctx, r)
}

func (a Archive) put(ctx context.Context, key store.Key, data []byte) error {
	err := a.Blobs.Put(ctx, key, bytes.NewReader(data), digest.Of(data), audit.MaxSize)
	if err != nil && !errors.Is(err, store.ErrConflict) {
		return fmt.Errorf("storing the record: %w", err)
	}
	return nil
}

// Tenants returns the UIDs of the namespaces of this name that have records.
func (a Archive) Tenants(ctx context.Context, namespace string) ([]string, error) {
	keys, err := a.Blobs.Sizes(ctx, store.TenantsKey(namespace))
	var uids []string
	for key := range keys {
		uids = append(uids, key.Base())
	}
	return uids, err
}

// ByLane finds the records of the lanes that have had a name, newest first.
func (a Archive) ByLane(ctx context.Context, namespace string, tenants []string, lane string) ([]audit.Reference, error) {
	return a.find(ctx, tenants, func(tenant string) store.Key { return store.RecordsKey(namespace, tenant, lane) })
}

// ByCommit finds the records of the lanes that Index filed under a commit or another key, newest first.
func (a Archive) ByCommit(ctx context.Context, namespace string, tenants []string, commit string) ([]audit.Reference, error) {
	return a.find(ctx, tenants, func(tenant string) store.Key { return store.CommitKey(namespace, tenant, commit) })
}

// find lists directories whose keys end in LANE/RECORD.
func (a Archive) find(ctx context.Context, tenants []string, dir func(tenant string) store.Key) ([]audit.Reference, error) {
	found := []audit.Reference{}
	for _, tenant := range tenants {
		keys, err := a.Blobs.Sizes(ctx, dir(tenant))
		if err != nil {
			return nil, fmt.Errorf("listing records: %w", err)
		}
		for key := range keys {
			found = append(found, audit.Reference{NamespaceUID: tenant, Lane: key.Dir().Base(), ID: key.Base()})
		}
	}
	slices.SortFunc(found, func(a, b audit.Reference) int { return cmp.Compare(b.ID, a.ID) })
	return found, nil
}

// Get returns a record's envelope.
func (a Archive) Get(ctx context.Context, namespace string, ref audit.Reference) ([]byte, error) {
	return a.Blobs.Read(ctx, store.RecordsKey(namespace, ref.NamespaceUID, ref.Lane).Join(ref.ID))
}
