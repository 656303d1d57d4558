package state_test

import (
	"encoding/json"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// The fixtures of test/release hold the rest of the unversioned bookkeeping.
func TestUpgrade(t *testing.T) {
	type status = v1alpha1.LaneStatus
	afterward := func(s status) any { return string(s.Afterward) }
	for name, tt := range map[string]struct {
		old  string
		get  func(status) any
		want any
	}{
		"a grant":      {`"bookkeeping": {"grant": "1.50"}`, func(s status) any { return string(s.Queue.Grant) }, "1.50"},
		"a renewal":    {`"bookkeeping": {"renewedAtAttempts": 3}`, func(s status) any { return int(s.Renewal.Attempts) }, 3},
		"a baseline":   {`"bookkeeping": {"baselines": [{"check": "test"}]}`, func(s status) any { return s.Baselines[0].Check }, "test"},
		"a trial":      {`"run": {"step": "Baseline"}, "bookkeeping": {"onBase": "test"}`, func(s status) any { return string(s.Run.Check) }, "test"},
		"a merge":      {`"bookkeeping": {"baseParents": ["a", "b"]}`, func(s status) any { return s.BaseParents[1] }, "b"},
		"a diagnosis":  {`"bookkeeping": {"failure": {"diagnosis": "no port"}}`, func(s status) any { return s.Diagnosis }, "no port"},
		"verifying":    {`"phase": "Succeeded", "bookkeeping": {"reverifying": true, "verifyAfter": 4}`, afterward, "Verifying"},
		"obstructed":   {`"phase": "Succeeded", "bookkeeping": {"reverifying": true, "verifyAfter": 4, "obstacle": {"reason": "PodRefused"}}`, afterward, "Blocked"},
		"not verified": {`"phase": "Succeeded", "conditions": [{"type": "Verified", "status": "False"}], "bookkeeping": {"verifyAfter": 4}`, afterward, "NotVerified"},
		"retracting":   {`"phase": "Cancelled", "bookkeeping": {"retracting": true, "verdict": "Success"}`, afterward, "Retracting"},
	} {
		var lane v1alpha1.AgentLane
		expect.NoError(t, json.Unmarshal([]byte("{"+tt.old+"}"), &lane.Status))
		upgraded := state.Upgrade(&lane)
		expect.Equal(t, name, tt.want, tt.get(upgraded.Status))
		expect.Equal(t, name+", again", upgraded, state.Upgrade(upgraded))
	}
}
