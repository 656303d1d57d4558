package proxy

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var hello = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") })

func TestSandboxReachesOnlyEgressHosts(t *testing.T) {
	p := newPod(t, hello, "egress example.com:443", "egress example.com:80", "model model.example.com:443")
	client := p.sandbox()
	for _, tc := range [][2]string{
		{"GET https://example.com", "200 hello"},
		{"POST http://example.com", "200 hello"},
		{"GET http://Other.example.com", "403 Lanekeeper: no egress to other.example.com:80"},
		{"GET https://model.example.com", "Forbidden"},
	} {
		if got, _ := p.fetch(client, tc[0]); got != tc[1] {
			t.Errorf("%s: got %q, want %q", tc[0], got, tc[1])
		}
	}
	if diff := cmp.Diff([]string{"other.example.com:80", "model.example.com:443"}, p.refusals); diff != "" {
		t.Errorf("refusals (-want +got):\n%s", diff)
	}
}

func TestModelTransport(t *testing.T) {
	p := newPod(t, hello, "egress example.com:443", "model model.example.com:443")
	p.outages.Store(2)
	if got, _ := p.fetch(p.Transport(protocol.PurposeModel), "POST https://model.example.com"); got != "200 hello" {
		t.Errorf("after the gateway came back, got %q", got)
	}
	_, err := p.Transport(protocol.PurposeModel).DialContext(t.Context(), "tcp", "example.com:443")
	problem, _ := errors.AsType[*protocol.Problem](err)
	if diff := cmp.Diff(&protocol.Problem{Obstacle: "ModelUnreachable", Message: "no model to example.com:443"}, problem); diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	p.settings.CA = ""
	if got, _ := p.fetch(p.Transport(protocol.PurposeModel), "POST https://model.example.com"); !strings.Contains(got, "unknown authority") {
		t.Errorf("without the company's CA, got %q", got)
	}
}

func TestForgeTransportBehindAProxy(t *testing.T) {
	p := newPod(t, hello, "forge example.com:443")
	ca := p.settings.CA
	p.settings.TunnelForge = true
	for _, tc := range []struct{ company, own, url, want string }{
		{ca, "", "https://example.com", "200 hello"},
		{"", ca, "https://example.com", "200 hello"},
		{"", "", "https://example.com", "unknown authority"},
		{ca, "", "https://other.example.com", "no forge to other.example.com:443"},
	} {
		p.settings.CA = tc.company
		if got, _ := p.fetch(p.ForgeTransport(tc.own), "POST "+tc.url); !strings.Contains(got, tc.want) {
			t.Errorf("got %q, want %q", got, tc.want)
		}
	}
}

func TestRegistryTokenGoesOnlyWithDownloads(t *testing.T) {
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		auth := r.Header.Get("Authorization")
		if auth != "" && r.Header.Get("X-Http-Method-Override") != "" {
			t.Errorf("%s: a header of the sandbox's went with the token", r.URL)
		}
		w.Header().Set("X-Echo", auth)
		if auth != "" {
			w.Header().Set("Set-Cookie", "session=S3cret2")
		}
		if r.URL.Path == "/npm/moved" {
			w.Header().Set("Location", "/admin")
			w.WriteHeader(http.StatusFound)
		}
		fmt.Fprint(w, map[string]string{"": "nobody", "Bearer S3cret1": "bearer", "Basic bWU6UzNjcmV0Mw==": "me"}[auth], " ", r.RequestURI)
	})
	p := newPod(t, site, "registry example.com:443", "egress example.com:443", "egress example.com:80",
		"registry closed.example.com:443", "registry plain.example.com:80")
	for _, address := range []string{"https://example.com/npm", "https://closed.example.com/", "http://plain.example.com"} {
		p.addRegistry(address, "", "\uFEFFS3cret1\r\n")
	}
	p.addRegistry("https://example.com/npm/mine/", "me", "S3cret3")
	client := p.sandbox()
	for line, want := range map[string]string{
		"GET https://example.com/npm/@a%2fb?c":  "200 bearer /npm/@a%2fb?c",
		"GET https://EXAMPLE.com:443/npm":       "200 bearer /npm",
		"GET https://example.com/npm/mine/a":    "200 me /npm/mine/a",
		"GET https://example.com/npm/moved":     "302 bearer /npm/moved",
		"GET http://plain.example.com/a":        "200 bearer /a",
		"GET https://closed.example.com/a":      "200 bearer /a",
		"HEAD https://closed.example.com/a":     "200",
		"PUT https://closed.example.com/a":      "403 Lanekeeper: no egress to closed.example.com:443",
		"PUT https://example.com/npm/a":         "200 nobody /npm/a",
		"GET http://example.com/npm/a":          "200 nobody /npm/a",
		"GET https://example.com/npm-admin":     "200 nobody /npm-admin",
		"GET https://example.com/npm%2fa":       "200 nobody /npm%2fa",
		"GET https://example.com/npm/../a":      "200 nobody /npm/../a",
		"GET https://example.com/npm/%2e%2e%2f": "200 nobody /npm/%2e%2e%2f",

		"GET https://example.com/npm/a other.example.com": "421 Lanekeeper: this connection leads to example.com, and the request names another host",
	} {
		got, header := p.fetch(client, line)
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
		if shown := fmt.Sprint(header); strings.Contains(shown, "S3cret") || strings.Contains(shown, "bWU6") {
			t.Errorf("%s: the answer's header shows a credential: %s", line, shown)
		}
	}
}

func TestRegistryNeedsItsToken(t *testing.T) {
	for _, token := range []string{"", " \n", "a\nb"} {
		p := newPod(t, hello)
		p.addRegistry("https://example.com", "", token)
		if token == "" {
			expect.NoError(t, os.Remove(p.secretPath(p.registries[0].Token)))
		}
		_, err := p.Serve(t.Context())
		if problem, ok := errors.AsType[*protocol.Problem](err); !ok || problem.Obstacle == "" || !strings.Contains(problem.Message, "Secret secret ") {
			t.Errorf("%q: got %v, want an obstacle that names the Secret", token, err)
		}
	}
}

func TestDefaultsLeaveTrustAndGitAlone(t *testing.T) {
	p := newPod(t, hello)
	p.settings = protocol.Network{}
	env, err := p.Serve(t.Context())
	expect.NoError(t, err)
	proxy, err := p.GitProxy(t.Context(), "git@example.com:shop")
	expect.NoError(t, err)
	if strings.Contains(fmt.Sprint(env), "CERT") || proxy != "" || p.GitCA("") != "" {
		t.Errorf("got the environment %v, the git proxy %q and the git CA %q", env, proxy, p.GitCA(""))
	}
}
