// Package gateway fronts the artifact store. It lets in the pod of a lane's
// current run, and requests that have a ticket from the manager.
package gateway

import (
	"io"
	"net/http"
	"strconv"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

type handler struct {
	directory
	blobs  *store.Store
	limits Limits
	quota  *quota
	log    logr.Logger
}

// NewHandler serves the artifact API to pods. The client must not read from a cache: a
// pod loses its access in the moment that its run ends.
func NewHandler(cluster client.Client, blobs *store.Store, limits Limits, log logr.Logger) http.Handler {
	h := &handler{directory: newDirectory(cluster), blobs: blobs, limits: limits, quota: newQuota(blobs, limits), log: log}
	lane := protocol.Lane{Namespace: "{namespace}", Name: "{lane}"}
	mux := http.NewServeMux()
	for _, method := range []string{http.MethodGet, http.MethodPut} { // a GET pattern matches HEAD too
		mux.Handle(method+" "+lane.ArtifactPath("{name...}"), h.route(artifact))
		mux.Handle(method+" "+lane.SnapshotPath("{name...}"), h.route(snapshot))
	}
	return mux
}

func (h *handler) route(kind kind) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := h.serve(w, r, request{
			method: r.Method,
			lane:   protocol.Lane{Namespace: r.PathValue("namespace"), Name: r.PathValue("lane")},
			kind:   kind,
			name:   r.PathValue("name"),
		})
		if err == nil {
			return
		}
		answer := refusalFor(err)
		log := h.log.WithValues("method", r.Method, "path", text.Line(r.URL.Path, 512), "status", answer.status)
		if answer.status >= http.StatusInternalServerError && r.Context().Err() == nil {
			log.Error(err, "Request failed")
		} else {
			log.V(1).Info("Request refused", "reason", err.Error())
		}
		http.Error(w, answer.message, answer.status)
	}
}

func (h *handler) serve(w http.ResponseWriter, r *http.Request, req request) error {
	if err := req.validate(); err != nil {
		return err
	}
	who, err := h.identify(r)
	if err != nil {
		return err
	}
	lane, err := h.lane(r.Context(), req.lane)
	if err != nil {
		return err
	}
	if err := authorize(who, req, lane); err != nil {
		return err
	}
	key, err := req.key(lane)
	if err != nil {
		return err
	}
	if r.Method != http.MethodPut {
		return h.download(w, r, key)
	}
	if err := h.upload(r, req.kind, key); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (h *handler) download(w http.ResponseWriter, r *http.Request, key store.Key) error {
	key, err := h.resolveNewest(r.Context(), key)
	if err != nil {
		return err
	}
	content, size, err := h.blobs.Get(r.Context(), key)
	if err != nil {
		return err
	}
	defer content.Close()
	// Agents wrote these bytes, and the service proxy serves them from the API server's origin.
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	if r.Method == http.MethodHead {
		return nil
	}
	// It is too late for an error status. The caller sees less than Content-Length.
	if _, err := io.Copy(w, content); err != nil {
		h.log.Info("Download broke off", "key", key, "reason", err.Error())
	}
	return nil
}
