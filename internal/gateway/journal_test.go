package gateway

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestJournal(t *testing.T) {
	c := startCluster(t, DefaultLimits)
	lane := c.lane(t, "demo", "fix", shop)
	reader := c.ticketed(t, lane)
	wantRequests := func(what string, sequence int32, want int64) {
		t.Helper()
		if got, err := reader.Activity(t.Context(), sequence); got.Usage.Requests != want || err != nil {
			t.Errorf("%s: got %+v, %v; want %d requests", what, got, err, want)
		}
	}
	write := func(pod *gatewayclient.Client, sequence int32, page, version, requests int) {
		content := fmt.Sprintf(`{"version":%d,"activity":{"usage":{"requests":%d}},"text":"aGk="}`, version, requests)
		expect.NoError(t, put(t, pod, protocol.ArtifactName(sequence, protocol.JournalFile(page)), content))
	}

	agent, _ := c.run(t, lane, v1alpha1.StepAgent)
	wantRequests("no page yet", 1, 0)
	for page := range 11 {
		write(agent, 1, page, protocol.Version, page+1)
	}
	expect.NoError(t, put(t, agent, "1/99", "no page"))
	wantRequests("page 10 follows page 9", 1, 11)

	lane.Status.Sequence = 9
	later, _ := c.run(t, lane, v1alpha1.StepVerify)
	write(later, 10, 50, protocol.Version+1, 99)
	wantRequests("run 10 is no part of run 1", 1, 11)
	if _, err := reader.Activity(t.Context(), 10); err == nil || !strings.Contains(err.Error(), "version") {
		t.Errorf("a page of another version: got %v", err)
	}

	if page, err := reader.JournalPage(t.Context(), 1, 3); string(page.Text) != "hi" || page.Activity.Usage.Requests != 4 || err != nil {
		t.Errorf("got %+v, %v", page, err)
	}
	_, err := reader.JournalPage(t.Context(), 1, 11)
	wantStatus(t, "the next page", 404, err)
	reader.Authorize = nil
	_, err = reader.JournalPage(t.Context(), 1, 0)
	wantStatus(t, "no ticket", 401, err)
}
