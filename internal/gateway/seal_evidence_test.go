package gateway

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// lagging is an API server that stores two Evidence, and whose cache has one of them.
type lagging struct{ client.Client }

func (lagging) List(_ context.Context, list client.ObjectList, opts ...client.ListOption) error {
	n := 2
	if new(client.ListOptions).ApplyOptions(opts).AsListOptions().ResourceVersion == "0" {
		n = 1
	}
	list.(*v1alpha1.EvidenceList).Items = make([]v1alpha1.Evidence, n)
	return nil
}

func TestTheRecordGetsAllEvidenceThatTheLaneCounts(t *testing.T) {
	var api memoryAPI
	api.Cluster = lagging{}
	for counted, want := range map[int32]int{1: 1, 2: 2, 3: 2} {
		lane := &v1alpha1.AgentLane{}
		lane.Status.Inventory.Evidence = counted
		if found, err := api.evidenceOf(t.Context(), lane); err != nil || len(found) != want {
			t.Errorf("the lane counts %d: got %d, %v; want %d", counted, len(found), err, want)
		}
	}
}
