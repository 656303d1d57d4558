package integration

import (
	"crypto/ed25519"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestTheSweepIndexesARecordOfAnEarlierRelease(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := newLane(o.name)
	lane.Name, lane.UID, lane.Status = "old", "old", v1alpha1.LaneStatus{Commit: strings.Repeat("c", 40), Tree: strings.Repeat("e", 40)}
	statement := audit.Compose(audit.Input{Lane: lane, NamespaceUID: "tenant"})
	id := statement.Predicate.ID()
	envelope := expect.Must(audit.Seal(statement, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))
	expect.NoError(t, o.blobs.Keep(t.Context(), store.RecordsKey(o.name, "tenant", lane.Name).Join(id), envelope))
	s := o.sweeper()
	expect.NoError(t, s.pass(3))
	s.wantStored(true, store.CommitKey(o.name, "tenant", lane.Status.Tree).Join(lane.Name, id))
}
