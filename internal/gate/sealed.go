package gate

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
)

// Sealed reports whether a lane has the record of its latest ending.
func Sealed(lane *v1alpha1.AgentLane) bool {
	decisions, _ := ledger.Of(lane) // one that cannot be read has no entries, in the record too
	record := lane.Status.Record
	return Closed(lane) && record.Digest != "" && int(record.Decisions) == len(decisions.Entries)
}
