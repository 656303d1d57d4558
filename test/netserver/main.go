// Command netserver is a test fixture that plays a company's network: a web
// site, a private npm registry, a proxy, and hosts that only the proxy can find.
package main

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"time"
)

const (
	secrets     = "/etc/netserver/"
	gitServer   = "10.90.0.10"
	modelServer = "10.90.0.11"
)

func main() {
	site, failed := newSite(), make(chan error)
	server := func(address string, handler http.Handler) *http.Server {
		return &http.Server{Addr: address, Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	}
	go func() { failed <- server(":3128", proxy{password: secret("proxy.password")}).ListenAndServe() }()
	go func() { failed <- server(":8080", site).ListenAndServe() }()
	go func() { failed <- server(":8443", site).ListenAndServeTLS(secrets+"tls.crt", secrets+"tls.key") }()
	log.Fatal(<-failed)
}

func secret(name string) string {
	value, err := os.ReadFile(secrets + name)
	if err != nil || len(value) == 0 {
		log.Fatalf("the secret %s is empty: %v", name, err)
	}
	return string(value)
}

// newSite puts the company's certificate in front of the other test servers.
func newSite() http.Handler {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(secret("git-ca.crt")))
	git := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: gitServer})
	git.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}

	mux := http.NewServeMux()
	mux.Handle("git.proxied.test/", git)
	mux.Handle("model.proxied.test/", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: modelServer}))
	mux.Handle("registry.direct.test/npm/", newRegistry(secret("registry.token")))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprintf(w, "hello from %s\n", r.Host)
	})
	return mux
}
