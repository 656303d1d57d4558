package dashboard

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// emptyCluster has nothing at all.
func emptyCluster(t testing.TB) *laneclient.Client { return clusterOf(t, http.NotFound) }

func clusterOf(t testing.TB, answer http.HandlerFunc) *laneclient.Client {
	api := httptest.NewServer(answer)
	t.Cleanup(api.Close)
	client, err := laneclient.New(&rest.Config{Host: api.URL}, "demo")
	expect.NoError(t, err)
	return client
}

// awaitingLane waits for a sign-off by security.
func awaitingLane(name, requester string) *v1alpha1.AgentLane {
	lane := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{
		Namespace: "demo", Name: name, CreationTimestamp: metav1.Now(),
		Annotations: map[string]string{v1alpha1.AnnotationLedger: decisions.Ledger{Version: decisions.Version, Requesters: []string{requester}}.String()},
	}}
	lane.Spec.Brief = "After the OAuth callback, send the user to the page they asked for."
	lane.Status = v1alpha1.LaneStatus{Phase: v1alpha1.PhaseReviewing, WaitingFor: "sign-off by security", Evidence: "5/6", Attempts: 2}
	for _, check := range []string{"policy", "scan", "lint", "types", "test"} {
		lane.Status.Requirements = append(lane.Status.Requirements, v1alpha1.Requirement{Name: check, Type: v1alpha1.EvidenceCheck, State: v1alpha1.StatePassed})
	}
	lane.Status.Requirements = append(lane.Status.Requirements, v1alpha1.Requirement{Name: "signoff/security", Type: v1alpha1.EvidenceSignOff, State: v1alpha1.StatePending})
	return lane
}

func TestEveryRunHasItsOwnSecret(t *testing.T) {
	one, other := serveSite(t, New(emptyCluster(t), false)), serveSite(t, New(emptyCluster(t), false))
	if status, _ := one.get("/"); status != http.StatusOK {
		t.Errorf("with its own secret: got %d", status)
	}
	one.root = one.origin + strings.TrimPrefix(other.root, other.origin)
	if status, _ := one.get("/"); status != http.StatusForbidden {
		t.Errorf("with another's: got %d", status)
	}
}

func TestWallHasOnlyTheBoard(t *testing.T) {
	wall, personal := serveSite(t, NewWall(emptyCluster(t), Wall{})), serveSite(t, New(emptyCluster(t), false))
	for _, c := range []struct {
		method, route string
		want          int
	}{
		{"GET", "/?view=review", http.StatusNotFound},
		{"GET", "/lanes/demo/fix", http.StatusNotFound},
		{"GET", "/lanes/demo/fix/logs/1/text", http.StatusNotFound},
		{"POST", "/lanes/demo/fix", http.StatusMethodNotAllowed},
		{"POST", "/dispatch", http.StatusMethodNotAllowed},
	} {
		if status, _ := wall.send(c.method, c.route); status != c.want {
			t.Errorf("%s %s on the wall: got %d, want %d", c.method, c.route, status, c.want)
		}
		if status, _ := personal.send(c.method, c.route); status == c.want {
			t.Errorf("%s %s is no route of a person's dashboard either", c.method, c.route)
		}
	}
}

func TestBadRequestsAreExplained(t *testing.T) {
	site := serveSite(t, New(emptyCluster(t), false))
	for route, want := range map[string]string{
		"/?phase=<b>":                          "not &#34;&lt;b&gt;&#34;",
		"/?q=%zz":                              "invalid URL escape",
		"/absent":                              "no such page",
		"/static/..%2Ftemplates%2Flayout.html": "no such page",
		"/lanes/other/fix":                     "only the workspace demo",
		"/lanes/Not_A_Name/fix":                "not the name of a workspace",
	} {
		if status, body := site.get(route); status < 400 || !strings.Contains(body, want) {
			t.Errorf("%s: got %d, want %q in:\n%s", route, status, want, body)
		}
	}
}

func TestAChangeWakesOnlyItsPages(t *testing.T) {
	for changed, want := range map[string]string{"demo/fix": "1 1 0", everyLane: "1 1 1", noLane: "1 0 0"} {
		f := newFeed(emptyCluster(t))
		board, _ := f.subscribe(everyLane)
		fix, _ := f.subscribe(oneLane("demo", "fix"))
		other, _ := f.subscribe(oneLane("other", "fix"))
		f.publish(changed)
		f.publish(changed)
		if got := fmt.Sprint(len(board), len(fix), len(other)); got != want {
			t.Errorf("%s: got %s, want %s", changed, got, want)
		}
	}
}
