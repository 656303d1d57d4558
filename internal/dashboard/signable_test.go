package dashboard

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func TestSignable(t *testing.T) {
	var roles []string
	var err error
	s := newSignable(func(context.Context, *v1alpha1.AgentLane) ([]string, error) { return roles, err }, nil)
	start := time.Now()
	later, muchLater := start.Add(time.Hour), start.Add(2*time.Hour)
	// Each step is a refresh of two lanes that are alike, then admission's answer.
	for i, step := range []struct {
		at     time.Time
		shown  string
		asked  int
		answer []string
		err    error
	}{
		{at: start, shown: "[] false <nil>", asked: 1, err: laneclient.ErrMovedOn},
		{at: start, shown: "[] false <nil>", asked: 1, answer: []string{"security"}},
		{at: start, shown: "[security] true <nil>"},
		{at: later, shown: "[security] true <nil>", asked: 1, err: errors.New("down")},
		{at: start, shown: "[security] true down"},
		{at: muchLater, shown: "[security] true down", asked: 1},
		{at: start, shown: "[] true <nil>"},
	} {
		for _, name := range []string{"one", "two"} {
			if got := fmt.Sprint(s.roles(awaitingLane(name, "dana"), step.at)); got != step.shown {
				t.Errorf("step %d: got %s, want %s", i, got, step.shown)
			}
		}
		if len(s.questions) != step.asked {
			t.Fatalf("step %d: got %d questions, want %d", i, len(s.questions), step.asked)
		}
		if roles, err = step.answer, step.err; step.asked > 0 && !s.answer(t.Context(), <-s.questions) {
			t.Errorf("step %d: the pages are not told", i)
		}
	}
}

func TestLikeness(t *testing.T) {
	for name, change := range map[string]func(*v1alpha1.AgentLane){
		"workspace":  func(l *v1alpha1.AgentLane) { l.Namespace = "other" },
		"repository": func(l *v1alpha1.AgentLane) { l.Status.Repository = "https://git.example.com/other.git" },
		"role":       func(l *v1alpha1.AgentLane) { l.Status.Requirements[5].Name = "signoff/maintainer" },
		"requester":  func(l *v1alpha1.AgentLane) { *l = *awaitingLane("fix", "me") },
	} {
		lane := awaitingLane("fix", "dana")
		if change(lane); likeness(lane) == likeness(awaitingLane("fix", "dana")) {
			t.Errorf("lanes with another %s share an answer", name)
		}
	}
}

func TestARefusalAboutALaneThatIsGoneSaysNothingOfOthers(t *testing.T) {
	api := clusterOf(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusNotFound)
		fmt.Fprint(w, `{"kind": "Status", "apiVersion": "v1", "status": "Failure", "reason": "NotFound", "code": 404}`)
	})
	lane := awaitingLane("fix", "dana")
	lane.Status.Revision = "0123456789abcdef0123456789abcdef"
	if _, err := askAdmission(api)(t.Context(), lane); !errors.Is(err, laneclient.ErrMovedOn) {
		t.Errorf("got %v", err)
	}
}
