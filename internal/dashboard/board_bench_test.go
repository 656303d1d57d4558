package dashboard

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/test/browser"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// BenchmarkBoard times a page of 1,000 lanes: as it is served, and until Chromium has laid it out.
func BenchmarkBoard(b *testing.B) {
	var list v1alpha1.AgentLaneList
	list.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AgentLaneList"))
	for i := range 1000 {
		lane := awaitingLane(fmt.Sprint("lane-", i), fmt.Sprint("user-", i%49))
		lane.Status.Phase = view.Phases[i%len(view.Phases)]
		list.Items = append(list.Items, *lane)
	}
	s := New(clusterOf(b, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch query := r.URL.Query(); {
		case query.Has("sendInitialEvents"):
			w.WriteHeader(http.StatusUnprocessableEntity)
		case query.Has("watch"):
			<-r.Context().Done()
		default:
			_ = json.NewEncoder(w).Encode(list) // the feed reports it
		}
	}), true)
	for _, lane := range list.Items {
		s.signable.answers[likeness(&lane)] = signableAnswer{roles: []string{"security"}, known: true, expires: time.Now().Add(time.Hour)}
	}
	site := serveSite(b, s)
	for seen := s.lanes.snapshot(); !seen.loaded; seen = s.lanes.snapshot() {
		expect.NoError(b, seen.err)
		time.Sleep(10 * time.Millisecond)
	}

	for name, route := range map[string]string{"board": "/", "review": "/?view=review", "all": "/?all=1"} {
		b.Run("serve/"+name, func(b *testing.B) {
			var body string
			for b.Loop() {
				_, body = site.get(route)
			}
			b.ReportMetric(float64(strings.Count(body, `class="board-card`)), "cards")
		})
		b.Run("load/"+name, func(b *testing.B) {
			tab := browser.Start(b).Open(site.root + route).Screenshot("thousand-" + name)
			for b.Loop() {
				browser.Eval[int](tab.Open(site.root+route), "document.body.scrollHeight")
			}
		})
	}
}
