package dashboard

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// guard keeps other sites in the user's browser, and other users of their machine, out.
type guard struct {
	// secret starts every path. A cookie would not do: browsers send it to every
	// port of the host, and so to any local user's server. A wall display has none.
	secret string
	// hosts are accepted besides the names of loopback.
	hosts []string
}

var loopbackHosts = []string{"127.0.0.1", "::1", "localhost"}

var protectiveHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"X-Frame-Options":              "DENY",
	"X-Content-Type-Options":       "nosniff",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	// This keeps the secret from linked sites. With no-referrer, our own forms would send "Origin: null".
	"Referrer-Policy": "same-origin",
	"Cache-Control":   "no-store",
}

func (g guard) prefix() string {
	if g.secret == "" {
		return ""
	}
	return "/" + g.secret
}

func (g guard) before(next http.Handler) http.Handler {
	next = http.StripPrefix(g.prefix(), next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range protectiveHeaders {
			w.Header().Set(name, value)
		}
		// A page of ours would link to its stylesheet, and so give the secret away.
		if reason := g.refusal(r); reason != "" {
			http.Error(w, reason, http.StatusForbidden)
			return
		}
		if r.URL.Path == g.prefix() { // the mux would add the slash, but drop the secret
			http.Redirect(w, r, g.prefix()+"/", http.StatusSeeOther)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// refusal says why a request is not answered, or is empty.
func (g guard) refusal(r *http.Request) string {
	host := (&url.URL{Host: r.Host}).Hostname()
	isHost := func(name string) bool { return strings.EqualFold(name, host) }
	first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	// A link to a wall display is harmless, and a login in front of it ends in one.
	linkToWall := g.secret == "" && reads && r.Header.Get("Sec-Fetch-Dest") == "document"
	switch {
	case !slices.ContainsFunc(loopbackHosts, isHost) && !slices.ContainsFunc(g.hosts, isHost):
		// Any site can point a name of its own at this address.
		return "The dashboard does not answer to this host name. A wall display is given its names with --host."
	case g.secret != "" && subtle.ConstantTimeCompare([]byte(first), []byte(g.secret)) != 1:
		return "Open the whole address that `kubectl lane ui` printed. It changes with every start."
	case site != "" && site != "same-origin" && site != "none" && !linkToWall:
		// Another port of this host is "same-site".
		return "The dashboard does not answer other sites. Paste its address into the address bar."
	case (origin != "" || !reads) && origin != "http://"+r.Host && origin != "https://"+r.Host:
		return "The dashboard takes requests only from its own pages."
	}
	return ""
}
