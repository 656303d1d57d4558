package state

import (
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/queue"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// spent is the usage since the budget was last renewed.
func (l *Lane) spent() v1alpha1.Usage { return l.Status.Usage.Plus(-1, l.Status.Renewal.Usage) }

// TimeLeft is what remains of budget.timeout.
func (l *Lane) TimeLeft() time.Duration {
	return l.Terms.Timeout() - time.Duration(l.spent().Seconds)*time.Second
}

// Allowance is what each of so many runs may ask of the model.
func (l *Lane) Allowance(runs int) protocol.Allowance {
	budget, spent, n := l.Terms.Contract.Spec.Budget, l.spent(), int64(runs)
	left := protocol.Allowance{Requests: (l.Terms.Requests() - spent.Requests) / n}
	if budget.Tokens > 0 {
		left.Tokens = (budget.Tokens - spent.InputTokens - spent.OutputTokens) / n
	}
	if budget.Cost != "" {
		left.CostMicros = (budget.Cost.Micros() - spent.Cost.Micros()) / n
	}
	return left
}

// Track brings the lane's totals up to what a run has reported.
// Reports are running totals, so hearing one twice changes nothing.
func (l *Lane) Track(run *v1alpha1.Run, reported protocol.PodActivity) {
	before := run.Activity
	run.Activity = v1alpha1.Activity{
		Usage: v1alpha1.Usage{
			Requests:     reported.Usage.Requests,
			InputTokens:  reported.Usage.InputTokens,
			CachedTokens: reported.Usage.CachedTokens,
			OutputTokens: reported.Usage.OutputTokens,
			Cost:         v1alpha1.AmountOf(reported.Usage.CostMicros),
		},
		Denials:        grown(v1alpha1.Tally{}, v1alpha1.Tally{}, reported.Denials),
		EgressRefusals: grown(v1alpha1.Tally{}, v1alpha1.Tally{}, reported.Refusals),
	}
	l.Status.Activity = v1alpha1.Activity{
		Usage:          l.Status.Usage.Plus(1, run.Activity.Usage).Plus(-1, before.Usage),
		Denials:        grown(l.Status.Denials, before.Denials, reported.Denials),
		EgressRefusals: grown(l.Status.EgressRefusals, before.EgressRefusals, reported.Refusals),
	}
	if place, micros := &l.Status.Queue, run.Activity.Usage.Cost.Micros()-before.Usage.Cost.Micros(); micros > 0 {
		if today := queue.Day(l.Now); place.Day != today {
			place.Day, place.CostOnDay = today, ""
		}
		place.CostOnDay = v1alpha1.AmountOf(place.CostOnDay.Micros() + micros)
	}
}

// grown adds to total what a run's tally has gained since before.
func grown(total, before, now v1alpha1.Tally) v1alpha1.Tally {
	sum, counted := total, map[string]int64{}
	for _, item := range before.Items {
		counted[item.Name] = item.Count
	}
	for _, item := range now.Items {
		sum = sum.Add(item.Name, item.Count-counted[item.Name])
	}
	sum.Total = total.Total + now.Total - before.Total
	return sum
}
