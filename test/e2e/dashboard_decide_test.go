//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/browser"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestLanePageRejectsRetriesAndCancels(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"README.md": "A shop.\n"}).Contract().Attempts(1).
		Agent(`echo "attempt $LANE_ATTEMPT" >change.txt; grep -o 'Say [a-z]*' "$LANE_PROMPT_FILE" >>change.txt || true`).
		Check("test", `true`).Review("security").Apply().Lane("greet").Create().Await(v1alpha1.PhaseReviewing)
	reviewer, route := w.Reviewer("security"), "/lanes/"+w.Namespace+"/"+lane.Name
	b := browser.Start(t).Resize(1440, 1000)

	b.Open(reviewer.Dashboard()+route).Click("#review-security").Await(".diff", "attempt 1").
		Click("#open-reject-security").Type("#reject-security-note", "Say hello.").Click("#reject-security-send").Await("#receipt", reviewer.Name)
	lane.Await(v1alpha1.PhaseBlocked).ExpectResults("signoff/security", failed)

	b.Open(w.Requester.Dashboard()+route).Await("#row-signoff\\/security", "Rejected").Screenshot("lane-blocked").
		Click("#open-retry").Type("#retry-note", "Say please.").Click("#retry-send").Await("#receipt", w.Requester.Name)
	expect.Contains(t, lane.AwaitResumed().AwaitAttempt(2).Await(v1alpha1.PhaseReviewing).Diff(), "Say please")

	b.Await("#moved-on", lane.Status.Revision[:8]).Click("#anew").Await(".diff", "attempt 2").Await("#obstacle-security").Screenshot("lane-own").
		Click("#open-cancel").Type("#cancel-note", "Done by hand.").Click("#cancel-send").
		Await("#standing", "Cancelled", "Done by hand.").AwaitGone("#decide-buttons .button").Screenshot("lane-cancelled")
	lane.Await(v1alpha1.PhaseCancelled)
}
