package gateway

import (
	"net/http"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// recollect answers with the records that find picks from the workspace in the request's path.
func (m *service) recollect(w http.ResponseWriter, r *http.Request, find func(*vault.Workspace) ([]memory.Record, error)) error {
	var found []memory.Record
	if err := m.open(r.Context(), r.PathValue("namespace"), func(ws *vault.Workspace) (err error) {
		found, err = find(ws)
		return err
	}); err != nil {
		return err
	}
	return writeJSON(w, memory.Recollections(found))
}

var errNoContract = &refusal{http.StatusNotFound, "no such contract"}

// list answers a reader who was authorised in the namespace of that UID.
func (m *service) list(w http.ResponseWriter, r *http.Request, q protocol.MemoryListing, namespaceUID string) error {
	ws, err := m.workspace(r.Context(), q.Namespace)
	switch {
	case apierrors.IsNotFound(err):
		return errNoContract
	case err != nil:
		return err
	case ws.uid != namespaceUID:
		return errNamespaceGone
	// A Role may name a contract that is long gone.
	case q.Contract != "" && !slices.ContainsFunc(ws.contracts, func(c v1alpha1.BackpressureContract) bool { return c.Name == q.Contract }):
		return errNoContract
	}
	var all []memory.Record
	if err := m.openIn(r.Context(), ws, func(remembered *vault.Workspace) error {
		all = remembered.Records()
		return nil
	}); err != nil {
		return err
	}
	return writeJSON(w, memory.Recollections(all))
}

func (m *service) search(w http.ResponseWriter, r *http.Request, _ *v1alpha1.AgentLane) error {
	query, err := readJSON[protocol.MemoryQuery](w, r)
	if err != nil {
		return err
	}
	return m.recollect(w, r, func(ws *vault.Workspace) ([]memory.Record, error) {
		found, err := ws.Search(r.Context(), query, time.Now())
		return memory.WithExcerpts(found), err
	})
}

func (m *service) unembedded(w http.ResponseWriter, r *http.Request, _ *v1alpha1.AgentLane) error {
	query, err := readJSON[protocol.UnembeddedQuery](w, r)
	if err != nil {
		return err
	}
	if query.Limit <= 0 || query.Limit > protocol.MaxUnembedded {
		query.Limit = protocol.MaxUnembedded
	}
	return m.recollect(w, r, func(ws *vault.Workspace) ([]memory.Record, error) {
		return ws.Unembedded(query.Model, query.Limit), nil
	})
}

func (m *service) embed(w http.ResponseWriter, r *http.Request, lane *v1alpha1.AgentLane) error {
	batch, err := readJSON[protocol.MemoryVectors](w, r)
	if err != nil {
		return err
	}
	vectors := map[string]memory.Vector{}
	for id, embedding := range batch.Vectors {
		if vectors[id], err = memory.Quantize(embedding); err != nil {
			return &refusal{http.StatusBadRequest, err.Error()}
		}
	}
	return m.open(r.Context(), lane.Namespace, func(ws *vault.Workspace) error { return ws.Embed(r.Context(), batch.Model, vectors) })
}
