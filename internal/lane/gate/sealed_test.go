package gate_test

import (
	"encoding/json"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// After an upgrade, the sealer may see a lane before the gate has rewritten its status.
func TestSealingReadsUnversionedBookkeeping(t *testing.T) {
	ledger := decisions.Ledger{Version: decisions.Version, Entries: []decisions.Entry{{Kind: decisions.Verify, Author: "dana"}}}
	const record = `, "record": {"digest": "sha256:1", "decisions": 1}`
	for name, tt := range map[string]struct {
		status         string
		closed, sealed bool
	}{
		"ended":               {`"phase": "Succeeded", "bookkeeping": {"decisions": 1}`, true, false},
		"with its record":     {`"phase": "Succeeded", "bookkeeping": {"decisions": 1}` + record, true, true},
		"a request is unread": {`"phase": "Succeeded", "bookkeeping": {}` + record, false, false},
		"verifying again":     {`"phase": "Succeeded", "bookkeeping": {"decisions": 1, "reverifying": true, "verifyAfter": 4}` + record, false, false},
		"retracting":          {`"phase": "Cancelled", "bookkeeping": {"decisions": 1, "retracting": true, "verdict": "Success"}` + record, false, false},
	} {
		lane := &v1alpha1.AgentLane{}
		lane.Annotations = map[string]string{v1alpha1.AnnotationLedger: ledger.String()}
		expect.NoError(t, json.Unmarshal([]byte("{"+tt.status+"}"), &lane.Status))
		expect.Equal(t, name+": closed", gate.Closed(lane), tt.closed)
		expect.Equal(t, name+": sealed", gate.Sealed(lane), tt.sealed)
	}
}
