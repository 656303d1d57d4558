package metrics

import (
	"cmp"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// Cluster is what exists at the time of a scrape.
type Cluster struct {
	Lanes     []v1alpha1.AgentLane
	Contracts []v1alpha1.BackpressureContract
	// Leading is false for a replica that stands by. It reports no gauges, or each lane would count twice.
	Leading bool
}

// workspaces returns the lanes of each namespace that has a lane or a contract.
func (c Cluster) workspaces() map[string][]*v1alpha1.AgentLane {
	workspaces := map[string][]*v1alpha1.AgentLane{}
	for i := range c.Contracts {
		workspaces[c.Contracts[i].Namespace] = nil
	}
	for i := range c.Lanes {
		lane := &c.Lanes[i]
		workspaces[lane.Namespace] = append(workspaces[lane.Namespace], lane)
	}
	return workspaces
}

var waits = []v1alpha1.Wait{v1alpha1.WaitQueue, v1alpha1.WaitFunds, v1alpha1.WaitReview, v1alpha1.WaitApproval, v1alpha1.WaitMerge}

// census returns every gauge of some lanes, also those that are zero.
func census(lanes []*v1alpha1.AgentLane, now time.Time) (samples []Sample) {
	type crowd struct{ count, longest float64 }
	join := func(c crowd, seconds float64) crowd { return crowd{c.count + 1, max(c.longest, seconds)} }

	inPhase, longest, waiting := map[v1alpha1.Phase]float64{}, map[v1alpha1.Phase]float64{}, map[v1alpha1.Wait]crowd{}
	for _, lane := range lanes {
		created := &lane.CreationTimestamp
		phase, wait := view.PhaseOf(lane), lane.Status.Wait()
		timed := timedPhase(phase, &lane.Status)
		inPhase[phase]++
		longest[timed] = max(longest[timed], age(cmp.Or(lane.Status.PhaseSince, created), now))
		waiting[wait] = join(waiting[wait], age(cmp.Or(lane.Status.WaitSince, created), now))
	}
	for _, phase := range view.Phases {
		samples = append(samples, Sample{Metric: Lanes, Kind: string(phase), Value: inPhase[phase]})
		if !phase.Final() {
			samples = append(samples, Sample{Metric: LongestPhaseSeconds, Kind: string(phase), Value: longest[phase]})
		}
	}
	samples = append(samples, Sample{Metric: LongestPhaseSeconds, Kind: string(phaseOpen), Value: longest[phaseOpen]})
	for _, wait := range waits {
		samples = append(samples,
			Sample{Metric: WaitingLanes, Kind: string(wait), Value: waiting[wait].count},
			Sample{Metric: LongestWaitSeconds, Kind: string(wait), Value: waiting[wait].longest})
	}
	return samples
}
