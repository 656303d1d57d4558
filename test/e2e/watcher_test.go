//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestANewWatcherCarriesOnAndGoesWithTheLastLane(t *testing.T) {
	w := fixture.New(t)
	gitea := w.Gitea()
	repo := gitea.Repository("watched", readme)
	lane := repo.Following().Apply().Lane("watched").Create()
	lane.Until("an open pull request", func() bool { return lane.Status.Following() })
	watcher := func() string {
		return w.Kubectl("get", "pod", protocol.WatcherPod, "--ignore-not-found", "--output=jsonpath={.status.phase} {.metadata.uid}")
	}
	fixture.Eventually(t, "a watcher", func() bool { return strings.HasPrefix(watcher(), "Running") })

	first := watcher()
	w.Kubectl("delete", "pod", protocol.WatcherPod, "--wait=false")
	fixture.Eventually(t, "another watcher", func() bool { now := watcher(); return now != first && strings.HasPrefix(now, "Running") })

	closed := time.Now()
	gitea.API(http.MethodPatch, fmt.Sprint(repo.Path, "/pulls/", lane.Status.PullRequest.Number), fixture.Object{"state": "closed"}, nil)
	expect.Alike(t, "the reason", lane.Await(v1alpha1.PhaseCancelled).Why().Reason, reason.PullRequestClosed)
	t.Logf("the lane ended %s after its pull request was closed", time.Since(closed).Round(time.Second))
	fixture.Eventually(t, "the watcher to go", func() bool { return watcher() == "" })
}
