package gate_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// TestRandomWalksPastACommittee adds the committee's moves to those of TestRandomWalks.
func TestRandomWalksPastACommittee(t *testing.T) {
	walks, reached := 0, map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := newWalk(t)
		withCommittee(w.shop())
		if w.roll(2) == 1 {
			signsOff(w.shop())
		}
		// Most walks would otherwise end before the checks have passed.
		for i := 0; i < 12 && w.busy() != v1alpha1.StepReview && !gate.Closed(w.lane); i++ {
			if w.start().stop(); w.busy() != v1alpha1.StepReview {
				w.progress(sensitive.with("src/spec/app.js", catches))
			}
		}
		for i := 0; i < 30 && !gate.Closed(w.lane); i++ {
			w.committeeMove()
			w.step()
		}
		walks++
		for situation := range w.truth.seen {
			reached[situation]++
		}
		if slices.ContainsFunc(w.evidence, func(e v1alpha1.Evidence) bool {
			return e.Spec.Type == v1alpha1.EvidenceSignOff && e.Spec.Producer.Agent != ""
		}) {
			reached["an agent's sign-off"]++
		}
		w.heal()
	})
	for situation, percent := range map[string]int{
		"review": 40, "Review Passed": 15, "Review Failed": 5, "Review Error": 3, "Review Stale": 2, "Review Skipped": 5, "an agent's sign-off": 5, "publish": 10,
	} {
		if reached[situation]*100 < percent*walks {
			t.Errorf("%d of %d walks reached %q, want %d%%", reached[situation], walks, situation, percent)
		}
	}
	t.Logf("of %d walks: %v", walks, reached)
}

var committeeEdits = []func(*v1alpha1.ContractSpec){
	func(s *v1alpha1.ContractSpec) { toggle(&s.Committee.Threshold, 0, 90) },
	func(s *v1alpha1.ContractSpec) { toggle(&s.Committee.Quorum, 0, 1) },
	func(s *v1alpha1.ContractSpec) { toggle(&s.Committee.Members[0].Focus, "Naming.", "Tests.") },
	func(s *v1alpha1.ContractSpec) { toggle(&s.Committee.Members[1].SignsOffAs, "", "security") },
	func(s *v1alpha1.ContractSpec) { toggle(&s.Agents[1].Image, "critic:1", "") },
	func(s *v1alpha1.ContractSpec) {
		if members := s.Committee.Members; len(members) > 2 {
			s.Committee.Members = members[:2]
		} else {
			s.Committee.Members = append(members, v1alpha1.Member{Name: "third", Agent: "codemod"})
		}
	},
}

// committeeMove may change the committee, or let any one member answer, well or not.
func (w walk) committeeMove() {
	reviews := w.atWork()
	switch roll := w.roll(12); {
	case roll == 11:
		w.edit(oneOf(w, committeeEdits...))
	case len(reviews) == 0 || roll < 3:
	case roll < 5:
		w.opine(oneOf(w, reviews...).pod.Run.Member, oneOf(w, hostile, "", `{"findings": []}`))
	default:
		w.score(oneOf(w, reviews...).pod.Run.Member, oneOf[int32](w, 100, 100, 70, 69))
	}
}
