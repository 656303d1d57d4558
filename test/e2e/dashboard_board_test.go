//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/browser"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// The README's picture is this test's screenshot "board".
func TestBoardFollowsRealLanes(t *testing.T) {
	w := fixture.New(t)
	reviewer := w.Reviewer("security")
	contract := w.Repository(fixture.Files{"README.md": "A shop.\n"}).Contract().
		Agent(`case $LANE_BRIEF in
			*catalogue*) sleep 600 ;;
			*OAuth* | *session*) mkdir auth; echo "$LANE_BRIEF" >auth/change.txt ;;
			*) echo "$LANE_BRIEF" >change.txt ;;
			esac`).
		Check("lint", `true`).
		Check("test", `if grep -qs invoices change.txt; then sleep 600; fi; ! grep -s checkout change.txt`).
		Review("security", "auth/**").Attempts(1).Apply()
	b := browser.Start(t).Resize(1440, 600).Open(reviewer.Dashboard()+"/").Await("#board-empty", "No lanes yet")

	redirect := contract.Lane("fix-redirect").Brief("After the OAuth callback, send the user to the page they asked for.").Create()
	contract.Lane("rotate-session").Brief("Issue a new session ID when a user's role changes.").Create()
	contract.Lane("cart-rounding").Brief("Round the cart's total once, not for each item.").Create()
	contract.Lane("guest-checkout").Brief("Let guests finish the checkout without an account.").Create()
	contract.Lane("invoice-pdf").Brief("Put the VAT number on invoices.").Create()
	contract.Lane("paginate").Brief("Load the catalogue a page at a time.").Create()
	contract.Lane("remember-page").Brief("Remember the page across a password reset.").DependsOn("fix-redirect").Create()
	contract.Lane("dark-theme").Brief("Add a dark theme to the order history.").DependsOn("paginate").Create().Cancel("The design is not ready.")

	b.Await("#column-Pending .board-card", "remember-page", "fix-redirect").
		Await("#column-Acting .board-card", "paginate", "Waits for the agent").
		Await("#column-Succeeded .board-card", "cart-rounding", "lanekeeper/"+w.Namespace+"/cart-rounding").
		Await("#column-Succeeded .board-card", "dark-theme", "Cancelled").
		Await("#column-Blocked .board-card", "guest-checkout", "Failed: test").
		Await("#column-Reviewing .board-card", "fix-redirect", "Waits for sign-off by security").
		Await("#column-Reviewing .board-card", "rotate-session").
		Await("#column-Verifying .board-card", "invoice-pdf", "test").
		Screenshot("board")

	b.Click(`nav a[href$="review"]`).Await("#board-count", "2 lanes").Await(".board-card", "fix-redirect", "You, as security")
	expect.NoError(t, redirect.Refresh().SignOff(reviewer, "security"))
	b.Await("#board-count", "1 lane").Press("j\r").Await("h1", "rotate-session")
}

func TestWallDisplayOnlyShows(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"README.md": "A shop.\n"}).Contract().Review("security").Apply().
		Lane("on-the-wall").Brief("A confidential brief.").Create()
	b := browser.Start(t).Tolerate("status of 404", "status of 405").Resize(1920, 1080).Open(w.Wall() + "/?workspace=" + w.Namespace)
	b.Await("#column-Reviewing .board-card", "on-the-wall", "Waits for sign-off by security").Screenshot("wall")
	lane.Await(v1alpha1.PhaseReviewing)
	expect.Lacks(t, browser.Eval[string](b, "document.documentElement.outerHTML"), "confidential", fixture.GitHost)

	// Nor does its token open the source.
	diff := "--raw=/api/v1/namespaces/" + fixture.OperatorNamespace + "/services/https:" + protocol.GatewayService + ":https/proxy" +
		protocol.ArtifactQuery{Lane: protocol.Lane{Namespace: w.Namespace, Name: lane.Name, UID: string(lane.UID)}, Name: lane.Status.Diff.Name}.Path()
	expect.Contains(t, w.Person("viewer", fixture.Viewer).Kubectl("get", diff), "diff --git")
	_, err := w.Person("system:serviceaccount:"+fixture.OperatorNamespace+":lanekeeper-dashboard").Try("get", diff)
	expect.Error(t, err, "may not get agentlanes")

	page := "/lanes/" + w.Namespace + "/on-the-wall"
	for request, want := range map[string]int{"GET /": 200, "GET " + page: 404, "GET " + page + "/diff": 404, "POST " + page: 405, "POST /dispatch": 405} {
		method, route, _ := strings.Cut(request, " ")
		expect.Alike(t, request, browser.Eval[int](b, fmt.Sprintf("fetch(%q, {method: %q}).then(r => r.status)", route, method)), want)
	}
	for action, want := range map[string]bool{"watch agentlanes": true, "patch agentlanes": false, "create agentlanes": false, "list evidence": false, "get secrets": false} {
		verb, resource, _ := strings.Cut(action, " ")
		answer, _ := w.Try("auth", "can-i", verb, resource, "--as=system:serviceaccount:"+fixture.OperatorNamespace+":lanekeeper-dashboard") // "no" is also an exit status
		expect.Alike(t, action, answer, map[bool]string{true: "yes\n", false: "no\n"}[want])
	}

	address := strings.TrimSpace(w.Kubectl("get", "service/lanekeeper-dashboard", "--namespace="+fixture.OperatorNamespace, "--output=jsonpath={.spec.clusterIP}"))
	viewer := plainPod(t, w, "viewer", "sleep", "600")
	answers := func(status string) func() bool {
		return func() bool {
			return strings.Contains(inContainer(w, viewer.Name, "main", `curl -s --max-time 2 -o /dev/null -w 'status %{http_code}' -H 'Host: localhost' http://`+address+` || true`), "status "+status)
		}
	}
	w.Kubectl("label", "namespace", w.Namespace, "lanekeeper.dev/dashboard-viewer=true")
	fixture.Eventually(t, "a pod in a labelled namespace to reach the wall", answers("200"))
	w.Kubectl("label", "namespace", w.Namespace, "lanekeeper.dev/dashboard-viewer-")
	fixture.Eventually(t, "the same pod to be shut out", answers("000"))
}
