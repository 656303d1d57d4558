//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func recordOf(t *testing.T, w *fixture.Workspace, lane string) audit.Record {
	t.Helper()
	var (
		envelope  struct{ Payload []byte }
		statement audit.Statement
	)
	expect.NoError(t, json.Unmarshal([]byte(w.Kubectl("lane", "audit", lane, "--former", "--output=json")), &envelope))
	expect.NoError(t, json.Unmarshal(envelope.Payload, &statement))
	return statement.Predicate
}

func TestDeletingARunningLaneStopsItAndSealsIt(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(readme).Contract().Agent(`trap '' TERM` + fixture.Pause).Apply().Lane("deleted").Create()
	lane.AwaitPaused()

	// Kubernetes itself would leave the pod running.
	w.Kubectl("delete", "lane", lane.Name, "--cascade=orphan", "--timeout=2m")
	fixture.Eventually(t, "the pod to go", func() bool { return len(lane.Pods()) == 0 })

	record := recordOf(t, w, lane.Name)
	expect.Alike(t, "ending", record.Ending, audit.EndingDeleted)
	expect.Alike(t, "gaps", record.Gaps, nil)
	agent := record.Lane.Status.History[len(record.Lane.Status.History)-1]
	expect.Alike(t, "the agent's run", agent.Outcome, v1alpha1.OutcomeInterrupted)
	expect.Alike(t, "its images, ours and the contract's", len(agent.Images), 2)
	expect.Contains(t, strings.Join(record.Images, " "), record.Contracts[0].Spec.Image+"@sha256:")
}

func TestDeletingANamespaceSealsItsLanes(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().Agent("echo new >note").Review("security", "note").Apply()
	lane := contract.Lane("waiting").Create().Await(v1alpha1.PhaseReviewing)
	issued := strings.Fields(w.Kubectl("get", "evidence", "--output=name"))

	w.Kubectl("delete", "namespace", w.Namespace, "--timeout=3m")

	record := recordOf(t, w, lane.Name)
	expect.Alike(t, "ending", record.Ending, audit.EndingDeleted)
	expect.Alike(t, "the contract", record.Contracts[0].Name, contract.Name)
	expect.Alike(t, "Evidence, of policy and a check at least", len(record.Evidence), max(2, len(issued)))
	expect.Alike(t, "gaps", record.Gaps, nil)
}
