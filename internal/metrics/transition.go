package metrics

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// slowVerification is the most that an agent should have to wait for a verdict.
const slowVerification = 30 * time.Second

// OfTransition counts what lies between a lane's stored status and its next.
func OfTransition(lane *v1alpha1.AgentLane, next *v1alpha1.LaneStatus, evidence []v1alpha1.Evidence, now time.Time) []Sample {
	old := &lane.Status
	return slices.Concat(
		stays(old, next, now), verifications(old, next), attestations(old, next, evidence),
		spending(old.Usage, next.Usage), hookDenials(old.Denials, next.Denials), changes(old, next))
}

func stays(old, next *v1alpha1.LaneStatus, now time.Time) (samples []Sample) {
	if since := old.PhaseSince; since != nil && next.Phase != old.Phase && !old.Phase.Final() {
		samples = append(samples, Sample{Metric: PhaseSeconds, Kind: string(timedPhase(old.Phase, old)), Value: age(since, now)})
	}
	if since, wait := old.WaitSince, old.Wait(); since != nil && next.Wait() != wait {
		samples = append(samples, Sample{Metric: WaitSeconds, Kind: string(wait), Value: age(since, now)})
	}
	if next.Phase.Final() && !old.Phase.Final() {
		samples = append(samples, Sample{Metric: EndedLanes, Kind: string(next.Phase), Value: 1})
	}
	return samples
}

// age is never negative, though another manager's clock may have been ahead.
func age(since *metav1.Time, now time.Time) float64 { return max(0, now.Sub(since.Time).Seconds()) }

func verifications(old, next *v1alpha1.LaneStatus) (samples []Sample) {
	for _, run := range next.History {
		if run.Step != v1alpha1.StepVerify || run.Outcome != v1alpha1.OutcomeCompleted || old.RunIn(run.Pod) == nil {
			continue
		}
		took := age(&run.StartTime, run.EndTime.Time)
		samples = append(samples, Sample{Metric: VerificationSeconds, Value: took})
		if took > slowVerification.Seconds() {
			samples = append(samples, Sample{Metric: SlowVerifications, Value: 1})
		}
	}
	return samples
}

// attestations counts the Evidence that another system created, when the lane stops waiting for it.
func attestations(old, next *v1alpha1.LaneStatus, evidence []v1alpha1.Evidence) (samples []Sample) {
	for i, e := range evidence {
		awaits := func(r v1alpha1.Requirement) bool { return r.State == v1alpha1.StateRunning && r.Evidence == e.Name }
		if e.Spec.Type == v1alpha1.EvidenceExternal && slices.ContainsFunc(old.Requirements, awaits) && !slices.ContainsFunc(next.Requirements, awaits) {
			samples = append(samples, OfEvidence(&evidence[i], nil)...)
		}
	}
	return samples
}

func spending(old, next v1alpha1.Usage) []Sample {
	more := next.Plus(-1, old)
	return gains([]Sample{
		{Metric: Tokens, Kind: "input", Value: float64(more.InputTokens - more.CachedTokens)},
		{Metric: Tokens, Kind: "cached", Value: float64(more.CachedTokens)},
		{Metric: Tokens, Kind: "output", Value: float64(more.OutputTokens)},
		{Metric: Cost, Value: cost(more)},
	})
}

// hookDenials puts under Other what a tally counts and has no room to name.
func hookDenials(old, next v1alpha1.Tally) (samples []Sample) {
	before := map[string]int64{}
	for _, item := range old.Items {
		before[item.Name] = item.Count
	}
	unnamed := next.Total - old.Total
	for _, item := range next.Items {
		more := item.Count - before[item.Name]
		unnamed -= more
		samples = append(samples, Sample{Metric: Denials, Name: item.Name, Kind: stageHook, Value: float64(more)})
	}
	return gains(append(samples, Sample{Metric: Denials, Name: Other, Kind: stageHook, Value: float64(unnamed)}))
}

// gains drops what did not rise. A total falls when a restored lane starts afresh, and a counter cannot.
func gains(samples []Sample) []Sample {
	return slices.DeleteFunc(samples, func(s Sample) bool { return s.Value <= 0 })
}
