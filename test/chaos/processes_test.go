//go:build e2e

package chaos

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// A dead controller costs time and nothing else.
func killController(tr *trial) {
	tr.killRepeatedly(func() { tr.killComponent("manager") })
	expect.Alike(tr.t, "the runs that gave no answer", tr.lost(tr.names...), nil)
}

func killGateway(tr *trial) {
	tr.killRepeatedly(func() { tr.killComponent("gateway") })
}

func killAPIServer(tr *trial) {
	tr.killRepeatedly(func() {
		tr.onNode("kill-api-server")
		tr.awaitOperator()
	})
}

// killRepeatedly strikes at a moment of each of two lanes, while the others are wherever they are.
func (tr *trial) killRepeatedly(kill func()) {
	marks := tr.names[:2]
	if testing.Short() {
		marks = marks[:1]
	}
	tr.start(tr.names...)
	tr.at(steps, marks, func(string) { kill() })
	tr.recover()
}

// killComponent gives every replica SIGKILL. Its pods are then deleted, because the
// kubelet would wait longer before each restart, and slow down whatever runs next.
func (tr *trial) killComponent(component string) {
	var containers []string
	tr.until("the "+component+" to run", func() bool {
		containers = tr.containersOf(component)
		return len(containers) > 0
	})
	for _, id := range containers {
		tr.onNode("kill-container", id)
	}
	tr.Kubectl("delete", "pods", "--namespace="+fixture.OperatorNamespace, "--selector=app.kubernetes.io/component="+component)
	tr.awaitOperator()
}

// awaitOperator keeps the reviewer trying meanwhile, so that decisions meet the outage.
func (tr *trial) awaitOperator() {
	tr.until("the operator to answer", tr.OperatorAnswers)
}
