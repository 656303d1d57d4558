package integration

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/browser"
)

func TestPullRequestsSiteDoesNotLearnTheDashboardsAddress(t *testing.T) {
	forge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `<p id="forge">Referer: %q</p>`, r.Referer())
	}))
	t.Cleanup(forge.Close)
	w := newWorkspace(t)
	status := awaiting("security")
	status.PullRequest = &v1alpha1.PullRequest{Number: 1, URL: forge.URL + "/pull/1"}
	address := w.lanesOf(w.viewer) + w.lane(w.author, status).Name
	b := browser.Start(t)

	// The link asks for no Referer, and so does the page, for a link that forgets to.
	for _, change := range []string{"", `.removeAttribute("rel")`} {
		browser.Eval[bool](b.Open(address).Await("#details a"), `document.querySelector("#details a")`+change+`, true`)
		b.Click("#details a").Await("#forge")
		if got := b.Text("#forge") + browser.Eval[string](b, "document.referrer"); got != `Referer: ""` {
			t.Errorf("the forge learned %s", got)
		}
	}
}
