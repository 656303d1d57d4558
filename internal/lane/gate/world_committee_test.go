package gate_test

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// withCommittee seats the members style and safety, each with an agent of its own.
func withCommittee(s *v1alpha1.ContractSpec) {
	for _, name := range []string{"critic", "auditor"} {
		s.Agents = append(s.Agents, v1alpha1.Agent{
			Name: name, Harness: v1alpha1.HarnessCustom, Image: name + ":1", Command: v1alpha1.Command{name},
			Model: &v1alpha1.Model{Name: name + "-model", API: v1alpha1.ModelAPIChat},
		})
	}
	s.Committee = &v1alpha1.Committee{Members: []v1alpha1.Member{{Name: "style", Agent: "critic", Focus: "Naming."}, {Name: "safety", Agent: "auditor"}}}
}

func signsOff(s *v1alpha1.ContractSpec) { s.Committee.Members[1].SignsOffAs = "security" }

func quorumOfOne(s *v1alpha1.ContractSpec) { s.Committee.Quorum = 1 }

// convened returns a world in which both members review some work.
func convened(t tester, work tree, edits ...func(*v1alpha1.ContractSpec)) *world {
	t.Helper()
	return begun(t, append([]func(*v1alpha1.ContractSpec){withCommittee}, edits...)...).attempt(work).verify().wantReviewers("style", "safety")
}

// atWork returns the reviews whose pods have yet to answer.
func (w *world) atWork() []*review {
	return slices.DeleteFunc(slices.Clone(w.truth.reviews), func(r *review) bool {
		return !slices.Contains(w.pods, r.pod) || !w.current(r.pod) || !r.pod.working()
	})
}

func (w *world) reviewBy(member v1alpha1.Name) *review {
	w.t.Helper()
	reviews := w.atWork()
	i := slices.IndexFunc(reviews, func(r *review) bool { return r.pod.Run.Member == member })
	w.require(i >= 0, "%s is not reviewing: the lane is %s and waits for %s", member, w.status().Phase, w.status().WaitingFor)
	return reviews[i]
}

// score ends a member's run with a score and one finding.
func (w *world) score(member v1alpha1.Name, score int32) *world {
	w.t.Helper()
	w.reviewBy(member).score = &score
	return w.opine(member, fmt.Sprintf(`{"score": %d, "findings": [{"file": "src/app.js", "line": 3, "severity": "high", "text": "%s objects."}]}`, score, member))
}

// opine ends a member's run, at the cost of one request. It has scribbled in its checkout, which must come to nothing.
func (w *world) opine(member v1alpha1.Name, answer string) *world {
	w.t.Helper()
	p := w.reviewBy(member).pod
	report := w.capture(p, tree{"src/notes.js": "scribble"}, "the agent exited 0")
	report.Answer = answer
	return w.report(p, podTime, protocol.Report{Agent: report, Activity: protocol.PodActivity{Usage: protocol.ModelUsage{Requests: 1}}})
}

func (w *world) approve() *world {
	w.t.Helper()
	return w.score("style", 90).score("safety", 90)
}

func (w *world) wantReviewers(members ...v1alpha1.Name) *world {
	w.t.Helper()
	var got []v1alpha1.Name
	for _, r := range w.atWork() {
		got = append(got, r.pod.Run.Member)
	}
	same(w.t, "the members at work", members, got)
	return w
}
