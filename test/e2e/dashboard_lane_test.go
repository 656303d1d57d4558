//go:build e2e

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/browser"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestLanePageFollowsARepairAndSignsOnlyWhatWasSeen(t *testing.T) {
	const objection = "Check the host too: //evil.example starts with a slash."
	w := fixture.New(t)
	contract := w.Repository(fixture.Files{"src/auth/redirect.js": "export const next = () => '/';\n"}).Contract().Attempts(4).Agent(`
		mkdir -p test
		case $LANE_NAME-$LANE_ATTEMPT in
		fix-redirect-1) printf 'Reading <img src=x> in src/auth \342\200\256\033[2J\n'`+fixture.Pause+`
			echo "export const next = (to) => (to.startsWith('/') ? to : '/');" >src/auth/redirect.js; echo 'Finished.' ;;
		fix-redirect-*) echo "// case $LANE_ATTEMPT" >>test/redirect.js ;;
		*) touch test/redirect.js
			echo "I heeded $(grep -B1 'Check the host' "$LANE_PROMPT_FILE" | grep -o 'mem-[0-9a-f]*')." >"$LANE_REPORT_FILE" ;;
		esac`).
		Check("lint", `echo 'No problems in 1 file.'`, fixture.Inputs("src/**")).
		Check("test", `! grep -q startsWith src/auth/redirect.js || test -e test/redirect.js || { echo 'FAIL redirect has no test'; exit 1; }`).
		Forbid(v1alpha1.ForbidRule{Name: "frozen", Paths: []v1alpha1.Glob{"src/legacy/**"}, Reason: "Frozen until the migration ends."}).
		Review("security").Apply()
	lane := contract.Lane("fix-redirect").Brief("After the OAuth callback, send the user to the page they asked for.").Scope("src/auth/**", "test/**").Create()
	reviewer, colleague := w.Reviewer("security"), w.Person("colleague", fixture.Reviewer)
	w.Grant(colleague, "signoff", "reviewers", "security")
	lanes := reviewer.Dashboard() + "/lanes/" + w.Namespace + "/"
	b := browser.Start(t).Tolerate("status of 409").Resize(1440, 1300)

	// The log of a running agent is text, and goes on without a reload.
	lane.AwaitPaused()
	b.Open(lanes+lane.Name+"/logs").Await(".lane-log", "Reading <img src=x> in src/auth ��[2J").Screenshot("lane-running")
	lane.Resume().AwaitAttempt(2).Await(v1alpha1.PhaseReviewing)
	b.Await(".lane-log", "Finished.").Await("#standing", "sign-off by security")

	// The page was opened before there was a revision, so it offers nothing until that has been looked at.
	first := lane.Status.Revision
	b.Await("#moved-on", first[:8]).AwaitGone("#decide-buttons button").Click("#anew").Await("#open-signoff-security").Screenshot("lane-change")
	b.Click("#lane-tabs a").Await("#row-lint", "Passed", "Reused").Await("#row-test", "Failed", "Passed").Screenshot("lane-review")
	b.Click("#row-test a").Await(".lane-log", "FAIL redirect has no test").Await("#caveat", "not the current one").Screenshot("lane-evidence")
	b.Click("#lane-tabs a").Click("#row-lint td:last-child a").Await("#viewer", "Reused from").Await(".lane-log", "No problems in 1 file.")

	// Only the tab with the diff signs off. While the reviewer types there, a colleague sends the change back.
	b.AwaitGone("#open-signoff-security").Click("#review-security").Await(".diff", "startsWith")
	b.Click("#open-signoff-security").Type("#signoff-security-note", "Stays on-site.").Screenshot("lane-dialog")
	expect.NoError(t, lane.Reject(colleague, "security", objection))
	second := lane.AwaitAttempt(3).Await(v1alpha1.PhaseReviewing).Status.Revision
	b.Await("dialog[open]", "Revision"+first, "it is now at "+second[:8]).Await("#signoff-security-send:disabled").Await("#standing", "sign-off by security").Screenshot("lane-stale")
	// A page whose updates had stopped would still send the form.
	browser.Eval[bool](b, `setTimeout(() => document.querySelector("dialog[open] form").submit()) > 0`)
	b.Await("#refusal", "Nothing was recorded", first[:8], second[:8], "Stays on-site.").Screenshot("lane-refused")
	lane.Refresh().ExpectResults("signoff/security", failed)

	b.Click("#anew").Await("#open-signoff-security")
	browser.Eval[bool](b, `!document.querySelector("#open-signoff-security").focus()`)
	b.Press(kb.Enter).Await("dialog[open]", second).Press("Read it." + kb.Tab + kb.Tab + kb.Enter)
	b.Await("#receipt", reviewer.Name+" signed off as security", second[:8]).Await("#standing", "Succeeded").Screenshot("lane-succeeded")
	signed := lane.AwaitPublished().ExpectResults("signoff/security", failed, passed)[1].Spec
	expect.Alike(t, "who signed what", []string{signed.Producer.User, signed.Revision}, []string{reviewer.Name, second})
	expect.Contains(t, signed.Summary, "Read it.")

	fixture.Eventually(t, "the lane to be remembered", func() bool { return lane.Refresh().Status.Context.Remembered })
	later := contract.Lane("logout").Brief("Redirect after logout, and check the host.").Scope("src/auth/**", "test/**").Create().Await(v1alpha1.PhaseReviewing)
	b.Open(lanes+later.Name+"/context").Await("#bundle", "Signature verified").Await("#dimension-policy", "Frozen until the migration ends.").
		Await("#dimension-memory .lane-passage", "Cited", objection).Screenshot("lane-context")
}
