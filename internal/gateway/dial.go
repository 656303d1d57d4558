package gateway

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	resolveTimeout = 15 * time.Second
	addressTimeout = 5 * time.Second
	dialTimeout    = 30 * time.Second
)

// Resolver finds the addresses of a name, as a *net.Resolver does.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// dial connects to an address that it has checked, so a name cannot change its meaning in between.
func (m *service) dial(ctx context.Context, s settings, d egress.Destination) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	// Behind a proxy, outside names often resolve only there, and DNS may not answer at all.
	proxied, patience := s.proxied(d), resolveTimeout
	if proxied {
		patience = time.Second
	}
	addresses, err := m.resolve(ctx, d.Host, patience)
	if err != nil && !proxied {
		return nil, unreachable(d, err)
	}
	var (
		guard     = egress.Guard{Allowed: s.allowed, Cluster: m.APIServer}
		permitted []netip.Addr
		refused   error
	)
	for _, address := range addresses {
		if err := guard.Check(address); err != nil {
			refused = forbid("%s is refused because %v: sandbox.egress and the rest of a contract cannot open it, "+
				"but an administrator can add it to allowedNetworks in the Secret %s/%s", d, err, m.Namespace, protocol.NetworkSecret)
		} else {
			permitted = append(permitted, address)
		}
	}
	// A proxy might pick any of the addresses.
	if refused != nil && (len(permitted) == 0 || proxied) {
		return nil, refused
	}
	if proxied {
		return dialProxy(ctx, s, d)
	}
	err = errors.New("it has no address")
	for _, address := range permitted {
		var conn net.Conn
		if conn, err = (&net.Dialer{Timeout: addressTimeout}).DialContext(ctx, "tcp", netip.AddrPortFrom(address.Unmap(), d.Port).String()); err == nil {
			return conn, nil
		}
	}
	return nil, unreachable(d, err)
}

func (m *service) resolve(ctx context.Context, host string, patience time.Duration) ([]netip.Addr, error) {
	if address, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{address}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return m.Resolver.LookupNetIP(ctx, "ip", host)
}

// dialProxy gives the upstream proxy the name, which its own rules go by.
func dialProxy(ctx context.Context, s settings, d egress.Destination) (net.Conn, error) {
	proxy, err := egress.OfURL(s.proxy.String())
	if err != nil {
		return nil, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", proxy.String())
	if err != nil {
		return nil, unreachable(d, fmt.Errorf("the upstream proxy: %w", err))
	}
	if s.proxy.Scheme == "https" {
		roots, err := x509.SystemCertPool()
		if err != nil {
			roots = x509.NewCertPool()
		}
		roots.AppendCertsFromPEM([]byte(s.ca))
		conn = tls.Client(conn, &tls.Config{RootCAs: roots, ServerName: proxy.Host})
	}
	header := http.Header{}
	if user := s.proxy.User; user != nil {
		password, _ := user.Password()
		header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	conn, err = tunnel.Open(ctx, conn, d.String(), header)
	// Only the status is passed on: a proxy's error page may quote the request, credentials included.
	answer, answered := errors.AsType[*tunnel.Answer](err)
	switch {
	case err == nil:
		return conn, nil
	case !answered:
		return nil, unreachable(d, fmt.Errorf("the upstream proxy: %w", err))
	case answer.Status == http.StatusProxyAuthRequired:
		return nil, forbid("the upstream proxy wants other credentials for %s: an administrator must correct proxy in the Secret %s", d, protocol.NetworkSecret)
	case answer.Status == http.StatusForbidden:
		return nil, forbid("the upstream proxy refuses %s: allow it there, or list it in noProxy in the Secret %s", d, protocol.NetworkSecret)
	}
	return nil, unreachable(d, fmt.Errorf("the upstream proxy answered with status %d", answer.Status))
}

func unreachable(d egress.Destination, err error) error {
	return &refusal{http.StatusBadGateway, fmt.Sprintf("the gateway cannot reach %s: %v", d, err)}
}
