package laneview

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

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

func TestAnOfferHoldsOnlyForWhatWasSeen(t *testing.T) {
	seen, offer := laneclient.See(laneWith(awaiting())), Offer{decisions.SignOff, "x"}
	if err := offer.Holds(seen, laneWith(awaiting())); err != nil {
		t.Error(err)
	}
	for want, edit := range map[string]func(*v1alpha1.AgentLane){
		"another of the same name":    func(l *v1alpha1.AgentLane) { l.UID = "two" },
		"revision a, and it is now":   func(l *v1alpha1.AgentLane) { l.Status.Revision = "b" },
		"which it has dropped":        func(l *v1alpha1.AgentLane) { l.Status.Revision = "" },
		"spec has changed":            func(l *v1alpha1.AgentLane) { l.Generation++ },
		"does not wait for that deci": func(l *v1alpha1.AgentLane) { l.Status.Phase = v1alpha1.PhaseActing },
	} {
		lane := laneWith(awaiting())
		edit(lane)
		if err := offer.Holds(seen, lane); !errors.Is(err, laneclient.ErrMovedOn) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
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

func TestMemoryIsWhatReachedTheAgent(t *testing.T) {
	heeded := protocol.Recollection{ID: "heeded", Text: "Check the host."}
	b := &agentcontext.Bundle{Memory: agentcontext.Memory{Recollections: []protocol.Recollection{{ID: "no-room"}, heeded}}}
	dimensions := Dimensions(b, v1alpha1.ContextStatus{Retrieved: []string{"heeded", "by-tool"}, Cited: []string{"heeded"}})
	expect.Equal(t, "memories", dimensions[4].Memories, []Memory{{heeded, true}, {protocol.Recollection{ID: "by-tool"}, false}})
}
