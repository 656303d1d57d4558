package gateway

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// loopbackNames resolves the test's names to its own servers, and no others.
type loopbackNames struct{}

func (loopbackNames) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	if strings.HasSuffix(host, ".direct.test") {
		return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
	}
	return nil, errors.New("no such host")
}

// echoTunnel is a far end that returns what it is sent.
func echoTunnel(conn net.Conn) {
	defer conn.Close()
	_, _ = io.Copy(conn, conn)
}

func startEcho(t *testing.T) (port string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go echoTunnel(conn)
		}
	}()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func startUpstream(t *testing.T) *httptest.Server {
	upstream := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic bWU6aHVudGVyMg==" { // me:hunter2
			http.Error(w, "hunter3 is wrong", http.StatusProxyAuthRequired)
		} else if conn, err := tunnel.Accept(w); err == nil {
			echoTunnel(conn)
		}
	}))
	t.Cleanup(upstream.Close)
	return upstream
}

// tunneler is a pod that asks a gateway for tunnels.
type tunneler struct {
	t         *testing.T
	gateway   *httptest.Server
	authorize func(*http.Request) error
}

func (p tunneler) open(destination string) (net.Conn, error) {
	req := &http.Request{Header: http.Header{protocol.HeaderLane: {"demo/fix"}, protocol.HeaderPurpose: {"egress"}}}
	expect.NoError(p.t, p.authorize(req))
	dialer := tls.Dialer{Config: p.gateway.Client().Transport.(*http.Transport).TLSClientConfig}
	conn, err := dialer.DialContext(p.t.Context(), "tcp", p.gateway.Listener.Addr().String())
	expect.NoError(p.t, err)
	p.t.Cleanup(func() { conn.Close() })
	expect.NoError(p.t, conn.SetDeadline(time.Now().Add(time.Minute)))
	return tunnel.Open(p.t.Context(), conn, destination, req.Header)
}

// gets waits for an answer, since the gateway remembers for a moment. It returns the tunnel for "open".
func (p tunneler) gets(destination, want string) net.Conn {
	p.t.Helper()
	got := ""
	for range 300 {
		conn, err := p.open(destination)
		if answer, ok := errors.AsType[*tunnel.Answer](err); ok {
			got = fmt.Sprint(answer.Status, " ", answer.Message)
		} else if got = fmt.Sprint(err); err == nil {
			got = "open"
		}
		if strings.Contains(got, "hunter") {
			p.t.Errorf("the answer shows the proxy's password: %s", got)
		}
		if strings.HasPrefix(got, want) {
			return conn
		}
		if err == nil {
			conn.Close()
		}
		time.Sleep(50 * time.Millisecond)
	}
	p.t.Fatalf("%s: got %q, want %q", destination, got, want)
	return nil
}

func wantEcho(t *testing.T, conn net.Conn) {
	t.Helper()
	_, err := io.WriteString(conn, "ping")
	expect.NoError(t, errors.Join(err, tunnel.CloseWrite(conn)))
	if got, err := io.ReadAll(conn); string(got) != "ping" {
		t.Errorf("the tunnel returned %q, %v", got, err)
	}
}

func wantEnd(t *testing.T, why string, conn net.Conn) {
	t.Helper()
	if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("%s, the tunnel stayed open: %v", why, err)
	}
}

func TestTunnels(t *testing.T) {
	c, port, upstream := startCluster(t, DefaultLimits), startEcho(t), startUpstream(t)
	site := "www.direct.test:" + port
	terms := &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "shop"}, Spec: v1alpha1.ContractSpec{
		Repositories: []v1alpha1.Repository{{URL: shop}},
		Agents:       []v1alpha1.Agent{{Name: "a", Harness: v1alpha1.HarnessCustom, Command: v1alpha1.Command{"true"}}},
		Sandbox:      v1alpha1.Sandbox{Egress: []string{"www.proxied.test", site}},
	}}
	expect.NoError(t, c.admin.Create(t.Context(), terms))
	lane := c.lane(t, "demo", "fix", shop)
	run, _ := c.run(t, lane, v1alpha1.StepAgent)
	start := func(idle time.Duration) *httptest.Server {
		gateway := httptest.NewTLSServer(Gateway{
			Cluster: c.admin, Namespace: "other", Resolver: loopbackNames{}, Log: logr.Discard(),
			Tunnels: TunnelLimits{PerPod: 2, Total: 10, Idle: idle, Refresh: 50 * time.Millisecond, Doubt: time.Hour},
		}.Handler())
		t.Cleanup(gateway.Close)
		return gateway
	}
	pod := tunneler{t, start(time.Hour), run.Authorize}

	pod.gets(site, "403 "+site+" is refused because 127.0.0.1 is a loopback address")
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "other", Name: protocol.NetworkSecret}}
	expect.NoError(t, c.admin.Create(t.Context(), secret))
	set := func(data map[string]string) {
		secret.Data, secret.StringData = nil, data
		expect.NoError(t, c.admin.Update(t.Context(), secret))
	}
	set(map[string]string{"allowedNetworks": "loopback"})
	pod.gets(site, "424 an administrator must correct the Secret other/lanekeeper-network: the key allowedNetworks")

	proxy := func(password string) string { return strings.Replace(upstream.URL, "//", "//me:"+password+"@", 1) }
	set(map[string]string{"proxy": proxy("hunter3"), "ca.crt": authorityOf(upstream)})
	pod.gets("www.proxied.test:443", "403 the upstream proxy wants other credentials")
	set(map[string]string{"proxy": proxy("hunter2"), "ca.crt": authorityOf(upstream)})
	wantEcho(t, pod.gets("www.proxied.test:443", "open"))
	pod.gets(site, "403 "+site+" is refused because") // a proxy is no way around the guard

	set(map[string]string{"allowedNetworks": "127.0.0.1/32"})
	wantEcho(t, pod.gets(site, "open"))
	pod.gets("www.proxied.test:443", "502 the gateway cannot reach www.proxied.test:443: no such host")
	pod.gets("unlisted.direct.test:"+port, "403 unlisted.direct.test:"+port+" is not in sandbox.egress")
	wantEnd(t, "with nothing moving", tunneler{t, start(50 * time.Millisecond), run.Authorize}.gets(site, "open"))

	tunneler{t, pod.gateway, c.token(t, "demo", c.pod(t, "demo", "stranger"), protocol.Audience)}.gets(site, "403 this pod is not")
	tunneler{t, pod.gateway, c.token(t, "demo", nil, protocol.Audience)}.gets(site, "401")

	first, second := pod.gets(site, "open"), pod.gets(site, "open")
	pod.gets(site, "429")
	wantEcho(t, first)
	terms.Spec.Sandbox.Egress = nil
	expect.NoError(t, c.admin.Update(t.Context(), terms))
	wantEnd(t, "after the contract dropped its host", second)

	terms.Spec.Sandbox.Egress = []string{site}
	expect.NoError(t, c.admin.Update(t.Context(), terms))
	last := pod.gets(site, "open")
	c.run(t, lane, v1alpha1.StepVerify)
	wantEnd(t, "after its run", last)
	pod.gets(site, "403 this pod is not")
}
