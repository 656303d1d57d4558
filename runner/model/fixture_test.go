package model

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

const (
	testKey = "sk-test/0123456789abcdef"
	plain   = `{"model":"m"}`
	flowing = `{"model":"m","stream":true}`
)

var apis = []string{protocol.APIMessages, protocol.APIResponses, protocol.APIChat}

func testModel(api, url string) protocol.ResolvedModel {
	if api != protocol.APIMessages {
		url += "/v1"
	}
	return protocol.ResolvedModel{Name: "m", API: api, BaseURL: url, Key: protocol.SecretKey{Secret: "vendor", Key: "api-key"}}
}

// watcher is the warden's side of a proxy.
type watcher struct {
	mu    sync.Mutex
	usage protocol.ModelUsage
	stops []error
}

func (w *watcher) proxy(t *testing.T, o Options) http.Handler {
	o.Spent = func(u protocol.ModelUsage) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if u.InputTokens < w.usage.InputTokens || u.OutputTokens < w.usage.OutputTokens || u.Requests < w.usage.Requests {
			t.Errorf("the totals went down, from %+v to %+v", w.usage, u)
		}
		w.usage = u
	}
	o.Stop = func(cause error) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.stops = append(w.stops, cause)
	}
	return NewProxy(o)
}

func (w *watcher) seen() (protocol.ModelUsage, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.usage, errors.Join(w.stops...)
}

func (w *watcher) wantUsage(t *testing.T, want protocol.ModelUsage) {
	t.Helper()
	got, _ := w.seen()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("usage (-want +got):\n%s", diff)
	}
}

// rig is a proxy between real connections.
type rig struct {
	watcher
	*testing.T
	door    *httptest.Server
	scripts modelserver.Client
	api     string
}

func scripted(t *testing.T, api string, steps ...modelserver.Step) (Options, modelserver.Client) {
	server := httptest.NewServer(modelserver.New())
	t.Cleanup(server.Close)
	scripts := modelserver.Client{URL: server.URL, HTTP: server.Client()}
	if err := scripts.Put(t.Context(), "s", modelserver.Script{Key: testKey, Model: "m", Toolless: true, Steps: steps}); err != nil {
		t.Fatal(err)
	}
	return Options{Model: testModel(api, server.URL+"/s"), Key: testKey, Transport: server.Client().Transport}, scripts
}

func newRig(t *testing.T, api string, change func(*Options), steps ...modelserver.Step) *rig {
	o, scripts := scripted(t, api, steps...)
	if change != nil {
		change(&o)
	}
	r := &rig{T: t, scripts: scripts, api: api}
	r.door = httptest.NewServer(r.proxy(t, o))
	t.Cleanup(r.door.Close)
	return r
}

// servedBy puts a handler in the place of the scripted model.
func servedBy(t *testing.T, handler http.HandlerFunc) func(*Options) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return func(o *Options) { o.Model.BaseURL = server.URL }
}

type reply struct {
	status int
	header http.Header
	body   string
	broken bool
}

func (r *rig) post(body string) reply { return r.send(http.MethodPost, probes[r.api].path, body, nil) }

func (r *rig) send(method, path, body string, header http.Header) reply {
	request, _ := http.NewRequestWithContext(r.Context(), method, r.door.URL+path, strings.NewReader(body))
	if header != nil {
		request.Header = header
	}
	response, err := r.door.Client().Transport.RoundTrip(request)
	if err != nil {
		return reply{broken: true}
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(answer), err != nil}
}

func (r *rig) received() []modelserver.Request {
	requests, err := r.scripts.Requests(r.Context(), "s")
	if err != nil {
		r.Fatal(err)
	}
	return requests
}

func wantProblem(t *testing.T, err error, obstacle string, words ...string) {
	t.Helper()
	problem, ok := errors.AsType[*protocol.Problem](err)
	if !ok || problem.Obstacle != obstacle {
		t.Fatalf("got %#v, want a problem with the obstacle %q", err, obstacle)
	}
	for _, word := range words {
		if !strings.Contains(problem.Message, word) {
			t.Errorf("%q lacks %q", problem.Message, word)
		}
	}
	if strings.Contains(problem.Message, testKey) {
		t.Errorf("%q has the key", problem.Message)
	}
}
