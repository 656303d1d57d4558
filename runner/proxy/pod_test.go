package proxy

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// pod is a Network behind a small gateway, which leads every permitted destination to the test's site.
type pod struct {
	*Network
	t *testing.T
	// outages is how many requests the gateway is yet to drop.
	outages atomic.Int32
	// last is the gateway's end of the newest connection, beneath TLS.
	last atomic.Pointer[net.Conn]

	mu       sync.Mutex
	refusals []string
}

// newPod permits "PURPOSE HOST:PORT". The site's certificate is for example.com and the names below it.
func newPod(t *testing.T, site http.Handler, permitted ...string) *pod {
	p, dir := &pod{t: t}, t.TempDir()
	secure, plain := httptest.NewTLSServer(site), httptest.NewServer(site)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.outages.Add(-1) >= 0 {
			panic(http.ErrAbortHandler)
		}
		if !strings.Contains(strings.Join(permitted, ",")+",", r.Header.Get(protocol.HeaderPurpose)+" "+r.Host+",") {
			w.Header().Set(protocol.HeaderRefused, "destination")
			http.Error(w, "no "+r.Header.Get(protocol.HeaderPurpose)+" to "+r.Host, http.StatusForbidden)
			return
		}
		target := secure
		if strings.HasSuffix(r.Host, ":80") {
			target = plain
		}
		far, err := new(net.Dialer).DialContext(r.Context(), "tcp", target.Listener.Addr().String())
		if err != nil {
			t.Error(err)
		} else if near, err := tunnel.Accept(w); err == nil {
			tunnel.Join(t.Context(), near, far, time.Minute)
		}
	}))
	server.Config.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		p.last.Store(new(conn.(*tls.Conn).NetConn()))
		return ctx
	}
	server.StartTLS()
	for _, s := range []*httptest.Server{secure, plain, server} {
		t.Cleanup(s.Close)
	}
	ca := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}))
	p.Network = &Network{
		gateway: gateway{
			address: server.Listener.Addr().String(), tls: protocol.Gateway{CA: ca, ServerName: "example.com"}.TLS(),
			tokenFile: filepath.Join(dir, "token"), patience: time.Minute, breaks: new(atomic.Int64),
		},
		settings: protocol.Network{CA: ca}, sharedDir: t.TempDir(),
		secretPath: func(key protocol.SecretKey) string { return filepath.Join(dir, key.Secret) },
		refused: func(destination, _ string) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.refusals = append(p.refusals, destination)
		},
	}
	expect.NoError(t, os.WriteFile(p.gateway.tokenFile, []byte("pod"), 0o600))
	return p
}

func (p *pod) addRegistry(address, username, token string) {
	key := protocol.SecretKey{Secret: "secret" + username, Key: "token"}
	expect.NoError(p.t, os.WriteFile(p.secretPath(key), []byte(token), 0o600))
	p.registries = append(p.registries, protocol.RegistryAccess{URL: address, Username: username, Token: key})
}

// sandbox is a client that knows only its environment. It asks for the purpose model, in vain.
func (p *pod) sandbox() *http.Transport {
	list, err := p.Serve(p.t.Context())
	expect.NoError(p.t, err)
	env := map[string]string{}
	for _, variable := range list {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	proxy, err := url.Parse(env["https_proxy"])
	expect.NoError(p.t, err)
	bundle, err := os.ReadFile(env["SSL_CERT_FILE"])
	expect.NoError(p.t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(bundle)
	return &http.Transport{
		Proxy: http.ProxyURL(proxy), TLSClientConfig: &tls.Config{RootCAs: roots},
		ProxyConnectHeader: http.Header{protocol.HeaderPurpose: {"model"}},
	}
}

// fetch sends "METHOD URL [HOST]", and tells the status and the body, or the error.
func (p *pod) fetch(transport http.RoundTripper, line string) (string, http.Header) {
	words := strings.Fields(line)
	req, err := http.NewRequestWithContext(p.t.Context(), words[0], words[1], nil)
	expect.NoError(p.t, err)
	req.Header.Set("X-Http-Method-Override", "DELETE")
	if len(words) > 2 {
		req.Host = words[2]
	}
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return err.Error(), nil
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	expect.NoError(p.t, err)
	return strings.TrimSpace(resp.Status[:4] + string(body)), resp.Header
}
