package gate

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// track brings the lane's totals up to what the run has reported.
// Reports are running totals, so hearing one twice changes nothing.
func (d *decider) track(reported protocol.Activity) {
	before := d.run.Activity
	now := v1alpha1.Activity{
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
	d.status.Activity = v1alpha1.Activity{
		Usage:          d.status.Usage.Plus(1, now.Usage).Plus(-1, before.Usage),
		Denials:        grown(d.status.Denials, before.Denials, reported.Denials),
		EgressRefusals: grown(d.status.EgressRefusals, before.EgressRefusals, reported.Refusals),
	}
	d.countDailyCost(now.Usage.Cost.Micros() - before.Usage.Cost.Micros())
	d.run.Activity = now
}

// grown adds to total what a run's tally has gained since before.
func grown(total, before v1alpha1.Tally, now protocol.Tally) v1alpha1.Tally {
	var sum protocol.Tally
	for _, item := range total.Items {
		sum = sum.Add(item.Name, item.Count)
	}
	counted := map[string]int64{}
	for _, item := range before.Items {
		counted[item.Name] = item.Count
	}
	for _, item := range now.Items {
		sum = sum.Add(item.Name, item.Count-counted[item.Name])
	}
	result := v1alpha1.Tally{Total: total.Total + now.Total - before.Total}
	for _, item := range sum.Items {
		result.Items = append(result.Items, v1alpha1.Tallied(item))
	}
	return result
}
