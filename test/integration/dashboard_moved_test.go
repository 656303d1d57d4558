package integration

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestWhatMovedIsShownWhereOneSignsOff(t *testing.T) {
	const title, test = "What moved in the tests and checks", `the test "<b>free</b>" in cart.test.js no longer holds`
	w := newWorkspace(t)
	s, lane := w.newShelf(), w.lane(w.author, in(v1alpha1.PhaseActing))
	address := s.lanesOf(w.security, "security-team") + lane.Name
	current := s.revise(lane, "a", creates("a", "to-be-read"))
	opened := openPage(t, address+"/diff").shows(200, `id="findings" class="stack lane-findings" data-live></div>`).lacks(title)

	e := newEvidence(lane)
	e.Spec.Revision, e.Spec.Check, e.Spec.Result = current, "test/base-tests", v1alpha1.ResultPassed
	e.Spec.Summary = "1 test no longer holds.\n\n-was <i>5000</i>\n+is 4995\n"
	e.Spec.Moved = []v1alpha1.Moved{{Safeguard: "ChangedTests", File: "cart.test.js", Test: "<b>free</b>", What: "no longer holds"}}
	expect.NoError(t, w.controller.Create(t.Context(), e))
	lane.Status.Requirements = append(lane.Status.Requirements, v1alpha1.Requirement{Name: e.Spec.Check, Type: e.Spec.Type, State: v1alpha1.StatePassed, Evidence: e.Name})
	w.setStatus(lane, lane.Status)

	opened.updated().shows(200, title, test, "-was <i>5000</i>", "+is 4995", "/evidence/"+e.Name, "to-be-read").lacks("<b>", "<i>")
	openPage(t, address).shows(200, title, test, "Flagged").lacks("<b>", "is-passed")
	openPage(t, address+"/evidence/"+e.Name).shows(200, test, "Flagged").lacks("<b>", "is-passed")

	s.revise(lane, "a", creates("a", "honest"))
	openPage(t, address+"/diff").shows(200, "honest").lacks(title)
}
