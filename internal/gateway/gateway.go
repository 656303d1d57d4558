// Package gateway fronts the artifact store. It lets in the pod of a lane's
// current run, and requests that have a ticket from the manager.
package gateway

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"time"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Gateway serves artifacts, memory, signatures and audit records, and is the way out for lanes' pods.
type Gateway struct {
	// Cluster must not read from a cache: a pod loses its access in the moment that its run ends.
	Cluster client.Client
	Blobs   *store.Store
	// Namespace is the operator's.
	Namespace string
	// Retention is how long a memory is kept. Zero is for ever.
	Retention time.Duration
	Limits    Limits
	Tunnels   TunnelLimits
	// APIServer holds the addresses of the cluster's API server.
	APIServer []netip.Addr
	Resolver  Resolver
	Log       logr.Logger
}

// service is a Gateway, and what it remembers between requests.
type service struct {
	Gateway
	pods     recent[string, pod]
	grants   recent[visitor, grant]
	settings recent[string, settings]
	shared   certs.Shared
	vault    *vault.Vault
	quota    *quota
	slots    slots
}

// endpoint leaves it to its caller to answer with an error.
type endpoint func(http.ResponseWriter, *http.Request) error

// anyLane makes the pattern of a path that laneIn reads.
var anyLane = protocol.Lane{Namespace: "{namespace}", Name: "{lane}", UID: "{uid}"}

func laneIn(r *http.Request) protocol.Lane {
	return protocol.Lane{Namespace: r.PathValue("namespace"), Name: r.PathValue("lane")}
}

// Handler serves all of the gateway's API.
func (g Gateway) Handler() http.Handler {
	m := &service{Gateway: g, vault: vault.New(g.Blobs, g.Log), quota: newQuota(g.Blobs, g.Limits), slots: slots{limits: g.Tunnels, used: map[slot]int{}}}
	mux, blobs := http.NewServeMux(), http.NewServeMux()
	mux.Handle("/", blobs)
	for _, method := range []string{http.MethodGet, http.MethodPut} { // a GET pattern matches HEAD too
		blobs.Handle(method+" "+anyLane.ArtifactPath("{name...}"), m.answer(m.blobs(artifact)))
		blobs.Handle(method+" "+anyLane.SnapshotPath("{name...}"), m.answer(m.blobs(snapshot)))
	}
	mux.Handle("POST "+anyLane.CallPath(protocol.CallSearch), m.forRuns(anyRun, m.search))
	mux.Handle("POST "+anyLane.CallPath(protocol.CallUnembedded), m.forRuns(prepareRun, m.unembedded))
	mux.Handle("POST "+anyLane.CallPath(protocol.CallVectors), m.forRuns(prepareRun, m.embed))
	mux.Handle("POST "+anyLane.CallPath(protocol.CallSign), m.forRuns(prepareRun, m.sign))
	mux.Handle("POST "+anyLane.WatchPath(protocol.CallGlances), m.answer(m.takeGlances))
	mux.Handle("GET "+protocol.KeysPath, m.answer(m.publicKeys))
	mux.Handle("GET "+anyLane.NetworkPath(), m.answerNetwork(m.describe))
	m.serveTickets(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			m.answerNetwork(m.connect)(w, r)
		} else {
			mux.ServeHTTP(w, r)
		}
	})
}

// route serves a path that has a lane.
func (m *service) route(serve endpoint) http.HandlerFunc {
	return m.answer(func(w http.ResponseWriter, r *http.Request) error {
		if !validNames(laneIn(r)) {
			return &refusal{http.StatusBadRequest, "the namespace or the name is not a Kubernetes name"}
		}
		return serve(w, r)
	})
}

func (m *service) answer(serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// Agents wrote much of what is served, and the service proxy serves it from the API server's origin.
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		err := serve(w, r)
		if err == nil {
			return
		}
		answer := refusalFor(err)
		log := m.Log.WithValues("method", r.Method, "path", text.Line(ticket.Strip(r.URL.Path), 512), "status", answer.status)
		if answer.status >= http.StatusInternalServerError && r.Context().Err() == nil {
			log.Error(err, "Request failed")
		} else {
			log.V(1).Info("Request refused", "reason", err.Error())
		}
		http.Error(w, answer.message, answer.status)
	}
}

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, protocol.MaxSignedSize))
	if over, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the request may have %d bytes", over.Limit)}
	}
	return body, err
}

func readJSON[T any](w http.ResponseWriter, r *http.Request) (value T, err error) {
	body, err := readBody(w, r)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(body, &value); err != nil {
		return value, &refusal{http.StatusBadRequest, "the request cannot be read: " + text.Line(err.Error(), 256)}
	}
	return value, nil
}

func writeJSON[T any](w http.ResponseWriter, value T) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}
