//go:build e2e

package chaos

import (
	"encoding/json"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// sweepOften has the gateway delete in seconds what it would in hours, until the test ends.
// That lets a leak show, and gives the sweep every chance to take a blob that a lane still needs.
func sweepOften(t *testing.T) {
	w := fixture.Serial(t)
	w.Repository(fixture.Files{"README.md": ""}).Contract().Apply()
	const args = "/spec/template/spec/containers/0/args"
	var usual []string
	expect.NoError(t, json.Unmarshal([]byte(w.Kubectl("get", "deployment", "lanekeeper-gateway", "--namespace="+fixture.OperatorNamespace,
		"--output=jsonpath={.spec.template.spec.containers[0].args}")), &usual))
	rollOut := func(flags ...string) {
		value, err := json.Marshal(append(usual, flags...))
		expect.NoError(t, err)
		fixture.Run(t, `
			kubectl patch deployment lanekeeper-gateway --namespace lanekeeper-system --type json \
				--patch '[{"op": "replace", "path": "`+args+`", "value": `+string(value)+`}]'
			kubectl rollout status deployment lanekeeper-gateway --namespace lanekeeper-system`)
		w.AwaitOperator()
	}
	t.Cleanup(func() { rollOut() })
	rollOut("--sweep-interval=2s", "--sweep-grace=2s", "--artifact-retention=1s")
}
