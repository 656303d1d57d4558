package gate_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestProbe(t *testing.T) {
	asProbe := func(lane *v1alpha1.AgentLane) { lane.Spec.Probe = true }
	for reason, open := range map[string]bool{"Probed": false, "OpenNetwork": true} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t, asProbe).settle().edit(func(s *v1alpha1.ContractSpec) { s.Agents[0].Image = "agent:1" }).prepare()
			p := w.running(v1alpha1.StepProbe)
			same(t, "the task only probes", true, p.Task.Agent.Probe)
			same(t, "images", []string{"agent:1", "node:24"}, p.Task.Images)

			w.report(p, 0, protocol.Report{Agent: &protocol.AgentReport{Message: "all there", OpenNetwork: open}}).
				retry("do some work").want(v1alpha1.PhasePending, "Probed").wantNoPod()
			c := w.condition(v1alpha1.ConditionProbed)
			same(t, "the condition", []string{"True", reason, "all there"}, []string{string(c.Status), c.Reason, c.Message})
			same(t, "attempts and Evidence", []int{0, 0}, []int{int(w.status().Attempts), len(w.evidence)})
		})
	}
	t.Run("the first error blocks, in either step", func(t *testing.T) {
		newWorld(t, asProbe).settle().evict().want(v1alpha1.PhaseBlocked, "ProbeFailed", "evicted")
		acting(t, asProbe).losePod().want(v1alpha1.PhaseBlocked, "ProbeFailed", "disappeared")
	})
	t.Run("a report with a problem is no success", func(t *testing.T) {
		w := acting(t, asProbe)
		w.report(w.pod(), 0, protocol.Report{Agent: &protocol.AgentReport{Problem: &protocol.Problem{Message: "no model"}}}).
			want(v1alpha1.PhaseBlocked, "ProbeFailed", "no model")
	})
	t.Run("no other lane holds it up", func(t *testing.T) {
		newWorld(t, asProbe, dependent).under(oneAtATime).setPeer(activePeer).prepare().running(v1alpha1.StepProbe)
	})
	t.Run("an obstacle keeps its reason, and a retry probes again", func(t *testing.T) {
		w := acting(t, asProbe).fail("ModelAccessRefused", "a wrong key").want(v1alpha1.PhaseBlocked, "ModelAccessRefused", "a wrong key")
		same(t, "probed", false, meta.IsStatusConditionTrue(w.status().Conditions, v1alpha1.ConditionProbed))
		w.retry("again").running(v1alpha1.StepProbe)
	})
}
