package client

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"fmt"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Records is a workspace's audit records. Reading them takes no lane and no contract.
type Records struct {
	*Store
	scope protocol.AuditQuery
}

// Records reaches those of the namespace as it is now, or of all that have had its name.
func (c *Client) Records(operatorNamespace string, former bool) *Records {
	r := &Records{Store: c.gateway(operatorNamespace, GatewayPatience), scope: protocol.AuditQuery{Namespace: c.Namespace, Tenant: protocol.TenantCurrent}}
	if former {
		r.scope.Tenant = protocol.TenantAll
	}
	return r
}

// Keys returns the installation's public keys, newest first.
func (s *Store) Keys(ctx context.Context) ([]ed25519.PublicKey, error) {
	keys, err := s.Client.PublicKeys(ctx)
	return keys, s.Advise(err)
}

// Find lists the records of a commit, or without one those of a lane's name, newest first.
func (r *Records) Find(ctx context.Context, lane, commit string) (found []audit.Reference, err error) {
	q := r.scope
	q.Lane, q.Commit = lane, commit
	answer, err := r.Client.Audit(ctx, q)
	if err != nil {
		return nil, r.Advise(err)
	}
	if err := json.Unmarshal(answer, &found); err != nil {
		return nil, fmt.Errorf("reading the list of records: %w", err)
	}
	return found, nil
}

// Envelope returns a record as it is stored, unverified.
func (r *Records) Envelope(ctx context.Context, ref audit.Reference) ([]byte, error) {
	return r.get(ctx, ref, "")
}

// Artifact returns a blob that a record refers to, if it has the recorded digest.
func (r *Records) Artifact(ctx context.Context, ref audit.Reference, a v1alpha1.Artifact) ([]byte, error) {
	data, err := r.get(ctx, ref, a.Name)
	if err != nil {
		return nil, fmt.Errorf("fetching artifact %s: %w", a.Name, err)
	}
	if got := digest.Of(data); got != a.Digest {
		return nil, fmt.Errorf("artifact %s is not what was recorded: its digest is %s, not %s", a.Name, got, a.Digest)
	}
	return data, nil
}

func (r *Records) get(ctx context.Context, ref audit.Reference, artifact string) ([]byte, error) {
	q := r.scope
	q.Lane, q.Record, q.Artifact = ref.Lane, ref.ID, artifact
	data, err := r.Client.Audit(ctx, q)
	return data, r.Advise(err)
}
