package model

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

func TestHeaders(t *testing.T) {
	for api, want := range map[string]http.Header{
		protocol.APIMessages: {"X-Api-Key": {testKey}, "Anthropic-Version": {"2023-06-01"}},
		protocol.APIChat:     {"Authorization": {"Bearer " + testKey}},
	} {
		r := newRig(t, api, func(o *Options) { o.Key = text.BOM + testKey + "\r\n" }, modelserver.Step{Text: "Hi."})
		r.send(http.MethodPost, probes[api].path+"?model=other&beta=true", plain, http.Header{
			"Authorization": {"Bearer own"}, "X-Api-Key": {"own"}, "Cookie": {"a=b"}, "Openai-Organization": {"other"},
			"Content-Type": {"application/json; charset=utf-7"}, "User-Agent": {"cli"}, "Anthropic-Beta": {"b"},
		})
		for name, value := range map[string]string{
			"User-Agent": "cli", "Anthropic-Beta": "b", "Content-Type": "application/json", "Content-Length": "13", "Accept-Encoding": "gzip",
		} {
			want.Set(name, value)
		}
		got := r.received()[0]
		if diff := cmp.Diff(want, got.Header); diff != "" {
			t.Errorf("%s (-want +got):\n%s", api, diff)
		}
		if _, query, _ := strings.Cut(got.Path, "?"); query != "beta=true" || got.Body != plain {
			t.Errorf("%s: the provider got %s with %s", api, got.Path, got.Body)
		}
	}
}

func TestRefusalsNeverReachTheProvider(t *testing.T) {
	r := newRig(t, protocol.APIMessages, nil)
	for _, c := range []struct {
		method, path, body string
		header             http.Header
		want               int
	}{
		{"GET", "/v1/messages", plain, nil, 404},
		{"POST", "/v1/messages/batches", plain, nil, 404},
		{"POST", "/v1/messages/../files", plain, nil, 404},
		{"POST", "/chat/completions", plain, nil, 404},
		{"POST", "/v1/messages", `{"model":"other"}`, nil, 400},
		{"POST", "/v1/messages/count_tokens", `{"model":"other"}`, nil, 400},
		{"POST", "/v1/messages", plain, http.Header{"Content-Encoding": {"identity", "gzip"}}, 415},
		{"POST", "/v1/messages", plain + strings.Repeat(" ", maxBodySize), nil, 413},
	} {
		got := r.send(c.method, c.path, c.body, c.header)
		if got.status != c.want || !strings.HasPrefix(got.body, `{"type":"error","error":{"type":"`) {
			t.Errorf("%s %s: got %d %s, want %d", c.method, c.path, got.status, got.body, c.want)
		}
	}
	if _, stop := r.seen(); stop != nil || len(r.received()) > 0 {
		t.Errorf("the agent was stopped with %v, and the provider got %v", stop, r.received())
	}
	r.wantUsage(t, protocol.ModelUsage{})
}

func TestStreamsPassAtOnceAndUnchanged(t *testing.T) {
	events := []string{": hello\r\n\r\n", "event: a\ndata: {\"b\" : \"\xff\"}\n\n", "data: [DONE]"}
	next := make(chan struct{})
	r := newRig(t, protocol.APIChat, servedBy(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream; charset=utf-8")
		for i, event := range events {
			if i > 0 {
				<-next
			}
			fmt.Fprint(w, event)
			w.(http.Flusher).Flush()
		}
	}))
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, r.door.URL+"/chat/completions", strings.NewReader(flowing))
	response, err := r.door.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	for i, want := range events {
		if i > 0 {
			next <- struct{}{}
		}
		got := make([]byte, len(want))
		if _, err := io.ReadFull(response.Body, got); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestTheKeyIsNotEchoed(t *testing.T) {
	for _, c := range []struct {
		status int
		kind   string
	}{{200, "text/event-stream"}, {200, "application/json"}, {400, "application/json"}, {401, "application/json"}} {
		r := newRig(t, protocol.APIChat, servedBy(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", c.kind)
			w.Header().Set("X-Request-Id", testKey)
			w.Header().Set("X-Debug", testKey)
			w.WriteHeader(c.status)
			for _, b := range []byte("data: " + testKey + " " + strings.ReplaceAll(testKey, "/", `\/`) + "\n\n") {
				_, _ = w.Write([]byte{b})
				w.(http.Flusher).Flush()
			}
		}))
		if got := r.post(plain); got.body == "" || strings.Contains(fmt.Sprint(got), "0123456789") {
			t.Errorf("%v: the agent got %v", c, got)
		}
	}
}

func TestObstacles(t *testing.T) {
	answering := func(status int, body string) func(*Options) {
		return servedBy(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/moved")
			http.Error(w, body, status)
		})
	}
	for name, c := range map[string]struct {
		change func(*Options)
		words  []string
	}{
		"wrong key":     {func(o *Options) { o.Key += "0" }, []string{`Secret "vendor"`, `"api-key"`, "HTTP 401: Incorrect API key"}},
		"empty key":     {func(o *Options) { o.Key = "\n" }, []string{`Secret "vendor" is empty`}},
		"no Secret":     {func(o *Options) { o.Key, o.Model.Key = "", protocol.SecretKey{} }, []string{"model.credentials"}},
		"two lines":     {func(o *Options) { o.Key = "# ours\n" + testKey }, []string{"line break"}},
		"wrong URL":     {func(o *Options) { o.Model.BaseURL += "/v1" }, []string{"HTTP 404", "model.baseURL"}},
		"unknown model": {answering(400, `{"error":{"code":"model_not_found"}}`), []string{"no model m", "model.name"}},
		"forbidden":     {answering(403, "not\x1b in your region"), []string{`Secret "vendor"`, "not\uFFFD in your region"}},
		"no credit":     {answering(429, `{"error":{"code":"insufficient_quota"}}`), []string{"no credit"}},
		"redirect":      {answering(307, ""), []string{`redirects to "/moved"`}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, protocol.APIResponses, c.change)
			for range 2 {
				if got := r.post(plain); got.status != http.StatusForbidden {
					t.Errorf("the agent got %v", got)
				}
			}
			r.door.Close()
			if len(r.stops) != 1 || len(r.received()) > 1 {
				t.Fatalf("stops: %v; requests: %v", r.stops, r.received())
			}
			wantProblem(t, r.stops[0], obstacleAccess, c.words...)
			r.wantUsage(t, protocol.ModelUsage{})

			o, _ := scripted(t, protocol.APIResponses)
			c.change(&o)
			wantProblem(t, Probe(t.Context(), o), obstacleAccess, c.words...)
		})
	}
}

func TestErrorsThatTheAgentCanMend(t *testing.T) {
	r := newRig(t, protocol.APIResponses, nil,
		modelserver.Step{Status: 400, Text: "prompt is too long"}, modelserver.Step{Status: 404, Text: "Item with id 'rs_1' not found."})
	for _, want := range []string{"too long", "rs_1"} {
		if got := r.post(plain); !strings.Contains(got.body, want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
	if _, stop := r.seen(); stop != nil {
		t.Error(stop)
	}
	r.wantUsage(t, protocol.ModelUsage{Requests: 2})
}

func TestProbe(t *testing.T) {
	for _, api := range apis {
		o, _ := scripted(t, api, modelserver.Step{Text: "Hi."})
		if err := Probe(t.Context(), o); err != nil {
			t.Errorf("%s: %v", api, err)
		}
		o.Model.Name = "typo"
		wantProblem(t, Probe(t.Context(), o), obstacleAccess, "no model typo")
		servedBy(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<h1>Sign in</h1>") })(&o)
		wantProblem(t, Probe(t.Context(), o), obstacleAccess, "Sign in", "model.baseURL")
	}
}
