// Package metrics says what Prometheus is told. Pure functions turn what happened into
// samples, and a Recorder adds them up under a bounded number of label values.
package metrics

import (
	"cmp"
	"slices"
)

// Metric is the name of a family of series.
type Metric string

// What is counted as it happens.
const (
	EndedLanes          Metric = "lanekeeper_ended_lanes_total"
	PhaseSeconds        Metric = "lanekeeper_phase_seconds"
	WaitSeconds         Metric = "lanekeeper_wait_seconds"
	Evidence            Metric = "lanekeeper_evidence_total"
	ReusedEvidence      Metric = "lanekeeper_reused_evidence_total"
	Bypasses            Metric = "lanekeeper_bypasses_total"
	FlakyChecks         Metric = "lanekeeper_flaky_checks_total"
	Denials             Metric = "lanekeeper_denials_total"
	VerificationSeconds Metric = "lanekeeper_verification_seconds"
	SlowVerifications   Metric = "lanekeeper_slow_verifications_total"
	Tokens              Metric = "lanekeeper_tokens_total"
	Cost                Metric = "lanekeeper_cost_total"
	Changes             Metric = "lanekeeper_changes_total"
	ChangeRounds        Metric = "lanekeeper_change_review_rounds"
	ChangeCost          Metric = "lanekeeper_change_cost_total"
)

// What is read off the lanes at each scrape.
const (
	Lanes               Metric = "lanekeeper_lanes"
	WaitingLanes        Metric = "lanekeeper_waiting_lanes"
	LongestPhaseSeconds Metric = "lanekeeper_longest_phase_seconds"
	LongestWaitSeconds  Metric = "lanekeeper_longest_wait_seconds"
)

// UnsealedLanes has no labels, so that it is there at zero and an alert sees its first increase.
const UnsealedLanes Metric = "lanekeeper_unsealed_lanes_total"

const unsealedHelp = "Lanes that were deleted without an audit record."

// Sample is an amount to add to a counter, one observation of a histogram, or a gauge's value.
type Sample struct {
	Metric Metric
	// Name is that of a check or a rule. Users choose it, so the Recorder bounds it.
	Name string
	// Kind is one of a few words of our own, such as a phase.
	Kind  string
	Value float64
}

// family describes a metric. Each has the label "workspace".
type family struct {
	help string
	// name and kind are the labels that a Sample's Name and Kind go in, if any.
	name, kind string
	// buckets make it a histogram.
	buckets []float64
}

var (
	upToAWeek  = []float64{5, 30, 120, 600, 1800, 3600, 4 * 3600, 24 * 3600, 7 * 24 * 3600}
	upToAnHour = []float64{5, 10, 20, 30, 60, 120, 300, 900, 3600}
)

var counted = map[Metric]family{
	EndedLanes:          {help: "Lanes that reached a final phase. Succeeded includes those that were merged unverified.", kind: "phase"},
	PhaseSeconds:        {help: "How long a lane stayed in a phase, observed when it leaves. Reviewing with an open pull request counts as Open.", kind: "phase", buckets: upToAWeek},
	WaitSeconds:         {help: "How long a lane waited, observed when the wait ends. The waits are those of lanekeeper_waiting_lanes.", kind: "wait", buckets: upToAWeek},
	Evidence:            {help: "Evidence that was created, including sign-offs and external checks.", name: "check", kind: "result"},
	ReusedEvidence:      {help: "Evidence that repeats an earlier result for the same inputs.", name: "check"},
	Bypasses:            {help: "Checks that a person waived for a revision.", name: "check"},
	FlakyChecks:         {help: "Runs of a check that passed where its last run on the same inputs failed, or the reverse. Only runs of one lane are compared.", name: "check"},
	Denials:             {help: "Refusals, one for each rule that refused a request (stage admission, without dry runs), an agent's tool call (hook) or a revision during verification (tree).", name: "rule", kind: "stage"},
	VerificationSeconds: {help: "How long each verification that gave a result took, including the start of its pod.", buckets: upToAnHour},
	SlowVerifications:   {help: "Verifications that took over 30 seconds."},
	Tokens:              {help: "Model tokens of the kinds input, cached and output. Here input does not include cached.", kind: "kind"},
	Cost:                {help: "The cost of the tokens, where the contract gives prices, in its currency."},
	Changes:             {help: "Lanes under forge.until: Merged that ended, as Merged, MergedUnverified, Closed, Abandoned (with the pull request open) or NotOpened.", kind: "outcome"},
	ChangeRounds:        {help: "How often people sent a pull request back, observed when it is merged.", buckets: []float64{0, 1, 2, 3, 5, 10}},
	ChangeCost:          {help: "The whole cost of the lanes in lanekeeper_changes_total, counted when they end.", kind: "outcome"},
}

var gauges = map[Metric]family{
	Lanes:               {help: "Lanes that exist.", kind: "phase"},
	WaitingLanes:        {help: "Lanes that wait for room under the contract's pace (queue), for pace.dailyCost (funds), for a sign-off (review), for one on an open pull request (approval) or for its merge (merge).", kind: "wait"},
	LongestPhaseSeconds: {help: "The longest that any lane now in a phase has been in it, with Open as in lanekeeper_phase_seconds. Final phases have no series.", kind: "phase"},
	LongestWaitSeconds:  {help: "The longest that any waiting lane has waited.", kind: "wait"},
}

// Descriptor is what the reference says about a metric.
type Descriptor struct {
	Name       Metric
	Type, Help string
	Labels     []string
}

// Descriptors lists every metric, by name.
func Descriptors() []Descriptor {
	all := []Descriptor{{UnsealedLanes, "counter", unsealedHelp, nil}}
	for metric, f := range counted {
		d := Descriptor{metric, "counter", f.help, f.labels()}
		if f.buckets != nil {
			d.Type = "histogram"
		}
		all = append(all, d)
	}
	for metric, f := range gauges {
		all = append(all, Descriptor{metric, "gauge", f.help, f.labels()})
	}
	slices.SortFunc(all, func(a, b Descriptor) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// labels returns the names of the family's labels.
func (f family) labels() []string { return f.values("workspace", f.name, f.kind) }

// values leaves out what the family has no label for.
func (f family) values(workspace, name, kind string) []string {
	values := []string{workspace}
	if f.name != "" {
		values = append(values, name)
	}
	if f.kind != "" {
		values = append(values, kind)
	}
	return values
}
