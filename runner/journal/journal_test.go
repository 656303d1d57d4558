package journal

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
)

// shelf is a write-once store. It keeps its first uploads, as many as lostAnswers, but answers them with an error.
type shelf struct {
	mu          sync.Mutex
	files       map[string][]byte
	lostAnswers int
	arrived     chan struct{}
}

func (s *shelf) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, _ := io.ReadAll(r.Body)
	name := path.Base(r.URL.Path)
	if old, ok := s.files[name]; ok && !bytes.Equal(old, data) {
		w.WriteHeader(http.StatusConflict)
		return
	}
	s.files[name] = data
	s.arrived <- struct{}{}
	if s.lostAnswers--; s.lostAnswers >= 0 {
		w.WriteHeader(http.StatusBadGateway)
	}
}

// RoundTrip needs no socket, so that synctest's clock can skip the journal's pauses.
func (s *shelf) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w.Result(), nil
}

func start(t *testing.T, lostAnswers int) (*Journal, *shelf) {
	s := &shelf{files: map[string][]byte{}, lostAnswers: lostAnswers, arrived: make(chan struct{}, 100)}
	return Start(t.Context(), &gatewayclient.Client{HTTP: &http.Client{Transport: s}, BaseURL: "http://store.test", Lane: protocol.Lane{Namespace: "demo", Name: "fix"}}, 2), s
}

func (s *shelf) pages(t *testing.T) []protocol.JournalPage {
	s.mu.Lock()
	defer s.mu.Unlock()
	pages := make([]protocol.JournalPage, len(s.files))
	for i := range pages {
		data := s.files[protocol.JournalFile(i)]
		if err := json.Unmarshal(data, &pages[i]); err != nil || len(data) > protocol.MaxJournalPageSize {
			t.Fatalf("page %d has %d bytes: %v", i, len(data), err)
		}
	}
	return pages
}

func TestPagesFollowTheNews(t *testing.T) {
	for name, lostAnswers := range map[string]int{"a sound store": 0, "an answer is lost as the run ends": 1} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				j, s := start(t, lostAnswers)
				_, _ = io.WriteString(j, "first")
				<-s.arrived
				j.Update(func(a *protocol.PodActivity) { a.Denials = a.Denials.Add("frozen", 1) })
				j.Close()
				denied := protocol.PodActivity{Denials: protocol.Tally{Total: 1, Items: []protocol.Tallied{{Name: "frozen", Count: 1}}}}
				want := []protocol.JournalPage{{Version: protocol.Version, Text: []byte("first")}, {Version: protocol.Version, Activity: denied}}
				if diff := cmp.Diff(want, s.pages(t)); diff != "" {
					t.Error(diff)
				}
			})
		})
	}
}

func TestNoNewsNoPage(t *testing.T) {
	j, s := start(t, 0)
	j.Close()
	if pages := s.pages(t); len(pages) > 0 {
		t.Errorf("got %v", pages)
	}
}

func TestAFullJournalIsTheStartOfTheStoredLog(t *testing.T) {
	j, s := start(t, 0)
	log := output.NewLog()
	for i := range 100 {
		_, _ = io.MultiWriter(log, j).Write(bytes.Repeat([]byte{byte(i)}, 100_000))
	}
	j.Close()
	var text []byte
	pages := s.pages(t)
	for _, page := range pages {
		text = append(text, page.Text...)
	}
	if len(text) != maxText || !bytes.HasPrefix(log.Bytes(), text) {
		t.Errorf("the journal's %d bytes are not the log's first %d", len(text), maxText)
	}
	if full := slices.IndexFunc(pages, func(p protocol.JournalPage) bool { return p.Full }); full != len(pages)-1 {
		t.Errorf("page %d of %d says that the journal is full", full, len(pages))
	}
}

func TestCloseGivesUpOnAStoreThatIsDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j, _ := start(t, 100)
		j.Update(func(a *protocol.PodActivity) { a.Usage.Requests = 3 })
		j.Close()
		if got := j.Activity().Usage.Requests; got != 3 {
			t.Errorf("the report would count %d requests", got)
		}
	})
}
