package metrics

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func ago(seconds time.Duration) *metav1.Time {
	return new(metav1.NewTime(now.Add(-seconds * time.Second)))
}

type status = v1alpha1.LaneStatus

func in(phase v1alpha1.Phase, seconds time.Duration) status {
	return status{Phase: phase, PhaseSince: ago(seconds)}
}

func holding(slot v1alpha1.Slot, s status, seconds time.Duration) status {
	s.Queue.Slot, s.WaitSince = slot, ago(seconds)
	return s
}

func awaitingSignOff(s status, seconds time.Duration) status {
	s.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: "AwaitingSignOff"}}
	s.WaitSince = ago(seconds)
	return s
}

func TestOfTransition(t *testing.T) {
	running := status{Run: &v1alpha1.Run{Pod: "p"}}
	ended := func(step v1alpha1.Step, outcome v1alpha1.Outcome, seconds time.Duration) status {
		return status{History: []v1alpha1.Run{{Pod: "p", Step: step, Outcome: outcome, StartTime: *ago(seconds), EndTime: ago(0)}}}
	}
	verified := func(seconds time.Duration) status {
		return ended(v1alpha1.StepVerify, v1alpha1.OutcomeCompleted, seconds)
	}
	spent := func(input, cached, output int64, cost v1alpha1.Amount) (s status) {
		s.Usage = v1alpha1.Usage{InputTokens: input, CachedTokens: cached, OutputTokens: output, Cost: cost}
		return s
	}
	denied := func(total int64, items ...v1alpha1.Tallied) (s status) {
		s.Denials = v1alpha1.Tally{Total: total, Items: items}
		return s
	}
	external := func(state v1alpha1.RequirementState, evidence string) status {
		return status{Requirements: []v1alpha1.Requirement{{Name: "ci", State: state, Evidence: evidence}}}
	}
	evidence := []v1alpha1.Evidence{
		{ObjectMeta: metav1.ObjectMeta{Name: "attested"}, Spec: v1alpha1.EvidenceSpec{Check: "ci", Type: v1alpha1.EvidenceExternal, Result: v1alpha1.ResultFailed}},
		{ObjectMeta: metav1.ObjectMeta{Name: "issued"}, Spec: v1alpha1.EvidenceSpec{Check: "ci", Type: v1alpha1.EvidenceCheck, Result: v1alpha1.ResultPassed}},
	}
	pending, acting, planning := in(v1alpha1.PhasePending, 90), in(v1alpha1.PhaseActing, 0), in(v1alpha1.PhasePlanning, 500)

	for name, tt := range map[string]struct {
		old, next status
		want      []Sample
	}{
		"a new lane":     {status{}, pending, nil},
		"the same phase": {pending, pending, nil},
		"the next phase": {pending, acting, []Sample{{PhaseSeconds, "", "Pending", 90}}},
		"a clock behind": {in(v1alpha1.PhasePending, -5), acting, []Sample{{PhaseSeconds, "", "Pending", 0}}},
		"the end":        {pending, in(v1alpha1.PhaseFailed, 0), []Sample{{PhaseSeconds, "", "Pending", 90}, {EndedLanes, "", "Failed", 1}}},
		"after the end":  {in(v1alpha1.PhaseSucceeded, 9), in(v1alpha1.PhaseSucceeded, 9), nil},

		"still queued": {holding(v1alpha1.SlotQueued, pending, 60), holding(v1alpha1.SlotQueued, pending, 60), nil},
		"its turn":     {holding(v1alpha1.SlotQueued, pending, 60), pending, []Sample{{WaitSeconds, "", "queue", 60}}},
		"from funds to the queue": {holding(v1alpha1.SlotAwaitingFunds, pending, 7), holding(v1alpha1.SlotQueued, pending, 0),
			[]Sample{{WaitSeconds, "", "funds", 7}}},
		"a plan is signed off": {awaitingSignOff(planning, 400), acting, []Sample{{PhaseSeconds, "", "Planning", 500}, {WaitSeconds, "", "review", 400}}},

		"a verification of 30 s":    {running, verified(30), []Sample{{VerificationSeconds, "", "", 30}}},
		"a verification of 31 s":    {running, verified(31), []Sample{{VerificationSeconds, "", "", 31}, {SlowVerifications, "", "", 1}}},
		"one that had ended before": {verified(31), verified(31), nil},
		"one that gave no answer":   {running, ended(v1alpha1.StepVerify, v1alpha1.OutcomeError, 99), nil},
		"another step":              {running, ended(v1alpha1.StepAgent, v1alpha1.OutcomeCompleted, 99), nil},

		"spending": {spent(100, 10, 5, "0.25"), spent(300, 60, 12, "1"),
			[]Sample{{Tokens, "", "input", 150}, {Tokens, "", "cached", 50}, {Tokens, "", "output", 7}, {Cost, "", "", 0.75}}},
		"totals that start afresh": {spent(100, 10, 5, "0.25"), status{}, nil},
		"denials, some unnamed": {
			denied(3, v1alpha1.Tallied{Name: "a", Count: 1}, v1alpha1.Tallied{Name: "b", Count: 2}),
			denied(10, v1alpha1.Tallied{Name: "a", Count: 1}, v1alpha1.Tallied{Name: "b", Count: 4}, v1alpha1.Tallied{Name: "c", Count: 1}),
			[]Sample{{Denials, "b", "hook", 2}, {Denials, "c", "hook", 1}, {Denials, Other, "hook", 4}}},

		"an attestation is taken up": {external(v1alpha1.StateRunning, "attested"), external(v1alpha1.StateFailed, "attested"), []Sample{{Evidence, "ci", "Failed", 1}}},
		"it is not yet":              {external(v1alpha1.StateRunning, "attested"), external(v1alpha1.StateRunning, "attested"), nil},
		"it was before":              {external(v1alpha1.StateFailed, "attested"), status{}, nil},
		"none came":                  {external(v1alpha1.StateRunning, "absent"), status{}, nil},
		"our own counts when issued": {external(v1alpha1.StateRunning, "issued"), external(v1alpha1.StatePassed, "issued"), nil},
	} {
		got := OfTransition(&v1alpha1.AgentLane{Status: tt.old}, &tt.next, evidence, now)
		if diff := cmp.Diff(tt.want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestOfEvidence(t *testing.T) {
	type spec = v1alpha1.EvidenceSpec
	const passed, failed = v1alpha1.ResultPassed, v1alpha1.ResultFailed
	run := func(sequence int32, result v1alpha1.Result, changes ...func(*spec)) v1alpha1.Evidence {
		s := spec{Check: "test", Type: v1alpha1.EvidenceCheck, Sequence: sequence, Result: result, Inputs: v1alpha1.Inputs{Digest: "same"}}
		for _, change := range changes {
			change(&s)
		}
		return v1alpha1.Evidence{Spec: s}
	}
	reused := func(s *spec) { s.ReusedFrom = "earlier" }
	review := func(s *spec) { s.Type = v1alpha1.EvidenceReview }
	unknown := func(s *spec) { s.Inputs.Digest = "" }
	flake := []Sample{{FlakyChecks, "test", "", 1}}

	// The last of each list is new.
	for name, tt := range map[string]struct {
		evidence []v1alpha1.Evidence
		also     []Sample
	}{
		"the first": {[]v1alpha1.Evidence{run(1, failed)}, nil},
		"a bypass":  {[]v1alpha1.Evidence{run(1, failed), run(2, v1alpha1.ResultBypassed)}, []Sample{{Bypasses, "test", "", 1}}},
		"reuse":     {[]v1alpha1.Evidence{run(1, failed), run(2, passed, reused)}, []Sample{{ReusedEvidence, "test", "", 1}}},
		"broken rules": {[]v1alpha1.Evidence{run(1, failed, func(s *spec) { s.BrokenRules = []string{"a", "b"} })},
			[]Sample{{Denials, "a", "tree", 1}, {Denials, "b", "tree", 1}}},

		"a pass after a failure":   {[]v1alpha1.Evidence{run(1, failed), run(2, passed)}, flake},
		"a failure after a pass":   {[]v1alpha1.Evidence{run(1, passed), run(2, failed)}, flake},
		"with an error between":    {[]v1alpha1.Evidence{run(1, passed), run(2, v1alpha1.ResultError), run(3, failed)}, flake},
		"with reuse between":       {[]v1alpha1.Evidence{run(1, failed), run(2, passed, reused), run(3, passed)}, flake},
		"the same as the last":     {[]v1alpha1.Evidence{run(2, passed), run(1, failed), run(3, passed)}, nil},
		"an error is no verdict":   {[]v1alpha1.Evidence{run(1, passed), run(2, v1alpha1.ResultError)}, nil},
		"a repair":                 {[]v1alpha1.Evidence{run(1, failed, func(s *spec) { s.Inputs.Digest = "old" }), run(2, passed)}, nil},
		"another check":            {[]v1alpha1.Evidence{run(1, failed, func(s *spec) { s.Check = "lint" }), run(2, passed)}, nil},
		"unknown inputs":           {[]v1alpha1.Evidence{run(1, failed, unknown), run(2, passed, unknown)}, nil},
		"a reviewer's second mind": {[]v1alpha1.Evidence{run(1, failed, review), run(2, passed, review)}, nil},
	} {
		last := len(tt.evidence) - 1
		want := append([]Sample{{Evidence, "test", string(tt.evidence[last].Spec.Result), 1}}, tt.also...)
		if diff := cmp.Diff(want, OfEvidence(&tt.evidence[last], tt.evidence[:last])); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
