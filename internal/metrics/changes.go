package metrics

import (
	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// What became of a change that was to be followed until its merge.
const (
	outcomeMerged     = "Merged"
	outcomeUnverified = "MergedUnverified"
	outcomeClosed     = "Closed"
	outcomeAbandoned  = "Abandoned"
	outcomeNotOpened  = "NotOpened"
)

// changes counts a lane's whole cost when it ends, so that cost and merges fall in the same range of time.
func changes(old, next *v1alpha1.LaneStatus) []Sample {
	if next.Until != v1alpha1.UntilMerged || !next.Phase.Final() {
		return nil
	}
	outcome := outcomeOf(next)
	if old.Phase.Final() { // an agent that was stopped may still report what it spent
		return gains([]Sample{{Metric: ChangeCost, Kind: outcome, Value: cost(next.Usage.Plus(-1, old.Usage))}})
	}
	samples := gains([]Sample{{Metric: Changes, Kind: outcome, Value: 1}, {Metric: ChangeCost, Kind: outcome, Value: cost(next.Usage)}})
	if outcome == outcomeMerged || outcome == outcomeUnverified {
		samples = append(samples, Sample{Metric: ChangeRounds, Value: float64(next.PullRequest.Rounds)})
	}
	return samples
}

func outcomeOf(s *v1alpha1.LaneStatus) string {
	switch pull := s.PullRequest; {
	case pull == nil:
		return outcomeNotOpened
	case s.Reason() == reason.Merged:
		return outcomeMerged
	case pull.State == shared.PullMerged:
		return outcomeUnverified
	case pull.State == shared.PullClosed:
		return outcomeClosed
	}
	return outcomeAbandoned
}

func cost(u v1alpha1.Usage) float64 { return float64(u.Cost.Micros()) / 1e6 }

// phaseOpen stands for Reviewing in the times of a lane whose pull request is open. That lasts days, and is no delay of ours.
const phaseOpen v1alpha1.Phase = "Open"

func timedPhase(phase v1alpha1.Phase, s *v1alpha1.LaneStatus) v1alpha1.Phase {
	if phase == v1alpha1.PhaseReviewing && s.Following() {
		return phaseOpen
	}
	return phase
}
