package dashboard

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAddressWithoutItsLastSlashKeepsTheSecret(t *testing.T) {
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), "GET", "http://localhost/SECRET", nil)
	guard{secret: "SECRET"}.before(http.NewServeMux()).ServeHTTP(w, r)
	if to := w.Header().Get("Location"); to != "/SECRET/" {
		t.Errorf("got %d, to %q", w.Code, to)
	}
}

func TestGuard(t *testing.T) {
	const own, otherPort = "http://127.0.0.1:7000", "http://127.0.0.1:7001"
	personal, wall := guard{secret: "SECRET"}, guard{hosts: []string{"wall.example.com"}}
	for name, c := range map[string]struct {
		guard                                  guard
		method, host, path, origin, site, dest string
		refusal                                string
	}{
		"a typed address":         {guard: personal, site: "none", dest: "document"},
		"a client with no hints":  {guard: personal},
		"localhost, forwarded":    {guard: personal, host: "localhost:9000"},
		"IPv6, forwarded":         {guard: personal, host: "[::1]:9000"},
		"a rebound name":          {guard: personal, host: "other.example.com:7000", site: "same-origin", refusal: "host name"},
		"a name that only starts": {guard: personal, host: "127.0.0.1.example.com:7000", refusal: "host name"},

		"no secret":       {guard: personal, path: "/", refusal: "whole address"},
		"a part of it":    {guard: personal, path: "/SECRE/", refusal: "whole address"},
		"more than it":    {guard: personal, path: "/SECRETS/", refusal: "whole address"},
		"a file, without": {guard: personal, path: "/static/live.js", refusal: "whole address"},

		"our own fetch":           {guard: personal, site: "same-origin", origin: own},
		"another site's link":     {guard: personal, site: "cross-site", dest: "document", refusal: "other sites"},
		"another port's image":    {guard: personal, site: "same-site", dest: "image", refusal: "other sites"},
		"an old browser's fetch":  {guard: personal, origin: otherPort, refusal: "own pages"},
		"our own form":            {guard: personal, method: "POST", origin: own, site: "same-origin"},
		"another port's form":     {guard: personal, method: "POST", origin: otherPort, site: "same-site", refusal: "other sites"},
		"an old browser's form":   {guard: personal, method: "POST", origin: otherPort, refusal: "own pages"},
		"a sandboxed form":        {guard: personal, method: "POST", origin: "null", refusal: "own pages"},
		"a form from nowhere":     {guard: personal, method: "POST", refusal: "own pages"},
		"a form with no secret":   {guard: personal, method: "POST", path: "/dispatch", origin: own, refusal: "whole address"},
		"the wall by its name":    {guard: wall, host: "Wall.example.com", origin: "https://Wall.example.com"},
		"the wall by another":     {guard: wall, host: "other.example.com", refusal: "host name"},
		"a link to the wall":      {guard: wall, site: "cross-site", dest: "document"},
		"the wall in a frame":     {guard: wall, site: "cross-site", dest: "iframe", refusal: "other sites"},
		"the wall, from a script": {guard: wall, site: "cross-site", dest: "empty", refusal: "other sites"},
	} {
		t.Run(name, func(t *testing.T) {
			r := httptest.NewRequestWithContext(t.Context(), cmp.Or(c.method, "GET"), cmp.Or(c.path, c.guard.prefix()+"/"), nil)
			r.Host = cmp.Or(c.host, "127.0.0.1:7000")
			r.Header = http.Header{"Origin": {c.origin}, "Sec-Fetch-Site": {c.site}, "Sec-Fetch-Dest": {c.dest}}
			w, reached := httptest.NewRecorder(), ""
			c.guard.before(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { reached = r.URL.Path })).ServeHTTP(w, r)

			body := w.Body.String()
			if c.refusal == "" && reached != "/" {
				t.Errorf("want the board, got %q: %s", reached, body)
			}
			if c.refusal != "" && (reached != "" || w.Code != http.StatusForbidden || !strings.Contains(body, c.refusal) || strings.Contains(body, "SECRET")) {
				t.Errorf("want a refusal with %q, got %d: %s", c.refusal, w.Code, body)
			}
			policy := w.Header().Get("Content-Security-Policy")
			if !strings.Contains(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
				t.Errorf("a weak policy: %q", policy)
			}
		})
	}
}
