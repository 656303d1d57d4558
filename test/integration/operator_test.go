package integration

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/gateway"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// operator is the controllers and the gateway at work in one workspace, each with
// no more than its rights. No pod runs, so a lane stays in its prepare step.
type operator struct {
	*workspace
	blobs   *store.Store
	volume  string
	gateway *controllers.Gateway
	// address is where the gateway listens.
	address string
	// lastRead is the path of the last reader's request that it got.
	lastRead atomic.Pointer[string]
	// down cuts the controllers off from the gateway.
	down atomic.Bool
	// seals counts the calls to seal that the gateway has answered.
	seals atomic.Int32
	// requests are those of the controllers.
	requests requestLog
}

func (w *workspace) operate(sealDeadline time.Duration, changes ...func(*controllers.Options)) *operator {
	t, o := w.t, &operator{workspace: w}
	expect.NoError(t, w.admin.Delete(t.Context(), &rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: managerUser}}))
	expect.NoError(t, w.admin.Create(t.Context(), &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "default"}}))
	o.startGateway()

	cached, err := controllers.CacheOptions(operatorNamespace)
	expect.NoError(t, err)
	cached.DefaultNamespaces = map[string]cache.Config{w.name: {}, operatorNamespace: {}}
	mgr, err := ctrl.NewManager(o.requests.watch(w.configFor(managerUser)), ctrl.Options{
		Scheme: w.scheme, Cache: cached, Metrics: metricsserver.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true)},
	})
	expect.NoError(t, err)
	opts := controllers.Options{Namespace: operatorNamespace, RunnerImage: "runner", Gateway: o.gateway, SealDeadline: sealDeadline}
	for _, change := range changes {
		change(&opts)
	}
	expect.NoError(t, controllers.Setup(t.Context(), mgr, opts))
	done := make(chan error, 1)
	go func() { done <- mgr.Start(t.Context()) }()
	t.Cleanup(func() { expect.NoError(t, <-done) })
	return o
}

func (o *operator) startGateway() {
	t := o.t
	cluster, errGateway := o.clientFor(gatewayUser)
	manager, errManager := o.clientFor(managerUser)
	o.volume = t.TempDir()
	blobs, errStore := store.Open(t.Context(), "file://"+o.volume)
	expect.NoError(t, errors.Join(errGateway, errManager, errStore))
	t.Cleanup(func() { expect.NoError(t, blobs.Close()) })
	source := certs.NewSource(cluster, client.ObjectKey{Namespace: operatorNamespace, Name: certs.GatewaySecret})
	expect.NoError(t, source.Load(t.Context()))

	api := gateway.Gateway{Cluster: cluster, Blobs: blobs, Namespace: operatorNamespace, Limits: gateway.DefaultLimits, Log: logr.Discard()}.Handler()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if o.down.Load() {
			panic(http.ErrAbortHandler)
		}
		if r.Header.Get("X-Forwarded-Uri") != "" {
			o.lastRead.Store(new(r.URL.Path))
		}
		if api.ServeHTTP(w, r); strings.HasSuffix(r.URL.Path, "/"+protocol.CallSeal) {
			o.seals.Add(1)
		}
	}))
	server.TLS = &tls.Config{GetCertificate: source.GetCertificate}
	server.StartTLS()
	t.Cleanup(server.Close)
	o.address = server.Listener.Addr().String()
	o.blobs, o.gateway = blobs, &controllers.Gateway{
		Reader: manager, Namespace: operatorNamespace, CA: source.CA,
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, o.address)
		},
	}
}

// until refreshes the lane until something holds.
func (o *operator) until(lane *v1alpha1.AgentLane, what string, holds func() bool) {
	o.t.Helper()
	expect.NoError(o.t, eventually(func() error {
		var fresh v1alpha1.AgentLane
		if err := o.admin.Get(o.t.Context(), client.ObjectKeyFromObject(lane), &fresh); client.IgnoreNotFound(err) != nil {
			return err
		} else if err == nil {
			*lane = fresh
		}
		if !holds() {
			return fmt.Errorf("waited in vain for %s: the lane has %+v", what, lane.Status)
		}
		return nil
	}))
}

// records returns the verified records of a lane, newest first.
func (o *operator) records(lane *v1alpha1.AgentLane) (records []audit.Record) {
	t, stored := o.t, archive.Archive{Blobs: o.blobs}
	t.Helper()
	keys, errKeys := certs.ReadKeys(t.Context(), o.admin, operatorNamespace)
	tenants, errTenants := stored.Tenants(t.Context(), o.name)
	found, errFound := stored.ByLane(t.Context(), o.name, tenants, lane.Name)
	expect.NoError(t, errors.Join(errKeys, errTenants, errFound))
	for _, ref := range found {
		envelope, err := stored.Get(t.Context(), o.name, ref)
		expect.NoError(t, err)
		statement, _, err := audit.Verify(envelope, []ed25519.PublicKey{keys.Signing.Public().(ed25519.PublicKey)})
		expect.NoError(t, err)
		records = append(records, statement.Predicate)
	}
	return records
}
