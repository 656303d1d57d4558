// Package metrics says what Prometheus is told. Pure functions turn what happened into
// samples, and a Recorder adds them up under a bounded number of label values.
package metrics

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
	EndedLanes:          {help: "Lanes that reached a final phase.", kind: "phase"},
	PhaseSeconds:        {help: "How long a lane stayed in a phase that it has left.", kind: "phase", buckets: upToAWeek},
	WaitSeconds:         {help: "How long a lane waited for room, funds or a sign-off.", kind: "wait", buckets: upToAWeek},
	Evidence:            {help: "Evidence that was issued or attested.", name: "check", kind: "result"},
	ReusedEvidence:      {help: "Evidence that repeats an earlier result for the same inputs.", name: "check"},
	Bypasses:            {help: "Checks that a person waived for a revision.", name: "check"},
	FlakyChecks:         {help: "Runs of a check whose result differs from the lane's last for the same inputs.", name: "check"},
	Denials:             {help: "Requests, tool calls and revisions that a rule refused.", name: "rule", kind: "stage"},
	VerificationSeconds: {help: "How long a verification took, with the start of its pod.", buckets: upToAnHour},
	SlowVerifications:   {help: "Verifications that took over 30 seconds."},
	Tokens:              {help: "Tokens that models took in, read from their cache, and gave out.", kind: "kind"},
	Cost:                {help: "What the tokens cost, at the contracts' prices."},
}

var gauges = map[Metric]family{
	Lanes:               {help: "Lanes that exist.", kind: "phase"},
	WaitingLanes:        {help: "Lanes that wait for room, funds or a sign-off.", kind: "wait"},
	LongestPhaseSeconds: {help: "The longest that any lane now in a phase has been in it.", kind: "phase"},
	LongestWaitSeconds:  {help: "The longest that any waiting lane has waited.", kind: "wait"},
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
