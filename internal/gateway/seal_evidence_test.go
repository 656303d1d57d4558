package gateway

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit/snapshots"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// lagging is an API server that stores two Evidence, and whose cache has one of them.
type lagging struct{ client.Client }

func (lagging) List(_ context.Context, list client.ObjectList, opts ...client.ListOption) error {
	evidence, ok := list.(*v1alpha1.EvidenceList)
	if !ok {
		return nil
	}
	evidence.Items = make([]v1alpha1.Evidence, 2)
	evidence.Items[0].UID, evidence.Items[1].UID = "first", "second"
	if new(client.ListOptions).ApplyOptions(opts).AsListOptions().ResourceVersion == "0" {
		evidence.Items = evidence.Items[:1]
	}
	return nil
}

func TestTheRecordGetsAllEvidenceThatTheLaneCounts(t *testing.T) {
	var api service
	api.Cluster = lagging{}
	for counted, want := range map[int32]int{1: 1, 2: 2, 3: 2} {
		lane := &v1alpha1.AgentLane{}
		lane.Status.Inventory.Evidence = counted
		if found, err := api.evidenceOf(t.Context(), lane); err != nil || len(found) != want {
			t.Errorf("the lane counts %d: got %d, %v; want %d", counted, len(found), err, want)
		}
	}
}

// Bookkeeping without a version holds the count, and the status has none until the gate rewrites it.
func TestALaneWithUnversionedBookkeepingIsSealedWithAllItsEvidence(t *testing.T) {
	for counted, gaps := range map[string][]string{"2": nil, "3": {"1 of the lane's 3 Evidence objects were deleted before they were copied"}} {
		var api service
		api.Cluster = lagging{}
		s := sealing{dossier: snapshots.Of(openStore(t), "demo", "uid")}
		expect.NoError(t, json.Unmarshal([]byte(`{"status": {"phase": "Failed", "bookkeeping": {"inventory": {"evidence": `+counted+`}}}}`), &s.Lane))
		expect.NoError(t, api.updateDossier(t.Context(), s))
		contents, err := s.dossier.Read(t.Context())
		expect.NoError(t, err)
		expect.Equal(t, "the count in the lane's copy", fmt.Sprint(contents.States[0].Lane.Status.Inventory.Evidence), counted)
		record := contents.Input(s.State, time.Time{})
		expect.Equal(t, "Evidence in the record", len(record.Evidence), 2)
		expect.Equal(t, "gaps", record.Gaps, gaps)
	}
}
