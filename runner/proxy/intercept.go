package proxy

import (
	"crypto/tls"
	"net"
	"net/http"

	"golang.org/x/net/netutil"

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
	// The limit holds back the second Accept, which ends the server, until the connection is closed.
	serve(r.Context(), netutil.LimitListener(&single{conn: conn}, 1), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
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
}

func (s *single) Accept() (net.Conn, error) {
	if !s.accepted {
		s.accepted = true
		return s.conn, nil
	}
	return nil, net.ErrClosed
}

func (s *single) Close() error   { return nil }
func (s *single) Addr() net.Addr { return s.conn.LocalAddr() }
