package webhooks

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Another mutating webhook may run after ours, or ours may be missing.
func TestAuditOfAnAttestation(t *testing.T) {
	lane := &v1alpha1.AgentLane{Status: v1alpha1.LaneStatus{Revision: "r", Requirements: []v1alpha1.Requirement{
		{Name: "staging", Type: v1alpha1.EvidenceExternal, State: v1alpha1.StateRunning, Sequence: 7, Evidence: "reserved"},
	}}}
	lane.Name = "fix"
	type evidence = v1alpha1.Evidence
	for name, tc := range map[string]struct {
		summary  string
		edit     func(*evidence)
		admitted bool
	}{
		"no summary":     {" \n", func(*evidence) {}, true},
		"a long summary": {strings.Repeat("é\r\r\n\x00", 2000), func(*evidence) {}, true},
		"another label":  {"ok", func(e *evidence) { e.Labels["team"] = "a" }, true},
		"the label":      {"ok", func(e *evidence) { e.Labels[v1alpha1.LabelLane] = "other" }, false},
		"the owner":      {"ok", func(e *evidence) { e.OwnerReferences = nil }, false},
		"the user":       {"ok", func(e *evidence) { e.Spec.Producer.User = "other" }, false},
		"the sequence":   {"ok", func(e *evidence) { e.Spec.Sequence++ }, false},
		"coverage":       {"ok", func(e *evidence) { e.Spec.Coverage = &v1alpha1.Coverage{} }, false},
		"the summary":    {"ok", func(e *evidence) { e.Spec.Summary = "\x1b[2J" }, false},
	} {
		claim := &evidence{Spec: v1alpha1.EvidenceSpec{Revision: "r", Check: "staging", Result: v1alpha1.ResultFailed, Summary: tc.summary}}
		got, err := attest(claim, lane, "ci")
		if err != nil || strings.TrimSpace(got.Spec.Summary) == "" {
			t.Fatalf("%s: %+v, %v", name, got, err)
		}
		tc.edit(got)
		want, err := attest(got, lane, "ci")
		if err == nil {
			err = checkAttested(got, want)
		}
		if (err == nil) != tc.admitted {
			t.Errorf("%s: %v", name, err)
		}
	}
}
