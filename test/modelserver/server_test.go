package modelserver

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWhichStepAnswers(t *testing.T) {
	server := httptest.NewServer(New())
	defer server.Close()
	client := Client{URL: server.URL, HTTP: server.Client()}
	script := Script{Steps: []Step{{When: `say "when"`}, {}, {When: "again", Repeat: true}}}
	for _, id := range []string{"a", "b"} {
		if err := client.Put(t.Context(), id, script); err != nil {
			t.Fatal(err)
		}
	}
	turns := []struct {
		body         string
		step, status int
	}{
		{`{"input":"a title, please"}`, NoStep, 200},
		{`{"tools":[{}]}`, 1, 200},
		{`{"input":[{"type":"additional_tools","tools":[{}]},{"content":"say \"when\""}]}`, 0, 200},
		{`{"tools":[{}],"input":"again"}`, 2, 200},
		{`{"tools":[{}],"input":"again"}`, 2, 200},
		{`{"tools":[{}]}`, NoStep, 400},
	}
	var want, got []int
	for _, turn := range turns {
		answer := httptest.NewRecorder()
		server.Config.Handler.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/a/v1/responses", strings.NewReader(turn.body)))
		if want = append(want, turn.step); answer.Code != turn.status {
			t.Errorf("%s: got %d, want %d", turn.body, answer.Code, turn.status)
		}
	}
	requests, err := client.Requests(t.Context(), "a")
	for _, request := range requests {
		got = append(got, request.Step)
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v; steps (-want +got):\n%s", err, diff)
	}
	if others, err := client.Requests(t.Context(), "b"); err != nil || len(others) > 0 {
		t.Errorf("another script got %v, %v", others, err)
	}
}
