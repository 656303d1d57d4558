package recall

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestSearchDoesWithoutVectorsThatItCannotGet(t *testing.T) {
	for name, tc := range map[string]struct {
		status       int
		answer, note string
		vector       []float32
	}{
		"a vector":       {200, `{"data": [{"index": 0, "embedding": [0.5, 1]}]}`, "", []float32{0.5, 1}},
		"a refusal":      {401, `Incorrect key hunter2`, "HTTP 401: name a Secret", nil},
		"a redirect":     {307, ``, "HTTP 307", nil},
		"another index":  {200, `{"data": [{"index": 7, "embedding": [1]}]}`, "a vector of up to", nil},
		"not JSON":       {200, `hunter2`, "a vector of up to", nil},
		"an empty array": {200, `{"data": [{"index": 0, "embedding": []}]}`, "a vector of up to", nil},
	} {
		t.Run(name, func(t *testing.T) {
			var asked protocol.MemoryQuery
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/v1/embeddings" {
					w.WriteHeader(tc.status)
					_, _ = w.Write([]byte(tc.answer))
				} else if json.NewDecoder(r.Body).Decode(&asked) == nil {
					_, _ = w.Write([]byte("[]"))
				}
			}))
			defer server.Close()

			note := ""
			searcher := Searcher{
				Store:     &gatewayclient.Client{BaseURL: server.URL},
				Memory:    protocol.ResolvedMemory{Days: 30, Embeddings: &protocol.ResolvedEmbeddings{Model: "small", BaseURL: server.URL + "/v1"}},
				Transport: server.Client().Transport,
				Note:      func(s string) { note = s },
			}
			if _, err := searcher.Search(t.Context(), "cookies", []string{"src/**"}, 3); err != nil {
				t.Fatal(err)
			}
			want := protocol.MemoryQuery{Text: "cookies", Paths: []string{"src/**"}, Days: 30, Limit: 3, Vector: tc.vector}
			if tc.vector != nil {
				want.Model = "small"
			}
			if diff := cmp.Diff(want, asked); diff != "" {
				t.Error(diff)
			}
			if (note == "") != (tc.note == "") || !strings.Contains(note, tc.note) || strings.Contains(note, "hunter2") {
				t.Errorf("the note is %q, want one with %q", note, tc.note)
			}
		})
	}
}

func TestAKeyThatFailsIsNamed(t *testing.T) {
	key := protocol.SecretKey{Secret: "llm", Key: "api-key"}
	searcher := Searcher{Memory: protocol.ResolvedMemory{Embeddings: &protocol.ResolvedEmbeddings{BaseURL: "http://127.0.0.1", Key: key}}}
	if _, err := searcher.embed(t.Context(), "cookies"); err == nil || err.Error() != "the Secret llm does not exist, or has nothing in the key api-key" {
		t.Errorf("a missing key: %v", err)
	}
	if got := keyAdvice(http.StatusUnauthorized, key); got != ": check the key api-key of the Secret llm" {
		t.Errorf("a refused key: %q", got)
	}
}
