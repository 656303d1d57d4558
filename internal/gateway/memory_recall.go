package gateway

import (
	"net/http"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/memory"
	"github.com/lanekeeper/lanekeeper/internal/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// recollect answers with the records that find picks from the workspace in the request's path.
func (m *memoryAPI) recollect(w http.ResponseWriter, r *http.Request, find func(*vault.Workspace) ([]memory.Record, error)) error {
	var found []memory.Record
	if err := m.open(r.Context(), r.PathValue("namespace"), func(ws *vault.Workspace) (err error) {
		found, err = find(ws)
		return err
	}); err != nil {
		return err
	}
	return writeJSON(w, memory.Recollections(found))
}

// list is for whoever can read a contract of the workspace, and so its key.
func (m *memoryAPI) list(w http.ResponseWriter, r *http.Request) error {
	key := r.Header.Get(protocol.HeaderKey)
	if key == "" {
		return errWrongContractKey
	}
	contracts, err := m.contracts(r.Context(), r.PathValue("namespace"))
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(contracts, func(c v1alpha1.BackpressureContract) bool {
		return c.Name == r.PathValue("name") && sameKey(key, c.Status.Memory.Key)
	}) {
		return errWrongContractKey
	}
	return m.recollect(w, r, func(ws *vault.Workspace) ([]memory.Record, error) { return ws.Records(), nil })
}

func (m *memoryAPI) search(w http.ResponseWriter, r *http.Request, _ *v1alpha1.AgentLane) error {
	query, err := readJSON[protocol.MemoryQuery](w, r)
	if err != nil {
		return err
	}
	return m.recollect(w, r, func(ws *vault.Workspace) ([]memory.Record, error) { return ws.Search(r.Context(), query, time.Now()) })
}

func (m *memoryAPI) unembedded(w http.ResponseWriter, r *http.Request, _ *v1alpha1.AgentLane) error {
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

func (m *memoryAPI) embed(w http.ResponseWriter, r *http.Request, lane *v1alpha1.AgentLane) error {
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
