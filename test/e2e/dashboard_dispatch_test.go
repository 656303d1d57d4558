//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/browser"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestDispatchFormStartsALaneWithTheContextThatWasShown(t *testing.T) {
	const edit = "Only the <b>callback</b> matters."
	w := fixture.New(t)
	contract := w.Repository(fixture.Files{
		"src/auth/callback.js": "old\n", "src/auth/session.js": "old\n", "package.json": `{"dependencies": {"express": "5"}}`,
		"CODEOWNERS":           "/src/auth/ @acme/identity\n",
		".lanekeeper/style.md": "# Naming\n\nUse nouns.\n\n# Errors\n\nWrap each error with what was being done.\n",
	}).Contract().Agent(`echo new >src/auth/callback.js`).Review("security", "src/billing/**").
		Forbid(v1alpha1.ForbidRule{Name: "no-moment", Dependencies: []v1alpha1.Package{"moment"}, Reason: "Use Intl."}).Apply()
	author := w.Person("author", fixture.LaneAuthor)
	b := browser.Start(t).Resize(1440, 900).Open(author.Dashboard()+"/dispatch").Await("#verdict", "No verdict yet").Screenshot("dispatch-empty")

	b.Type("#brief", "After the OAuth callback, send the user to the page they asked for.").Type("#scope", "src/auth/**").Type("#name", "fix-redirect").
		Click(".dispatch-more summary").Type("#dependencies", "moment").Await("#verdict", "Refused", "/no-moment", "Use Intl.").Screenshot("dispatch-refused")
	b.Press(strings.Repeat(kb.Backspace, len("moment"))).Await("#verdict", "Would be admitted").Screenshot("dispatch-admitted")

	b.Click("#hold").Await("#held").Screenshot("dispatch-building").Await("#prompt", "session.js", "@acme/identity").Screenshot("dispatch-context")
	browser.Eval[bool](b, `document.querySelector("#system").value = "", true`)
	b.Type("#system", edit).Await("#release:disabled").Screenshot("dispatch-edited").Click("#save").Await("#prompt", edit).Screenshot("dispatch-saved")
	previewed := browser.Eval[string](b, `document.querySelector("#prompt").textContent`)
	bundle := browser.Eval[string](b, `document.querySelector("[name=bundle]").value`)
	b.Click("#release").Await("#lane-head", "fix-redirect")

	lane := contract.Lane("fix-redirect").Refresh().AwaitPublished()
	expect.Alike(t, "runs", lane.Runs(), "prepare prepare agent verify publish")
	expect.Alike(t, "the bundle", lane.Status.Context.Bundle.Digest, bundle)
	told := author.Kubectl("lane", "context", lane.Name, "--attempt=1")
	expect.Contains(t, told, strings.TrimSpace(previewed), edit)
	expect.Lacks(t, told, "@acme/identity")
}

func TestDiffShowsWhatChangedSinceMyRejection(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{
		"src/auth/redirect.js": "import { log } from '../log.js';\n\n// Where to go after the callback.\nexport function next(request) {\n  log.debug('redirecting');\n  return '/';\n}\n",
		"src/auth/legacy.js":   "export const legacy = true;\n", "docs/login.md": "# Login\n", "tools/release.sh": "make dist\n",
	})
	lane := repo.Contract().AgentByAttempt(`
		sed -i "s|  return '/';|  const to = request.query.next;\n  return to.startsWith('/') ? to : '/';|" src/auth/redirect.js
		rm src/auth/legacy.js; mv docs/login.md docs/sign-in.md; chmod +x tools/release.sh; ln -s sign-in.md docs/index.md
		printf 'PNG\0' >docs/flow.png; printf 'export const admin = false; /* \342\200\256 } <img src=x> */\n' >src/auth/roles.js`, `
		sed -i "s|to.startsWith('/')|& \&\& !to.startsWith('//')|" src/auth/redirect.js; rm src/auth/roles.js`).
		Review("security").Apply().Lane("fix-redirect").Brief("After the OAuth callback, send the user to the page they asked for.").
		Create().Await(v1alpha1.PhaseReviewing)
	reviewer, first := w.Reviewer("security"), lane.Status.Revision
	address := reviewer.Dashboard() + "/lanes/" + w.Namespace + "/" + lane.Name + "/diff"

	b := browser.Start(t).Resize(1440, 1500).Open(address).
		Await(".diff", "docs/login.md → docs/sign-in.md", "symbolic link", "regular file → executable", "U+202E } <img src=x>").
		Until(`document.querySelector(".add .k, #diff-plain") !== null`).
		Await("#diff-hazards", "1 binary file", "invisible characters").AwaitGone("#diff-since").Screenshot("diff")
	b.Press("jj").Until(`document.activeElement.closest("#file-2") !== null`)

	expect.NoError(t, lane.Reject(reviewer, "security", "Two slashes lead to another site. And drop roles.js."))
	lane.AwaitAttempt(2).Await(v1alpha1.PhaseReviewing)
	b.Await("#moved-on", lane.Status.Revision[:8]).Await(".diff", "U+202E") // what is being read stays as it was
	b.Resize(1440, 1000).Open(address).Click("#diff-since").Await("#diff-range", first[:8]+", which you rejected").
		Await("#file-1", "!to.startsWith('//')").Await("#file-2", "src/auth/roles.js").AwaitGone("#file-3").Screenshot("diff-since")
	expect.Alike(t, "added lines", browser.Eval[int](b, `document.querySelectorAll(".add").length`), 1)
}
