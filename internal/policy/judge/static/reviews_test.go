package static

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestOneRequestCarriesARolesReasons(t *testing.T) {
	v := Verdict{Reviews: byRole([]policy.Review{
		{Role: "b", Rule: "x", Why: "x1"}, {Role: "a", Rule: "x", Why: "x1"}, {Role: "b", Rule: "x", Why: "x2"}, {Role: "b", Rule: "y", Why: "y1"},
	})}
	expect.Equal(t, "requests", v.PerRole(), []policy.Review{{Role: "a", Why: "x1"}, {Role: "b", Why: "x1; y1; x2"}})
}

func TestNoReasonCrowdsOutAnother(t *testing.T) {
	long := strings.Repeat("é", maxWhy)
	for _, tt := range []struct {
		reasons []string
		ending  string
	}{
		{[]string{long, "safeguard CI"}, "é…; safeguard CI"},
		{[]string{long, long, long, long, "safeguard CI", long, long}, "é…; safeguard CI; and 2 more in the policy's log"},
		{strings.Fields("a b c d e f g"), "a; b; c; d; e; f; g"},
	} {
		if got := fit(tt.reasons); len(got) > maxWhy || !strings.HasSuffix(got, tt.ending) {
			t.Errorf("got %d bytes, want them to end in %q: %s", len(got), tt.ending, got)
		}
	}
}

func TestADoubtGoesToTheSafeguardsReviewer(t *testing.T) {
	asked := []policy.Review{{Role: "lead", Rule: "rule dates", Why: `rule dates: "a\nb": adds a name`}}
	for mode, want := range map[string][]policy.Review{
		protocol.ModeChange: asked, protocol.ModeVerifyOnly: asked, protocol.ModeScratch: nil, protocol.ModeReadOnly: nil,
	} {
		s := protocol.Selection{Mode: mode, Safeguards: protocol.Safeguards{Reviewer: "lead"}}
		expect.Equal(t, mode, doubted(s, []policy.Violation{{Rule: "dates", File: "a\nb", Detail: "adds a name"}}), want)
	}
}
