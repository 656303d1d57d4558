package runner

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

func TestARegressionTestMustFailByItself(t *testing.T) {
	const unshown = "Failed: t does not show the bug, because on the base it ended"
	for _, tt := range []struct {
		exit sandbox.Exit
		want string
	}{
		{sandbox.Exit{Status: 1}, "Passed: t shows the bug: on the base it ended."},
		{sandbox.Exit{OK: true}, "Failed: t passes on the base too, so it does not show the bug."},
		{sandbox.Exit{}, unshown + "."},
		{sandbox.Exit{Stopped: true}, unshown + "."},
		{sandbox.Exit{Unstarted: true}, unshown + "."},
		{sandbox.Exit{Status: 127}, unshown + ", which means that a program was not found."},
		{sandbox.Exit{Status: 137}, unshown + ", which means that a program was killed."},
	} {
		result, summary := protocol.CheckResult{}, output.Summary{Name: "t"}
		asRegression(trial{passed: tt.exit.OK, exit: tt.exit, story: "ended", timing: " after 1s"}).fill(&result, &summary)
		if diff := cmp.Diff(tt.want, summary.String()); diff != "" || summary.Passed != (result.Fingerprint == "") {
			t.Errorf("%+v has the fingerprint %q (-want +got):\n%s", tt.exit, result.Fingerprint, diff)
		}
	}
}
