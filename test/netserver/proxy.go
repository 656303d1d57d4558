package main

import (
	"encoding/base64"
	"net"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
)

// routes are names that nothing else resolves, so reaching one proves that the proxy was used.
var routes = map[string]string{
	"www.proxied.test:443":   "127.0.0.1:8443",
	"model.proxied.test:443": "127.0.0.1:8443",
	"git.proxied.test:443":   "127.0.0.1:8443",
	"git.proxied.test:22":    gitServer + ":22",
}

type proxy struct{ password string }

func (p proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("gateway:"+p.password)) {
		http.Error(w, "wrong password", http.StatusProxyAuthRequired)
		return
	}
	if r.Method != http.MethodConnect || routes[r.Host] == "" {
		http.Error(w, "no route", http.StatusForbidden)
		return
	}
	far, err := new(net.Dialer).DialContext(r.Context(), "tcp", routes[r.Host])
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer far.Close()
	if near, err := tunnel.Accept(w); err == nil {
		tunnel.Join(r.Context(), near, far, tunnel.IdleLimit)
	}
}
