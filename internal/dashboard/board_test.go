package dashboard

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestBoardStates(t *testing.T) {
	lanes := []*v1alpha1.AgentLane{awaitingLane("fix-redirect", "dana")}
	open, unverified := awaitingLane("open", "dana"), awaitingLane("early", "dana")
	open.Status.Until, open.Status.PullRequest = v1alpha1.UntilMerged, &v1alpha1.PullRequest{Number: 7, Notes: []string{"<b>Held"}}
	unverified.Status.Phase, unverified.Status.Conditions = v1alpha1.PhaseSucceeded, []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: "MergedUnverified"}}
	pulls := laneSnapshot{[]*v1alpha1.AgentLane{open, unverified}, true, nil}
	down := &url.Error{Op: "Get", URL: "https://api.example.com", Err: errors.New("connection refused")}
	forbidden := apierrors.NewForbidden(schema.GroupResource{Resource: "agentlanes"}, "", errors.New("no role"))
	personal, wall, detailed := New(emptyCluster(t), false), NewWall(emptyCluster(t), Wall{}), NewWall(emptyCluster(t), Wall{Details: true})
	for name, c := range map[string]struct {
		server     *Server
		query      string
		seen       laneSnapshot
		has, lacks string
	}{
		"loading":              {personal, "", laneSnapshot{}, "Reading the lanes", "No lanes yet"},
		"empty":                {personal, "", laneSnapshot{loaded: true}, "No lanes yet", "data-outdated"},
		"outage":               {personal, "", laneSnapshot{lanes, true, down}, "data-outdated", "board-empty"},
		"role taken away":      {personal, "", laneSnapshot{lanes, true, forbidden}, "do not have access", "fix-redirect"},
		"not yet asked":        {personal, "view=review", laneSnapshot{lanes, true, nil}, "Asking what you may", "Nothing waits"},
		"nothing to review":    {personal, "view=review", laneSnapshot{loaded: true}, "Nothing waits", "No lanes yet"},
		"an open pull request": {personal, "", pulls, "Pull request 7 is open. &lt;b&gt;Held", "<b>Held"},
		"its note on a wall":   {wall, "", pulls, "Pull request 7 is open.", "Held"},
		"merged unverified":    {personal, "", pulls, "board-card is-mergedunverified", "board-card is-succeeded"},
		"wall":                 {wall, "", laneSnapshot{lanes, true, nil}, "fix-redirect", "OAuth"},
		"wall with details":    {detailed, "", laneSnapshot{lanes, true, nil}, "OAuth", "/lanes/"},
		"wall in an outage":    {detailed, "", laneSnapshot{lanes, true, down}, "cannot read the lanes", "api.example.com"},
		"wall with no lanes":   {wall, "", laneSnapshot{loaded: true}, "No lanes yet", "/dispatch"},
	} {
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/?"+c.query, nil)
		expect.NoError(t, r.ParseForm())
		expect.NoError(t, c.server.renderBoard(w, r, c.seen))
		if body := w.Body.String(); !strings.Contains(body, c.has) || strings.Contains(body, c.lacks) {
			t.Errorf("%s: want %q and no %q in:\n%s", name, c.has, c.lacks, body)
		}
	}
}
