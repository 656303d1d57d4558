package proxy

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
)

// intercept answers a tunnel to a registry's host itself, to see the requests in it.
func (p *proxy) intercept(w http.ResponseWriter, r *http.Request, at *registry) {
	conn, err := tunnel.Accept(w)
	if err != nil {
		return
	}
	defer conn.Close()
	if at.certificate != nil {
		conn = tls.Server(conn, &tls.Config{Certificates: []tls.Certificate{*at.certificate}})
	}
	ctx, done := context.WithCancel(r.Context())
	defer done()
	serve(ctx, &single{conn: closing{conn, done}, closed: ctx.Done()}, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if named, err := egress.OfURL(at.base.Scheme + "://" + r.Host); err != nil || named != at.destination || r.URL.Opaque != "" {
			http.Error(w, "Lanekeeper: this connection leads to "+at.base.Host+", and the request names another host", http.StatusMisdirectedRequest)
			return
		}
		r.URL.Scheme, r.URL.Host = at.base.Scheme, at.base.Host
		p.forward(w, r)
	}))
}

// single is a listener with one connection.
type single struct {
	conn     net.Conn
	accepted bool
	closed   <-chan struct{}
}

func (s *single) Accept() (net.Conn, error) {
	if !s.accepted {
		s.accepted = true
		return s.conn, nil
	}
	<-s.closed
	return nil, net.ErrClosed
}

func (s *single) Close() error   { return nil }
func (s *single) Addr() net.Addr { return s.conn.LocalAddr() }

// closing tells when the server is done with a connection.
type closing struct {
	net.Conn
	done func()
}

func (c closing) Close() error {
	defer c.done()
	return c.Conn.Close()
}
