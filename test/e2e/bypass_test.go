//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestBypassIsRecordedAndVerifiedAfterwards(t *testing.T) {
	w := fixture.New(t)
	onCall, bystander := w.Person("on-call", fixture.Reviewer), w.Person("bystander", fixture.Reviewer)
	w.Grant(onCall, "bypass", "checks", "lint")
	w.Grant(onCall, "bypass", "checks", "test")
	lane := w.Repository(readme).Contract().Attempts(1).
		Check("lint", `test ! -e done.txt`, func(c *v1alpha1.Check) { c.Bypassable = true }).Check("test", `test -e done.txt`).Apply().
		Lane("hotfix").Create().AwaitBlocked("AttemptsExhausted", "lint failed")

	const lint = v1alpha1.AnnotationBypassPrefix + "lint"
	revision := lane.Status.Revision
	waiver := revision + " The shop is down."
	expect.Error(t, lane.Annotate(bystander, lint, waiver), "lacks the verb bypass")
	expect.Error(t, lane.Annotate(onCall, lint, revision), "a note must follow")
	expect.Error(t, lane.Annotate(onCall, v1alpha1.AnnotationBypassPrefix+"test", waiver), "no bypassable check named test")
	metric := fmt.Sprintf(`lanekeeper_bypasses_total{check="lint",workspace=%q}`, w.Namespace)
	expect.Lacks(t, w.Metrics(), metric)

	expect.NoError(t, lane.Annotate(onCall, lint, waiver))
	lane.AwaitPublished().ExpectResults("test", passed)
	bypass := lane.ExpectResults("lint", failed, v1alpha1.ResultBypassed)[1].Spec
	expect.Alike(t, "who bypassed", bypass.Producer.User, onCall.Name)
	expect.Contains(t, bypass.Summary, "The shop is down.", v1alpha1.AnnotationVerify)
	expect.Contains(t, lane.Trailers(), "Lanekeeper-Bypassed: lint by on-call; verify afterwards")
	expect.Contains(t, w.Metrics(), metric+" 1\n")
	fixture.Eventually(t, "the Event", func() bool { return slices.Contains(eventReasons(t, w, lane), "EvidenceBypassed") })
	expect.Alike(t, "why it counts as verified", lane.Verified().Reason, "Bypassed")

	commit := lane.Status.Commit
	expect.NoError(t, lane.Annotate(w.Requester, v1alpha1.AnnotationVerify, "1"))
	fixture.Eventually(t, "the late verdict", func() bool { return lane.Refresh().Verified().Reason == "CheckFailed" })
	lane.AwaitNoPods().ExpectResults("lint", failed, v1alpha1.ResultBypassed, failed)
	expect.Alike(t, "the phase", lane.Status.Phase, v1alpha1.PhaseSucceeded)
	expect.Alike(t, "the commit", lane.Status.Commit, commit)
}
