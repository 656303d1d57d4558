package view

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// laneWith is a lane whose status has caught up with its decisions.
func laneWith(status v1alpha1.LaneStatus, ledger ...decisions.Entry) *v1alpha1.AgentLane {
	status.ObservedDecisions = int32(len(ledger))
	record := decisions.Ledger{Version: decisions.Version, Entries: ledger}
	return &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Name: "fix", UID: "one", Annotations: map[string]string{v1alpha1.AnnotationLedger: record.String()}},
		Spec:       v1alpha1.LaneSpec{Brief: "Fix it."},
		Status:     status,
	}
}

func awaiting() v1alpha1.LaneStatus {
	return v1alpha1.LaneStatus{Phase: v1alpha1.PhaseReviewing, Revision: "a", WaitingFor: "a sign-off", Requirements: []v1alpha1.Requirement{
		{Name: "signoff/x", Type: v1alpha1.EvidenceSignOff, State: v1alpha1.StatePending},
	}}
}

func TestStandingAndOffers(t *testing.T) {
	in := func(phase v1alpha1.Phase, conditions ...metav1.Condition) *v1alpha1.AgentLane {
		return laneWith(v1alpha1.LaneStatus{Phase: phase, WaitingFor: "it", Conditions: conditions})
	}
	retried := func(effect v1alpha1.RetryEffect) *v1alpha1.AgentLane {
		return laneWith(v1alpha1.LaneStatus{Phase: v1alpha1.PhaseBlocked, WaitingFor: "it", Retry: effect})
	}
	behind := laneWith(awaiting(), decisions.Entry{Kind: decisions.Reject})
	behind.Status.ObservedDecisions = 0
	deleted := laneWith(awaiting())
	deleted.DeletionTimestamp = new(metav1.Now())
	disproved := in("Succeeded", metav1.Condition{Type: "Verified", Status: "False"})
	disproved.Status.Afterward = v1alpha1.AfterwardNotVerified
	waived := laneWith(awaiting())
	waived.Status.Requirements = append(waived.Status.Requirements, v1alpha1.Requirement{Name: "test", State: v1alpha1.StateBypassed})
	for _, tc := range []struct {
		lane *v1alpha1.AgentLane
		want string
	}{
		{laneWith(v1alpha1.LaneStatus{}), "neutral: Waiting for the controller [{cancel }]"},
		{in("Acting"), "info: Waiting for it [{cancel }]"},
		{laneWith(awaiting()), "warning: Waiting for a sign-off [{signoff x} {reject x} {cancel }]"},
		{waived, "warning: Waiting for a sign-off. Bypassed, and so not proven: test [{signoff x} {reject x} {cancel }]"},
		{behind, "info: Waiting for the controller [{cancel }]"},
		{in("Blocked"), "blocked: Waiting for it [{cancel }]"},
		{retried(v1alpha1.RetryRefused), "blocked: Waiting for it [{cancel }]"},
		{retried(v1alpha1.RetryResumes), "blocked: Waiting for it [{retry } {cancel }]"},
		{in("Publishing"), "info: Waiting for it []"},
		{in("Succeeded"), "success: Succeeded []"},
		{in("Succeeded", metav1.Condition{Type: "Verified", Status: "True", Reason: "Bypassed"}), "warning: Succeeded, with a check bypassed []"},
		{disproved, "danger: Succeeded, but failed a later verification []"},
		{deleted, "neutral: Being deleted []"},
		{in("Failed"), "danger: Failed []"},
		{in("Cancelled"), "neutral: Cancelled []"},
	} {
		standing := StandingOf(tc.lane)
		expect.Equal(t, string(tc.lane.Status.Phase), fmt.Sprintf("%s: %s %v", standing.Tone, standing.Headline, Offers(tc.lane)), tc.want)
	}
}

func TestSpend(t *testing.T) {
	terms := &contract.Terms{Contract: &v1alpha1.BackpressureContract{Spec: v1alpha1.ContractSpec{Budget: v1alpha1.Budget{Attempts: 4, Tokens: 1e6, Cost: "2.00"}}}}
	status := v1alpha1.LaneStatus{Attempts: 3}
	status.Usage = v1alpha1.Usage{Seconds: 3660, Requests: 10, InputTokens: 800_000, CachedTokens: 5, OutputTokens: 50_000, Cost: "0.50"}
	renewed := status
	renewed.Renewal = v1alpha1.Renewal{Attempts: 2, Usage: v1alpha1.Usage{Seconds: 3570, InputTokens: 800_000, Cost: "0.50"}}
	for name, tc := range map[string]struct {
		got  Spend
		want []Meter
	}{
		"without terms": {SpendOf(laneWith(v1alpha1.LaneStatus{}), nil), []Meter{{Name: "Attempts", Used: "0"}, {Name: "Running time", Used: "0s"}}},
		"overspent": {SpendOf(laneWith(status), terms), []Meter{
			{"Attempts", "3", "4", 75, ""}, {"Running time", "1h 1m", "1h", 100, ""}, {"Model requests", "10", "1,000", 1, ""},
			{"Tokens", "850,000", "1,000,000", 85, ""}, {"Cost", "0.50", "2.00", 25, ""},
		}},
		"renewed": {SpendOf(laneWith(renewed, decisions.Entry{Kind: decisions.Retry}), terms), []Meter{
			{"Attempts", "1", "4", 25, "3"}, {"Running time", "1m 30s", "1h", 2, "1h 1m"}, {"Model requests", "10", "1,000", 1, ""},
			{"Tokens", "50,000", "1,000,000", 5, "850,000"}, {"Cost", "0.00", "2.00", 0, "0.50"}, {"Retries", "1", "3", 33, ""},
		}},
	} {
		expect.Equal(t, name, tc.got.Meters, tc.want)
	}
}

func TestRefusals(t *testing.T) {
	shop := &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}
	shop.Spec.Policy.Forbid = []v1alpha1.ForbidRule{{Name: "frozen", Reason: "Migrating."}}
	tally := v1alpha1.Tally{Total: 9, Items: []v1alpha1.Tallied{{Name: "scope", Count: 1}, {Name: "shop/frozen", Count: 3}}}
	expect.Equal(t, "refusals", Refusals(tally, &contract.Terms{Applied: []*v1alpha1.BackpressureContract{shop}}),
		[]Refusal{{"shop/frozen", 3, "Migrating."}, {"scope", 1, ""}, {"(others)", 5, ""}})
}

func TestUsageInWords(t *testing.T) {
	for _, tc := range []struct {
		usage          v1alpha1.Usage
		line, sentence string
	}{
		{v1alpha1.Usage{}, "", "2 attempts, 0s of running time."},
		{
			v1alpha1.Usage{Seconds: 65, Requests: 1, InputTokens: 1200, CachedTokens: 900, OutputTokens: 30, Cost: "0.42"},
			"1m5s of running time, 1 model request, 1200 tokens in (900 cached), 30 out, cost 0.42",
			"2 attempts, 1m5s of running time, 1 model request, 1200 tokens in and 30 out, 0.42 at the contract's prices.",
		},
	} {
		expect.Equal(t, "line", UsageLine(tc.usage), tc.line)
		expect.Equal(t, "sentence", CostSentence(2, tc.usage), tc.sentence)
	}
}
