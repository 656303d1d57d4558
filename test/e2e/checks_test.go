//go:build e2e

package e2e

import (
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestChecksStopAtTheFirstFailureAndAreReusedByInputs(t *testing.T) {
	inputs := func(glob v1alpha1.Glob) func(*v1alpha1.Check) {
		return func(c *v1alpha1.Check) { c.Inputs = []v1alpha1.Glob{glob} }
	}
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"docs/guide": "text\n", "src/app": "0\n"}).Contract().
		Agent(`echo "$LANE_ATTEMPT" >src/app`).
		Check("spelling", `echo "spelled in $(hostname)"`, inputs("docs/**")).
		Check("lint", `true`, inputs("src/**")).
		Check("test", `seq -f 'case %g ran' 500; cat src/app; grep -qx 2 src/app`).
		Check("build", `true`).Apply().
		Lane("order").Create().AwaitPublished()

	lane.ExpectResults("build", passed)
	summary := lane.ExpectResults("test", failed, passed)[0].Spec.Summary
	expect.Contains(t, summary, "Step 4 of 7 failed: test exited with status 1", "case 500 ran")
	expect.Lacks(t, summary, "case 1 ran")

	_, command, found := strings.Cut(summary, "Full log: kubectl ")
	if !found {
		t.Fatalf("the summary does not say how to get the log:\n%s", summary)
	}
	log := w.Requester.Kubectl(strings.Fields(command)...)
	expect.Contains(t, log, "case 1 ran", "case 500 ran", "exited with status 1")

	spelling := lane.ExpectResults("spelling", passed, passed)
	expect.Alike(t, "what the check with unchanged inputs cites", spelling[1].Spec.ReusedFrom, spelling[0].Name)
	expect.Contains(t, lane.Logs("--check=spelling"), "spelled in "+spelling[0].Spec.Producer.Pod)
	expect.Alike(t, "what the check with changed inputs cites", lane.ExpectResults("lint", passed, passed)[1].Spec.ReusedFrom, "")
}

func TestCheckThatMisbehavesIsFailed(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(readme).Contract().Attempts(4).
		With(func(s *v1alpha1.ContractSpec) { s.Sandbox.Resources.Limits.Memory = new(resource.MustParse("128Mi")) }).
		Agent(`echo "$LANE_ATTEMPT" >attempt`).
		Check("hangs", `if grep -x 1 attempt; then sleep 600; fi`, func(c *v1alpha1.Check) { c.Timeout = fixture.Duration(3 * time.Second) }).
		Check("swells", `if grep -x 2 attempt; then dd if=/dev/zero of=/dev/null bs=512M count=1 || exit 1; fi`).
		Check("rewrites", `touch untracked; if grep -x 3 attempt; then echo formatted >README.md; fi`).Apply().
		Lane("misbehaving").Create().AwaitPublished()

	expect.Contains(t, lane.ExpectResults("hangs", failed, passed, passed, passed)[0].Spec.Summary, "ran past its limit of 3s")
	expect.Contains(t, lane.ExpectResults("swells", failed, passed, passed)[0].Spec.Summary, "ran out of memory")
	expect.Contains(t, lane.ExpectResults("rewrites", failed, passed)[0].Spec.Summary, "changed 1 tracked file", "README.md")
	expect.Alike(t, "README.md", lane.File("README.md"), "A project.")
}
