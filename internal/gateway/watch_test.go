package gateway

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// watch is a manager and a watcher that call different gateways.
type watch struct {
	*cluster
	blobs            *store.Store
	manager, watcher *gatewayclient.Client
	list             protocol.WatchList
}

func startWatch(t *testing.T, c *cluster, managers, watchers *store.Store) *watch {
	start := func(blobs *store.Store) {
		c.gateway = httptest.NewTLSServer(Gateway{
			Cluster: c.admin, Blobs: blobs, Namespace: "default", Resolver: loopbackNames{}, Log: logr.Discard(),
			Tunnels: TunnelLimits{PerPod: 8, Total: 10, Idle: time.Hour, Refresh: 50 * time.Millisecond, Doubt: time.Hour},
		}.Handler())
		t.Cleanup(c.gateway.Close)
	}
	w, pod := &watch{cluster: c, blobs: managers}, c.pod(t, "demo", protocol.WatcherPod)
	start(managers)
	w.manager = c.ticketed(t, &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: "demo"}})
	start(watchers)
	w.watcher = c.client("demo", protocol.WatcherLane, c.token(t, "demo", pod, protocol.Audience))
	w.list = protocol.WatchList{Pod: string(pod.UID), Repositories: map[string]protocol.Watched{"shop": {API: "https://forge.proxied.test/api/v1", Numbers: []int{7}}}}
	return w
}

func (w *watch) tell(t *testing.T) protocol.WatchReport {
	t.Helper()
	report, err := w.manager.Watch(t.Context(), w.list)
	expect.NoError(t, err)
	return report
}

func TestWatchOnAVolume(t *testing.T) {
	blobs := openStore(t)
	testWatch(t, startWatch(t, startCluster(t, DefaultLimits), blobs, blobs))
}

func TestWatchInABucket(t *testing.T) {
	c, address := startCluster(t, DefaultLimits), testenv.StartBucket(t).URL("watch")
	testWatch(t, startWatch(t, c, expect.Must(store.Open(t.Context(), address)), expect.Must(store.Open(t.Context(), address))))
}

func testWatch(t *testing.T, w *watch) {
	ctx, seen := t.Context(), protocol.Glances{"shop": {Pulls: map[int]protocol.Glance{7: {Mark: "one"}}}}
	_, err := w.watcher.Glanced(ctx, seen)
	expect.Error(t, err, "yet to record", "503")
	expect.Equal(t, "the first report", w.tell(t), protocol.WatchReport{})

	orders, err := w.watcher.Glanced(ctx, protocol.Glances{"shop": {Pulls: map[int]protocol.Glance{7: {Mark: "one"}, 8: {Mark: "unasked"}}}, "unasked": {}})
	expect.NoError(t, err)
	expect.Equal(t, "the orders", orders, protocol.WatchOrders{Repositories: map[string]protocol.Watched{"shop": {Numbers: []int{7}}}})
	first := w.tell(t)
	expect.Equal(t, "the glances", first.Glances, seen)
	expect.Must(w.watcher.Glanced(ctx, seen))
	expect.Equal(t, "the report after the same glances", w.tell(t), first)
	seen["shop"].Pulls[7] = protocol.Glance{Mark: "two", Ended: true}
	expect.Must(w.watcher.Glanced(ctx, seen))
	expect.Equal(t, "the changed glances", w.tell(t).Glances, seen)

	// Each of these is the list's pod, and fails for one other reason.
	for name, pod := range map[string]*corev1.Pod{"another name": w.pod(t, "demo", "fix-1-agent"), "another namespace": w.pod(t, "other", protocol.WatcherPod)} {
		w.list.Pod = string(pod.UID)
		expect.Equal(t, "the report for "+name, w.tell(t), protocol.WatchReport{})
		_, err := w.client("demo", "", w.token(t, pod.Namespace, pod, protocol.Audience)).Glanced(ctx, seen)
		expect.Error(t, err, "not that workspace's watcher")
	}
	_, err = w.watcher.Glanced(ctx, seen)
	expect.Error(t, err, "not that workspace's watcher")
	_, err = w.watcher.Watch(ctx, w.list)
	expect.Error(t, err, "no valid ticket")
	_, err = w.manager.Glanced(ctx, seen)
	expect.Error(t, err, "404")
	_, err = w.manager.Watch(ctx, protocol.WatchList{Pod: "p", Repositories: map[string]protocol.Watched{"shop": {Numbers: make([]int, protocol.MaxWatchedPulls+1)}}})
	expect.Error(t, err, "may watch 2000 pull requests")
	_, err = w.manager.Watch(ctx, protocol.WatchList{Pod: strings.Repeat("p", protocol.MaxWatchSize)})
	expect.Error(t, err, "may have 2097152 bytes")

	expect.Equal(t, "blobs during the watch", len(expect.Must(w.blobs.Entries(ctx, "demo"))), 2)
	w.list = protocol.WatchList{}
	w.tell(t)
	expect.Equal(t, "blobs after it", len(expect.Must(w.blobs.Entries(ctx, "demo"))), 0)
}

func TestWatcherTunnelsOnlyToWatchedForges(t *testing.T) {
	blobs, upstream := openStore(t), startUpstream(t)
	w := startWatch(t, startCluster(t, DefaultLimits), blobs, blobs)
	const watched, idle = "https://forge.proxied.test/acme/shop.git", "https://idle.proxied.test/acme/shop.git"
	expect.NoError(t, w.admin.Create(t.Context(), &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "shop"}, Spec: v1alpha1.ContractSpec{
		Repositories: []v1alpha1.Repository{{URL: watched, Forge: &v1alpha1.Forge{Type: "Gitea"}}, {URL: idle, Forge: &v1alpha1.Forge{Type: "Gitea"}}},
		Sandbox:      v1alpha1.Sandbox{Egress: []string{"www.proxied.test"}},
	}}))
	settings := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: protocol.NetworkSecret}, StringData: map[string]string{
		"proxy": strings.Replace(upstream.URL, "//", "//me:hunter2@", 1), "ca.crt": authorityOf(upstream), "noProxy": "near.test",
	}}
	expect.NoError(t, w.admin.Create(t.Context(), settings))
	w.list.Repositories = map[string]protocol.Watched{protocol.WatchID(watched): {API: "https://listed.proxied.test"}, "near": {API: "https://near.test"}}
	w.tell(t)
	expect.Equal(t, "the orders", expect.Must(w.watcher.Glanced(t.Context(), nil)).Repositories, map[string]protocol.Watched{protocol.WatchID(watched): {Tunnel: true}, "near": {}})

	as := func(authorize func(*http.Request) error, purpose protocol.Purpose) tunneler {
		return tunneler{t, w.gateway, func(r *http.Request) error {
			r.Header.Set(protocol.HeaderLane, "demo/"+protocol.WatcherLane)
			r.Header.Set(protocol.HeaderPurpose, string(purpose))
			return authorize(r)
		}}
	}
	pod := as(w.watcher.Authorize, protocol.PurposeForge)
	wantEcho(t, pod.gets("forge.proxied.test:443", "open"))
	for _, host := range []string{"forge.proxied.test:22", "idle.proxied.test:443", "listed.proxied.test:443", "www.proxied.test:443"} {
		pod.gets(host, "403 "+host+" is not the API of a forge")
	}
	as(w.watcher.Authorize, protocol.PurposeGit).gets("forge.proxied.test:443", "403")
	as(w.token(t, "demo", w.pod(t, "demo", "stranger"), protocol.Audience), protocol.PurposeForge).gets("forge.proxied.test:443", "403 this pod is not")
	as(w.token(t, "other", w.pod(t, "other", protocol.WatcherPod), protocol.Audience), protocol.PurposeForge).gets("forge.proxied.test:443", "403 this pod is not")

	open := pod.gets("forge.proxied.test:443", "open")
	delete(w.list.Repositories, protocol.WatchID(watched))
	w.tell(t)
	wantEnd(t, "after the list dropped its repository", open)

	settings.StringData = map[string]string{"proxi": "misspelt"}
	expect.NoError(t, w.admin.Update(t.Context(), settings))
	expect.Within(t, time.Minute, "the watcher is told of broken settings", func() bool {
		return strings.Contains(expect.Must(w.watcher.Glanced(t.Context(), nil)).Problem, "the key proxi")
	})
}

func TestANoteIsRenewedAndExpires(t *testing.T) {
	n := note[string]{openStore(t), store.WatchKey("demo", "list")}
	synctest.Test(t, func(t *testing.T) {
		after := func(period time.Duration) time.Duration {
			time.Sleep(period)
			expect.NoError(t, n.write(t.Context(), "<same>"))
			return time.Since(expect.Must(n.read(t.Context())).Written)
		}
		expect.Equal(t, "its ages", []time.Duration{after(0), after(20 * time.Second), after(20 * time.Second)}, []time.Duration{0, 20 * time.Second, 0})
		time.Sleep(store.WatchLife)
		expect.Equal(t, "an abandoned one", expect.Must(n.read(t.Context())).Value, "")
	})
}
