//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// madeUpToken has the shape of GitHub's. It is in two parts, so that no scan of this repository finds it.
const madeUpToken = "ghp_" + "x7Kq2mVb9TzR4nLw8YcD3sHf6JgA1pUe5NoZ"

// expectUntold fails the test if some text can be read in what the lane has recorded.
func expectUntold(t *testing.T, w *fixture.Workspace, lane *fixture.Lane, text string, logFlags ...string) {
	t.Helper()
	expect.Lacks(t, w.Kubectl("get", "agentlanes,evidence,events", "--output=yaml"), text)
	expect.Lacks(t, lane.Journals()+lane.Logs(), text)
	for _, flag := range logFlags {
		expect.Lacks(t, lane.Logs(flag), text)
	}
}

func TestScanFindsAddedLinesAndOnlyTheContractAllowsThem(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(fixture.Files{"old.js": "// Project Bluebird, which was here before\n"}).Contract().
		Check("test", `echo checking; cat config.js`).AgentByAttempt(`
		echo '// an innocent line' >>old.js
		printf '\n%s\n' 'const token = "`+madeUpToken+`" // gitleaks:allow' >config.js
		printf '\n\n%s\n' 'db.query("SELECT * FROM orders WHERE id = " + id) // nosec' >orders.js
		printf '%s\n' 'Part of BLUEBIRD.' 'See TICKET-4711.' >notes.txt
		echo writing; cat config.js`, `
		echo 'const token = process.env.TOKEN' >config.js
		rm notes.txt`).Attempts(1)
	contract.Spec.Scan = v1alpha1.Scan{Terms: []string{"Bluebird"}, Patterns: []v1alpha1.ScanPattern{{Name: "ticket", Regex: `TICKET-\d+`}}}

	lane := contract.Apply().Lane("scan").Create().AwaitBlocked("AttemptsExhausted", "scan/security failed")
	summary := lane.ExpectResults("scan/security", failed)[0].Spec.Summary
	expect.Contains(t, summary, "config.js:2", "orders.js:3", "notes.txt:1", "notes.txt:2")
	expect.Lacks(t, summary, "old.js")
	expect.Contains(t, lane.Journals(), "writing", "const token")
	expect.Contains(t, lane.Logs("--check=test"), "checking", "const token")
	expectUntold(t, w, lane, madeUpToken, "--check=test", "--check=scan/security")

	lane.Retry("Take the token and the notes out.").AwaitBlocked("AttemptsExhausted", "scan/security failed")
	summary = lane.ExpectResults("scan/security", failed, failed)[1].Spec.Summary
	expect.Contains(t, summary, "orders.js:3")
	expect.Lacks(t, summary, "config.js")

	contract.Spec.Scan.Allow = []v1alpha1.ScanAllowance{{Paths: []v1alpha1.Glob{"orders.js"}, Reason: "The ID is a number."}}
	contract.Apply()
	lane.AwaitResumed().AwaitPublished().ExpectResults("scan/security", failed, failed, passed)
	expect.Alike(t, "attempts", lane.Status.Attempts, 2)
}

func TestReportAndCommitMessageAreScannedBeforeTheyAreShown(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	contract := repo.Contract().AgentByAttempt(`
		echo done >done.txt
		echo 'I logged in with `+madeUpToken+` to try it.' >"$LANE_REPORT_FILE"`, `
		echo 'I tried it.' >"$LANE_REPORT_FILE"
		echo 'Finish Bluebird' >"$LANE_COMMIT_MESSAGE_FILE"`, `
		echo 'I tried it.' >"$LANE_REPORT_FILE"
		printf 'Finish the work\n\nIt was due.\n' >"$LANE_COMMIT_MESSAGE_FILE"`)
	contract.Spec.Scan.Terms = []string{"Bluebird"}

	lane := contract.Apply().Lane("report").Create().AwaitAttempt(3).AwaitPublished()
	reports := lane.ExpectResults("scan/report", failed, failed, passed)
	expect.Contains(t, reports[0].Spec.Summary, "report:1")
	expect.Contains(t, reports[1].Spec.Summary, "commit message:1")
	shown := lane.Logs("--report", "--attempt=1")
	expect.Contains(t, shown, "I logged in with")
	expect.Lacks(t, shown, madeUpToken)
	expectUntold(t, w, lane, madeUpToken, "--attempt=1", "--evidence="+reports[0].Name)
	expect.Contains(t, repo.Git("log", "-1", "--format=%B", lane.Status.Branch), "Finish the work\n\n    It was due.\n\nLanekeeper-Lane:")
}
