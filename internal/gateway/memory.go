package gateway

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
)

func (m *service) keys(ctx context.Context) (certs.Keys, error) {
	keys, err := certs.ReadKeys(ctx, m.Cluster, m.Namespace)
	if err != nil {
		return keys, &refusal{http.StatusServiceUnavailable, "the gateway has no keys: " + err.Error()}
	}
	return keys, nil
}

// workspace is a namespace as it is now.
type workspace struct {
	name, uid string
	contracts []v1alpha1.BackpressureContract
}

func (m *service) workspace(ctx context.Context, namespace string) (workspace, error) {
	uid, err := m.namespaceUID(ctx, namespace)
	if err != nil {
		return workspace{}, err
	}
	contracts, err := m.contracts(ctx, namespace, namespace)
	return workspace{namespace, string(uid), contracts}, err
}

// open hands a namespace's memory to use.
func (m *service) open(ctx context.Context, namespace string, use func(*vault.Workspace) error) error {
	ws, err := m.workspace(ctx, namespace)
	if err != nil {
		return err
	}
	return m.openIn(ctx, ws, use)
}

// openIn first forgets what the annotations of the workspace's contracts name.
func (m *service) openIn(ctx context.Context, ws workspace, use func(*vault.Workspace) error) error {
	keys, err := m.keys(ctx)
	if err != nil {
		return err
	}
	var unwanted []string
	for _, c := range ws.contracts {
		for key := range c.Annotations {
			if id, ok := strings.CutPrefix(key, v1alpha1.AnnotationForgetPrefix); ok {
				unwanted = append(unwanted, id)
			}
		}
	}
	uids := keys.Lineage(ws.uid)
	return m.vault.With(ctx, vault.Owner{Namespace: ws.name, UID: uids[len(uids)-1], Master: keys.Master}, func(w *vault.Workspace) error {
		if err := w.Forget(ctx, unwanted); err != nil {
			return err
		}
		// The sweep does this for workspaces that nobody opens, but cannot reach an index in the process.
		if m.Retention > 0 {
			if err := w.Expire(ctx, time.Now().Add(-m.Retention)); err != nil {
				return err
			}
		}
		return use(w)
	})
}
