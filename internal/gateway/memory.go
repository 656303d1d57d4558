package gateway

import (
	"context"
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
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Memory serves what needs the installation's keys: workspaces' memory, signatures, audit records,
// and all that takes a ticket.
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
	lanes  directory
	vault  *vault.Vault
	shared certs.Shared
}

// audience is which runs may make a call.
type audience struct{ prepare, otherRuns bool }

// laneCall answers a caller that has been let in.
type laneCall func(http.ResponseWriter, *http.Request, *v1alpha1.AgentLane) error

var (
	errNotYourCall = &refusal{http.StatusForbidden, "this call is not open to that run"}
	errBadName     = &refusal{http.StatusBadRequest, "the namespace or the name is not a Kubernetes name"}
)

// Before serves its calls, and leaves other requests to next.
func (config Memory) Before(next http.Handler) http.Handler {
	m := &memoryAPI{Memory: config, lanes: newDirectory(config.Cluster), vault: vault.New(config.Blobs, config.Log)}
	mux := http.NewServeMux()
	mux.Handle("/", next)
	m.serveTickets(mux)
	handle := func(name string, open audience, call laneCall) {
		mux.Handle("POST "+protocol.Lane{Namespace: "{namespace}", Name: "{name}"}.CallPath(name), m.route(m.admit(open, call)))
	}
	handle(protocol.CallSearch, audience{prepare: true, otherRuns: true}, m.search)
	handle(protocol.CallUnembedded, audience{prepare: true}, m.unembedded)
	handle(protocol.CallVectors, audience{prepare: true}, m.embed)
	handle(protocol.CallSign, audience{prepare: true}, m.sign)
	mux.Handle("GET "+protocol.KeysPath, m.answer(m.publicKeys))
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
		log := m.Log.WithValues("path", text.Line(ticket.Strip(r.URL.Path), 512), "status", answer.status)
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
func (a audience) admits(who pod, lane *v1alpha1.AgentLane) error {
	run, err := currentRun(who, lane)
	if err != nil {
		return err
	}
	open := a.otherRuns
	if run.Step == v1alpha1.StepPrepare {
		open = a.prepare
	}
	if !open {
		return errNotYourCall
	}
	return nil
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

// workspace is a namespace as it is now.
type workspace struct {
	name, uid string
	contracts []v1alpha1.BackpressureContract
}

func (m *memoryAPI) workspace(ctx context.Context, namespace string) (workspace, error) {
	var ns corev1.Namespace
	if err := m.Cluster.Get(ctx, client.ObjectKey{Name: namespace}, &ns); err != nil {
		return workspace{}, fmt.Errorf("%w: reading the namespace: %w", errCluster, err)
	}
	contracts, err := m.contracts(ctx, namespace)
	return workspace{ns.Name, string(ns.UID), contracts}, err
}

// open hands a namespace's memory to use.
func (m *memoryAPI) open(ctx context.Context, namespace string, use func(*vault.Workspace) error) error {
	ws, err := m.workspace(ctx, namespace)
	if err != nil {
		return err
	}
	return m.openIn(ctx, ws, use)
}

// openIn first forgets what the annotations of the workspace's contracts name.
func (m *memoryAPI) openIn(ctx context.Context, ws workspace, use func(*vault.Workspace) error) error {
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
