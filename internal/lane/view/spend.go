package view

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// Spend is what a lane has used of its budget.
type Spend struct {
	Meters []Meter
	// Renewed is set once a retry has started the budget over. Meters count from then.
	Renewed bool
}

// Meter is one part of a budget.
type Meter struct {
	Name, Used string
	// Limit is empty if there is none, or if it is not known.
	Limit   string
	Percent int64
	// Total is the lane's in all, where a retry makes it differ from Used.
	Total string
}

// Tone warns of a budget that is nearly gone.
func (m Meter) Tone() Tone {
	switch {
	case m.Percent >= 100:
		return Bad
	case m.Percent >= 80:
		return Warn
	}
	return Busy
}

// SpendOf sets usage against the terms' budget. Without terms, it gives usage alone.
func SpendOf(lane *v1alpha1.AgentLane, terms *contract.Terms) Spend {
	status := lane.Status
	record, _ := decisions.Of(lane) // without one there were no retries
	retries := int64(record.Renewals())
	var limit struct{ attempts, seconds, requests, tokens, micros, retries int64 }
	if terms != nil {
		budget := terms.Contract.Spec.Budget
		limit.attempts, limit.seconds, limit.requests = int64(terms.Attempts()), int64(terms.Timeout().Seconds()), terms.Requests()
		limit.tokens, limit.micros, limit.retries = budget.Tokens, budget.Cost.Micros(), int64(terms.Retries())
	}

	spend := Spend{Renewed: retries > 0}
	add := func(name string, always bool, total, before, limit int64, format func(int64) string) {
		if total == 0 && !always {
			return
		}
		m := Meter{Name: name, Used: format(total - before)}
		if limit > 0 {
			m.Limit, m.Percent = format(limit), int64(min(100, 100*float64(total-before)/float64(limit)))
		}
		if before > 0 {
			m.Total = format(total)
		}
		spend.Meters = append(spend.Meters, m)
	}
	all, before := status.Usage, status.Renewal.Usage
	add("Attempts", lane.Spec.EffectiveMode() != v1alpha1.ModeVerifyOnly, int64(status.Attempts), int64(status.Renewal.Attempts), limit.attempts, grouped)
	add("Running time", true, all.Seconds, before.Seconds, limit.seconds, func(s int64) string { return Span(time.Duration(s) * time.Second) })
	add("Model requests", false, all.Requests, before.Requests, limit.requests, grouped)
	add("Tokens", limit.tokens > 0, all.InputTokens+all.OutputTokens, before.InputTokens+before.OutputTokens, limit.tokens, grouped)
	add("Cost", limit.micros > 0, all.Cost.Micros(), before.Cost.Micros(), limit.micros, func(m int64) string { return string(cmp.Or(v1alpha1.AmountOf(m), "0.00")) })
	add("Retries", false, retries, 0, limit.retries, grouped)
	return spend
}

func grouped(n int64) string {
	digits := strconv.FormatInt(max(n, 0), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Refusal is something that the agent was kept from.
type Refusal struct {
	Name  string
	Count int64
	// Reason is the rule's own, if the workspace's contracts have the rule.
	Reason string
}

// Refusals lists the most frequent first.
func Refusals(tally v1alpha1.Tally, terms *contract.Terms) []Refusal {
	reasons := map[string]string{}
	if terms != nil {
		for _, rule := range terms.Rules().Forbid {
			reasons[rule.Name] = rule.Reason
		}
	}
	var refusals []Refusal
	unnamed := tally.Total
	for _, item := range tally.Items {
		refusals, unnamed = append(refusals, Refusal{item.Name, item.Count, reasons[item.Name]}), unnamed-item.Count
	}
	slices.SortStableFunc(refusals, func(a, b Refusal) int { return cmp.Compare(b.Count, a.Count) })
	if unnamed > 0 {
		refusals = append(refusals, Refusal{Name: "(others)", Count: unnamed})
	}
	return refusals
}
