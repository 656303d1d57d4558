//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestFollow(t *testing.T) {
	w := fixture.New(t)
	viewer := w.Person("viewer", fixture.Viewer)
	// The second attempt prints more than a journal holds.
	lane := w.Repository(readme).Contract().Agent(`
echo "attempt $LANE_ATTEMPT begins"
if [ "$LANE_ATTEMPT" = 1 ]; then`+fixture.Pause+`
  touch started.txt
else
  yes "a line of filling, forty bytes in all.." | head -n 125000
  echo done >done.txt
fi
echo "attempt $LANE_ATTEMPT ends"`).Check("test", `ls; test -e done.txt`).Review("security").Apply().Lane("live").Create()

	follower := viewer.Start("logs", "--follow", lane.Name)
	lane.AwaitPaused()
	follower.AwaitOutput("attempt 1 begins")
	expect.Alike(t, "the log so far", viewer.Kubectl("lane", "logs", lane.Name), "attempt 1 begins\n")

	lane.Resume().Await(v1alpha1.PhaseReviewing)
	out, notes, code := follower.Wait()
	expect.Alike(t, "the exit status", code, 0)
	expect.Contains(t, notes, "--- Attempt 1", "--- Attempt 2", "is Reviewing and has no agent to run")
	if stored := lane.Logs("--attempt=1") + lane.Logs(); out != stored || !strings.Contains(out, "attempt 2 ends") {
		t.Errorf("it printed %d bytes, which are not the %d of the stored logs; it ended with %q", len(out), len(stored), out[max(0, len(out)-200):])
	}
	expect.Contains(t, viewer.Kubectl("lane", "status", lane.Name), "of running time")
}
