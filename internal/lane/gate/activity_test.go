package gate_test

import (
	"fmt"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/shared"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// journal is news from the agent that is running.
func (w *world) journal(activity protocol.PodActivity) *world {
	w.t.Helper()
	w.running(v1alpha1.StepAgent).state.Activity = &activity
	return w.settle()
}

// cutOff stops the agent once it has used this much, and keeps its work.
func (w *world) cutOff(usage protocol.ModelUsage) *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepAgent)
	report := w.capture(p, harmless, "the allowance is used up")
	report.Interrupted = true
	return w.report(p, podTime, protocol.Report{Agent: report, Activity: protocol.PodActivity{Usage: usage}})
}

func (w *world) wantAllowance(want protocol.Allowance) *world {
	w.t.Helper()
	same(w.t, "allowance", want, w.running(v1alpha1.StepAgent).Task.Agent.Model.Allowance)
	return w
}

func TestActivityIsCountedOnce(t *testing.T) {
	// after is a run's activity after n requests.
	after := func(n int64) protocol.PodActivity {
		return protocol.PodActivity{
			Usage:    protocol.ModelUsage{Requests: n, InputTokens: 100 * n, CachedTokens: 10 * n, OutputTokens: 5 * n, CostMicros: 250_000 * n},
			Denials:  protocol.Tally{}.Add("shop/frozen", n),
			Refusals: protocol.Tally{}.Add("example.com:443", 2*n),
		}
	}
	w := begun(t, withModel)
	want := func(n, seconds int64, cost v1alpha1.Amount) {
		t.Helper()
		same(t, "activity", v1alpha1.Activity{
			Usage:          v1alpha1.Usage{Seconds: seconds, Requests: n, InputTokens: 100 * n, CachedTokens: 10 * n, OutputTokens: 5 * n, Cost: cost},
			Denials:        v1alpha1.Tally{Total: n, Items: []v1alpha1.Tallied{{Name: "shop/frozen", Count: n}}},
			EgressRefusals: v1alpha1.Tally{Total: 2 * n, Items: []v1alpha1.Tallied{{Name: "example.com:443", Count: 2 * n}}},
		}, w.status().Activity)
		same(t, "the day's cost", cost, w.status().Queue.CostOnDay)
	}
	w.journal(after(1)).journal(after(2)).journal(after(2))
	want(2, 0, "0.50")

	w.losePod().wait().journal(after(1))
	want(3, 0, "0.75")

	// The report has the last word, whatever the journal still says.
	p := w.pod()
	p.endsAttempt = true
	w.stop().report(p, podTime, protocol.Report{Agent: w.capture(p, harmless, "done"), Activity: after(3)}).crashAfter(0).start().verify()
	want(5, 120, "1.25")
}

func TestATallyStaysWithinItsBound(t *testing.T) {
	w := acting(t)
	for run := range 2 {
		var refusals protocol.Tally
		for i := range 12 {
			refusals = refusals.Add(fmt.Sprintf("host-%d-%d:443", run, i), 1)
		}
		w.journal(protocol.PodActivity{Refusals: refusals}).evict().wait()
	}
	got := w.status().EgressRefusals
	same(t, "total and items", []int{24, shared.MaxTallied}, []int{int(got.Total), len(got.Items)})
}

func TestModelBudgetsHoldAcrossRuns(t *testing.T) {
	full := protocol.Allowance{Requests: 10, Tokens: 1000, CostMicros: 2e6}
	for reason, rest := range map[string]protocol.ModelUsage{
		"RequestsExhausted": {Requests: 6},
		"TokensExhausted":   {InputTokens: 500, OutputTokens: 100},
		"CostExhausted":     {CostMicros: 1.5e6},
	} {
		t.Run(reason, func(t *testing.T) {
			w := begun(t, withModel, func(s *v1alpha1.ContractSpec) { s.Budget = v1alpha1.Budget{Requests: 10, Tokens: 1000, Cost: "2"} }).wantAllowance(full).
				journal(protocol.PodActivity{Usage: protocol.ModelUsage{Requests: 4, InputTokens: 300, CachedTokens: 200, OutputTokens: 100, CostMicros: 0.5e6}}).
				losePod().wait().wantAllowance(protocol.Allowance{Requests: 6, Tokens: 600, CostMicros: 1.5e6}).
				cutOff(rest).want(v1alpha1.PhaseBlocked, reason).retry("go on").wantAttempt(1).wantAllowance(full)
			same(t, "the work so far", harmless.id(), w.pod().Task.Work.Tree)
		})
	}
}
