package requirements

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// Policy and the scans come from no check, so a bypass without a name would match them all.
func TestABypassWaivesOnlyTheCheckThatItNames(t *testing.T) {
	// The schema refuses a check without a name. Only with one is such a bypass eligible at all.
	shop := &v1alpha1.BackpressureContract{Spec: v1alpha1.ContractSpec{Checks: []v1alpha1.Check{
		{Name: "lint", Bypassable: true}, {Name: "test", Bypassable: true}, {Name: "", Bypassable: true, External: true},
	}}}
	for subject, want := range map[string][]string{"lint": {"lint"}, "": nil, protocol.PolicyCheck: nil} {
		assessment := Assess(Case{
			Lane:     &v1alpha1.AgentLane{},
			Terms:    contract.Terms{Contract: shop, Applied: []*v1alpha1.BackpressureContract{shop}},
			Revision: Revision{ID: "r1"},
			Ledger:   decisions.Ledger{Entries: []decisions.Entry{{Kind: decisions.Bypass, Subject: subject, Revision: "r1", Author: "dana"}}},
		})
		var met []string
		for _, r := range assessment.List {
			if Met(r) {
				met = append(met, r.Name)
			}
		}
		expect.Equal(t, "met after a bypass of '"+subject+"'", met, want)
	}
}
