package integration

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/diffview"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// creates is the patch of a new file.
func creates(name string, lines ...string) string {
	return fmt.Sprintf("diff --git a/%s b/%[1]s\nnew file mode 100644\n--- /dev/null\n+++ b/%[1]s\n@@ -0,0 +1,%d @@\n+%s\n", name, len(lines), strings.Join(lines, "\n+"))
}

// revise gives a lane a new revision to review, as the controller would.
func (s *shelf) revise(lane *v1alpha1.AgentLane, base, patch string) (revision string) {
	status := awaiting("security")
	status.Artifacts, status.BaseCommit, status.Diff = shelfAccess, strings.Repeat(base, 40), s.put([]byte(patch))
	status.Tree = strings.TrimPrefix(status.Diff.Digest, "sha256:")
	status.Revision = digest.Revision(status.BaseCommit, status.Tree)
	status.History = append(lane.Status.History, v1alpha1.Run{ //nolint:gocritic // it replaces the lane's
		Step: v1alpha1.StepAgent, Pod: "p", StartTime: metav1.Now(), Revision: status.Revision, BaseCommit: status.BaseCommit, Diff: status.Diff,
	})
	s.w.setStatus(lane, status)
	return status.Revision
}

func TestDiffSinceMyReview(t *testing.T) {
	w := newWorkspace(t)
	s, lane := w.newShelf(), w.lane(w.author, in(v1alpha1.PhaseActing))
	mine, theirs := s.lanesOf(w.security, "security-team")+lane.Name+"/diff", s.lanesOf(w.viewer)+lane.Name+"/diff"
	const since = "?since=review"

	first := s.revise(lane, "a", creates("kept", "as-it-was")+creates("redone", "first-try"))
	opened := openPage(t, mine).shows(200, "as-it-was", "first-try").lacks("Since my review")
	expect.NoError(t, w.annotate(w.security, lane, reject, first+" Try <b>harder</b>."))
	openPage(t, mine+since).shows(200, "Nothing has changed since your review")

	second := s.revise(lane, "a", creates("kept", "as-it-was")+creates("redone", "second-try"))
	expect.NoError(t, w.annotate(w.insider, lane, reject, second+" A colleague's review is not mine."))
	opened.updated().shows(200, "The lane has moved on", "first-try").lacks("second-try")
	openPage(t, mine).shows(200, "as-it-was", "second-try", "Since my review", `id="signoff-security-dialog"`).lacks("first-try")
	openPage(t, mine+since).shows(200, "which you rejected", "Try <b>harder</b>.", "first-try", "second-try").lacks("as-it-was", "<b>")
	openPage(t, theirs+since).shows(200, "This is the whole change", "neither signed off nor rejected", "as-it-was")

	earlier := lane.Status.History[0].Diff
	s.files.Store(strings.TrimPrefix(earlier.Name, "1/"), []byte(creates("redone", "second-try")))
	openPage(t, mine+since).shows(200, "This is the whole change", "is not what was recorded", "as-it-was", "second-try")

	s.revise(lane, "b", creates("kept", "as-it-was"))
	openPage(t, mine+since).shows(200, "This is the whole change", "rebased since your review", "as-it-was")
	lane.Status.History = nil
	s.revise(lane, "a", creates("kept", "as-it-was"))
	openPage(t, mine+since).shows(200, "This is the whole change", "too far back", "as-it-was")
	opened.updated().shows(200, "no longer in the lane's history").lacks("as-it-was")
}

func TestSignOffIsOfferedOnlyBesideWhatItApproves(t *testing.T) {
	const button, form, barred = `id="open-signoff-security"`, `name="kind" value="signoff"`, `id="signoff-security-send" class="button primary" disabled`
	w := newWorkspace(t)
	s, lane := w.newShelf(), w.lane(w.author, in(v1alpha1.PhaseActing))
	address := s.lanesOf(w.security, "security-team") + lane.Name

	change := s.revise(lane, "a", creates("a", "to-be-read"))
	for _, tab := range []string{"", "/logs", "/context"} {
		openPage(t, address+tab).shows(200, `/diff?seen=`+change, "Review as security", `id="open-reject`).lacks(button, form)
	}
	openPage(t, address+"/diff").shows(200, "to-be-read", button, form, "live.js").lacks("Review as", barred)

	s.files.Store(strings.TrimPrefix(lane.Status.Diff.Name, "1/"), []byte(creates("a", "swapped")))
	unshown := openPage(t, address+"/diff")
	unshown.shows(unshown.code, "is not what was recorded", "could not show the change", barred).lacks("live.js", "swapped")

	lane.Status.Phase, lane.Status.Revision = v1alpha1.PhasePlanning, revision
	lane.Status.Requirements = append(lane.Status.Requirements, v1alpha1.Requirement{Name: protocol.PlanCheck, Type: v1alpha1.EvidencePlan, State: v1alpha1.StatePassed})
	lane.Status.Plan = &v1alpha1.Plan{Summary: "to-be-done", Scenario: "bugfix", Risk: v1alpha1.RiskLow}
	w.setStatus(lane, lane.Status)
	openPage(t, address).shows(200, "to-be-done", button, form).lacks(barred)
	openPage(t, address+"/diff").shows(200, "Review as security").lacks(button, form)
}

func TestDiffSaysWhatItDoesNotShow(t *testing.T) {
	w := newWorkspace(t)
	s, lane := w.newShelf(), w.lane(w.author, v1alpha1.LaneStatus{Phase: v1alpha1.PhaseActing})
	diff := s.lanesOf(w.viewer) + lane.Name + "/diff"
	openPage(t, diff).shows(200, "no attempt had left one")

	s.revise(lane, "a", "")
	openPage(t, diff).shows(200, "changes no file")
	s.revise(lane, "a", creates("<i>", "<img src=x>\u202e", strings.Repeat("x", diffview.MaxLine+7)))
	openPage(t, diff).shows(200, "invisible characters in 1 place", "the end of 1 very long line", "7 more bytes not shown", "<img src=x>").lacks("<img src=x", "<i>", "\u202e")
	s.revise(lane, "a", creates("long", make([]string, diffview.PageRows)...)+creates("last", "at-the-end"))
	openPage(t, diff).shows(200, "This is page 1 of 2", "page=2#file-2", "continues on the next page").lacks("at-the-end", "Previous page")
	openPage(t, diff+"?page=2").shows(200, "at-the-end", "Previous page").lacks("Next page")
	openPage(t, diff+"?page=3").shows(404)

	s.revise(lane, "a", creates("a", "shown")+"+stray\n")
	openPage(t, diff).shows(422, "None of this change can be shown", "kubectl lane diff")
	s.revise(lane, "a", string(bytes.Repeat([]byte{'\n'}, diffview.MaxPatch+1)))
	openPage(t, diff).shows(422, "None of this change can be shown", "more than 32 MiB")

	// A plan is a revision too, and the status may still hold the diff of a head.
	s.revise(lane, "a", creates("a", "of-the-head"))
	lane.Status.Phase, lane.Status.Revision = v1alpha1.PhasePlanning, revision
	w.setStatus(lane, lane.Status)
	openPage(t, diff).shows(200, "is a plan").lacks("of-the-head")
}
