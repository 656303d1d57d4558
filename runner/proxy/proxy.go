package proxy

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"time"

	"golang.org/x/net/netutil"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxClients bounds the memory that a sandbox can make its warden use. More wait their turn.
const maxClients = 256

// quiet drops what net/http would log: the sandbox could cause any amount of it.
var quiet = log.New(io.Discard, "", 0)

// proxy is an HTTP proxy whose purpose is fixed. Nothing that a client sends
// reaches the gateway, but for the destination.
type proxy struct {
	network    *Network
	purpose    protocol.Purpose
	registries registries
	plain      http.RoundTripper
	private    http.RoundTripper
}

// listen serves a proxy on loopback until the context ends, and returns its address.
func (n *Network) listen(ctx context.Context, purpose protocol.Purpose, private registries) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	p := &proxy{n, purpose, private, n.Transport(purpose), n.Transport(protocol.PurposeRegistry)}
	go serve(ctx, netutil.LimitListener(listener, maxClients), p)
	return listener.Addr().String(), nil
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) {
	server := &http.Server{
		Handler: handler, BaseContext: func(net.Listener) context.Context { return ctx }, ErrorLog: quiet,
		ReadHeaderTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 32 << 10,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	_ = server.Serve(listener) // it ends only when the listener is closed
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodConnect:
		p.connect(w, r)
	case r.URL.Scheme == "http" || r.URL.Scheme == "https":
		p.forward(w, r)
	default:
		http.Error(w, "this is an HTTP proxy: send CONNECT, or a request for a full URL", http.StatusBadRequest)
	}
}

func (p *proxy) connect(w http.ResponseWriter, r *http.Request) {
	if destination, err := egress.ParseDestination(r.Host); err == nil {
		if registry := p.registries.at(destination); registry != nil {
			p.intercept(w, r, registry)
			return
		}
	}
	far, err := p.network.dial(r.Context(), p.purpose, r.Host)
	if err != nil {
		fail(w, r, err)
		return
	}
	defer far.Close()
	if near, err := tunnel.Accept(w); err == nil {
		tunnel.Join(r.Context(), near, far, tunnel.IdleLimit)
	}
}

// forward sends a request for a full URL. What a registry's token does not
// cover is ordinary egress, also on the registry's host.
func (p *proxy) forward(w http.ResponseWriter, r *http.Request) {
	if registry := p.registries.covering(r.Method, r.URL); registry != nil {
		registry.download(w, r, p.private)
		return
	}
	(&httputil.ReverseProxy{
		Rewrite:   func(pr *httputil.ProxyRequest) { pr.Out.URL.RawQuery = pr.In.URL.RawQuery },
		Transport: p.plain, ErrorHandler: fail, ErrorLog: quiet,
	}).ServeHTTP(w, r)
}

func fail(w http.ResponseWriter, _ *http.Request, err error) {
	status := http.StatusBadGateway
	if _, refused := errors.AsType[*protocol.Problem](err); refused {
		status = http.StatusForbidden
	}
	http.Error(w, "Lanekeeper: "+text.Line(err.Error(), 800), status)
}
