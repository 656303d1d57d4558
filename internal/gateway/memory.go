package gateway

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/certs"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/store"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Memory serves what needs the installation's keys: workspaces' memory, signatures and audit records.
type Memory struct {
	// Cluster must not read from a cache.
	Cluster client.Client
	Blobs   *store.Store
	// Namespace is the operator's.
	Namespace string
	// Retention is how long a memory is kept. Zero is for ever.
	Retention time.Duration
	Log       logr.Logger
}

type memoryAPI struct {
	Memory
	lanes directory
	vault *vault.Vault
}

// audience is who may make a call.
type audience struct{ reader, prepare, otherRuns bool }

// laneCall answers a caller that has been let in.
type laneCall func(http.ResponseWriter, *http.Request, *v1alpha1.AgentLane) error

var (
	errNotYourCall      = &refusal{http.StatusForbidden, "this call is not open to that run, or to a lane's key"}
	errWrongContractKey = &refusal{http.StatusNotFound, "no such contract, or the key is not its key"}
	errBadName          = &refusal{http.StatusBadRequest, "the namespace or the name is not a Kubernetes name"}
)

// Before serves its calls, and leaves other requests to next.
func (config Memory) Before(next http.Handler) http.Handler {
	m := &memoryAPI{Memory: config, lanes: newDirectory(config.Cluster), vault: vault.New(config.Blobs, config.Log)}
	mux := http.NewServeMux()
	mux.Handle("/", next)
	mux.Handle("GET "+protocol.MemoryPath("{namespace}", "{name}"), m.route(m.list))
	anyLane := protocol.Lane{Namespace: "{namespace}", Name: "{name}", UID: "{uid}"}
	mux.Handle("POST "+anyLane.SealingPath(protocol.CallCopy), m.route(m.copyLane))
	mux.Handle("POST "+anyLane.SealingPath(protocol.CallSeal), m.route(m.sealLane))
	handle := func(method, name string, open audience, call laneCall) {
		mux.Handle(method+" "+protocol.Lane{Namespace: "{namespace}", Name: "{name}"}.CallPath(name), m.route(m.admit(open, call)))
	}
	handle(http.MethodPost, protocol.CallSearch, audience{prepare: true, otherRuns: true}, m.search)
	handle(http.MethodPost, protocol.CallUnembedded, audience{prepare: true}, m.unembedded)
	handle(http.MethodPost, protocol.CallVectors, audience{prepare: true}, m.embed)
	handle(http.MethodPost, protocol.CallRemember, audience{reader: true}, m.remember)
	handle(http.MethodPost, protocol.CallSign, audience{prepare: true}, m.sign)
	mux.Handle("GET "+protocol.KeysPath, m.answer(m.publicKeys))
	mux.Handle("GET "+audit.TicketPath, m.answer(m.query))
	mux.Handle("GET "+protocol.AuditPath, m.answer(m.query)) // to say why it is refused
	return mux
}

// route serves a path that has a namespace and a name.
func (m *memoryAPI) route(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return m.answer(func(w http.ResponseWriter, r *http.Request) error {
		if len(validation.IsDNS1123Label(r.PathValue("namespace"))) > 0 || len(validation.IsDNS1123Subdomain(r.PathValue("name"))) > 0 {
			return errBadName
		}
		return serve(w, r)
	})
}

func (m *memoryAPI) answer(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		err := serve(w, r)
		if err == nil {
			return
		}
		answer := refusalFor(err)
		log := m.Log.WithValues("path", text.Line(r.URL.Path, 512), "status", answer.status)
		if answer.status >= http.StatusInternalServerError && r.Context().Err() == nil {
			log.Error(err, "Request failed")
		} else {
			log.V(1).Info("Request refused", "reason", err.Error())
		}
		http.Error(w, answer.message, answer.status)
	}
}

func (m *memoryAPI) admit(open audience, call laneCall) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		who, err := m.lanes.identify(r)
		if err != nil {
			return err
		}
		lane, err := m.lanes.lane(r.Context(), protocol.Lane{Namespace: r.PathValue("namespace"), Name: r.PathValue("name")})
		if err != nil {
			return err
		}
		if err := open.admits(who, lane); err != nil {
			return err
		}
		return call(w, r, lane)
	}
}

// admits decides a call. The lane is nil if there is none.
func (a audience) admits(who caller, lane *v1alpha1.AgentLane) error {
	var open bool
	switch {
	case who.pod == nil && (lane == nil || !sameKey(who.key, lane.Status.Artifacts.Key)):
		return errWrongKey
	case who.pod == nil:
		open = a.reader
	default:
		run, err := currentRun(*who.pod, lane)
		if err != nil {
			return err
		}
		if open = a.otherRuns; run.Step == v1alpha1.StepPrepare {
			open = a.prepare
		}
	}
	if !open {
		return errNotYourCall
	}
	return nil
}

func sameKey(given, key string) bool {
	return given != "" && subtle.ConstantTimeCompare([]byte(given), []byte(key)) == 1
}

func (m *memoryAPI) keys(ctx context.Context) (certs.Keys, error) {
	keys, err := certs.ReadKeys(ctx, m.Cluster, m.Namespace)
	if err != nil {
		return keys, &refusal{http.StatusServiceUnavailable, "the gateway has no keys: " + err.Error()}
	}
	return keys, nil
}

// contracts returns those of one namespace.
func (m *memoryAPI) contracts(ctx context.Context, namespace string) ([]v1alpha1.BackpressureContract, error) {
	contracts, err := contract.List(ctx, m.Cluster, namespace, namespace)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errCluster, err)
	}
	return contracts, nil
}

// open hands a workspace's memory to use, after forgetting what its contracts' annotations name.
func (m *memoryAPI) open(ctx context.Context, namespace string, use func(*vault.Workspace) error) error {
	keys, err := m.keys(ctx)
	if err != nil {
		return err
	}
	var ns corev1.Namespace
	if err := m.Cluster.Get(ctx, client.ObjectKey{Name: namespace}, &ns); err != nil {
		return fmt.Errorf("%w: reading the namespace: %w", errCluster, err)
	}
	contracts, err := m.contracts(ctx, namespace)
	if err != nil {
		return err
	}
	var unwanted []string
	for _, c := range contracts {
		for key := range c.Annotations {
			if id, ok := strings.CutPrefix(key, v1alpha1.AnnotationForgetPrefix); ok {
				unwanted = append(unwanted, id)
			}
		}
	}
	uids := keys.Lineage(string(ns.UID))
	return m.vault.With(ctx, vault.Owner{Namespace: ns.Name, UID: uids[len(uids)-1], Master: keys.Master}, func(w *vault.Workspace) error {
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

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, protocol.MaxSignedSize))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the request may have %d bytes", protocol.MaxSignedSize)}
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
