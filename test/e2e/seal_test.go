//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
)

func recordOf(t *testing.T, w *fixture.Workspace, lane string) audit.Record {
	t.Helper()
	var (
		envelope  struct{ Payload []byte }
		statement audit.Statement
	)
	fixture.Must(t, json.Unmarshal([]byte(w.Kubectl("lane", "audit", lane, "--former", "--output=json")), &envelope))
	fixture.Must(t, json.Unmarshal(envelope.Payload, &statement))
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
	fixture.Equal(t, "ending", record.Ending, audit.EndingDeleted)
	fixture.Equal(t, "gaps", record.Gaps, nil)
	agent := record.Lane.Status.History[len(record.Lane.Status.History)-1]
	fixture.Equal(t, "the agent's run", agent.Outcome, v1alpha1.OutcomeInterrupted)
	fixture.Equal(t, "its images, ours and the contract's", len(agent.Images), 2)
	fixture.Contains(t, strings.Join(record.Images, " "), record.Contracts[0].Spec.Image+"@sha256:")
}

func TestDeletingANamespaceSealsItsLanes(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().Agent("echo new >note").Review("security", "note").Apply()
	lane := contract.Lane("waiting").Create().Await(v1alpha1.PhaseReviewing)
	issued := strings.Fields(w.Kubectl("get", "evidence", "--output=name"))

	w.Kubectl("delete", "namespace", w.Namespace, "--timeout=3m")

	record := recordOf(t, w, lane.Name)
	fixture.Equal(t, "ending", record.Ending, audit.EndingDeleted)
	fixture.Equal(t, "the contract", record.Contracts[0].Name, contract.Name)
	fixture.Equal(t, "Evidence, of policy and a check at least", len(record.Evidence), max(2, len(issued)))
	fixture.Equal(t, "gaps", record.Gaps, nil)
}
