package integration

import (
	"os"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/gitops"
)

// No controller runs here. The contract gets an annotation from admission, and defaults from its schema.
func TestWhatIsAppliedHasNoDriftAndIsNotHealthyUnseen(t *testing.T) {
	for _, side := range []string{"--server-side=false", "--server-side"} {
		w := newWorkspace(t)
		_, err := w.kubectl("", "delete", "contract", "shop", "-n", w.name)
		expect.NoError(t, err)
		for _, file := range []string{"contract.yaml", "lane.yaml"} {
			sample, err := os.ReadFile("../../config/samples/" + file)
			expect.NoError(t, err)
			run := func(args ...string) string {
				t.Helper()
				output, err := w.kubectl(strings.ReplaceAll(string(sample), "namespace: demo", "namespace: "+w.name), append(args, side, "-n", w.name, "-f", "-")...)
				expect.NoError(t, err)
				return output
			}
			if health, _ := gitops.Assess(t, run("apply", "-o", "json")); health != gitops.Progressing {
				t.Errorf("%s is %v before the controller has seen it", file, health)
			}
			// The default status is stored by the first write after creation, which is the controller's where one runs.
			stored := run("apply", "-o", "json")
			if diff, again := run("diff"), run("apply", "-o", "json"); diff != "" || again != stored {
				t.Errorf("%s %s has the diff %q, and became:\n%s\nfrom:\n%s", side, file, diff, again, stored)
			}
		}
	}
}
