package gate_test

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// review is a member's pod, and its score once it has given one that can be read.
type review struct {
	pod   *pod
	score *int32
}

func (w *world) members() []v1alpha1.Member {
	if w.shop().Committee == nil || !w.proves() {
		return nil
	}
	return w.shop().Committee.Members
}

func agentOf(spec v1alpha1.ContractSpec, m v1alpha1.Member) v1alpha1.Agent {
	agent := spec.Agents[slices.IndexFunc(spec.Agents, func(a v1alpha1.Agent) bool { return a.Name == string(m.Agent) })]
	agent.Image = cmp.Or(agent.Image, spec.Image)
	return agent
}

// opinion is what a member said when it was last asked, if that was about this work under these terms.
func (c claim) opinion(m v1alpha1.Member) (approves, answered bool) {
	for _, r := range slices.Backward(c.truth.reviews) {
		p, threshold := r.pod, c.shop().Committee.Threshold
		if p.Run.Member != m.Name {
			continue
		}
		voiding := []decisions.Kind{decisions.Verify}
		if m.SignsOffAs != "" {
			voiding = append(voiding, decisions.Amend)
		}
		answered = r.score != nil && p.Task.Work.Base == c.base && p.Task.Work.Tree == c.treeID && p.Task.Agent.Brief == c.lane.Spec.Brief &&
			slices.ContainsFunc(p.spec.Committee.Members, func(o v1alpha1.Member) bool { return reflect.DeepEqual(o, m) }) &&
			p.spec.Committee.Threshold == threshold &&
			reflect.DeepEqual(agentOf(p.spec, m), agentOf(*c.shop(), m)) && p.created > c.truth.last("", "", voiding...).at
		return answered && *r.score >= cmp.Or(threshold, 70), answered
	}
	return false, false
}

// convinced says why the committee, if there is one, does not let the revision go on.
func (c claim) convinced() error {
	members, approvals := c.members(), int32(0)
	if len(members) == 0 {
		return nil
	}
	for _, m := range members {
		approves, answered := c.opinion(m)
		if !answered {
			return fmt.Errorf("member %s has not reviewed this", m.Name)
		}
		if approves {
			approvals++
		}
	}
	if approvals < cmp.Or(c.shop().Committee.Quorum, int32(len(members))) {
		return fmt.Errorf("only %d members approve", approvals)
	}
	return c.onRecord(protocol.CommitteeCheck, v1alpha1.ResultPassed)
}

func (c claim) signedByAgent(role string) bool {
	return !slices.Contains(c.truth.objectors, role) && c.onRecord("signoff/"+role, v1alpha1.ResultPassed) == nil &&
		slices.ContainsFunc(c.members(), func(m v1alpha1.Member) bool {
			approves, _ := c.opinion(m)
			return approves && string(m.SignsOffAs) == role
		})
}

// checkReviewer lets a member start only as itself, read-only, on a verified revision.
func (w *world) checkReviewer(launch gate.Launch, decision gate.Decision) {
	w.t.Helper()
	c, task := w.claim(), launch.Task
	c.evidence = slices.Concat(w.evidence, decision.Evidence)
	err := c.verified()
	w.require(err == nil, "a member reviews what has not passed: %v", err)
	i := slices.IndexFunc(w.members(), func(m v1alpha1.Member) bool { return m.Name == launch.Run.Member })
	w.require(i >= 0, "%s reviews, and is no member", launch.Run.Member)
	agent := agentOf(*w.shop(), w.members()[i])
	w.require(slices.Equal(task.Images, []string{agent.Image}) && slices.Equal(task.Agent.Command.Args, agent.Command), "a member runs as another agent")
	w.require(task.Agent.AnswersOnly() && task.Agent.ReadOnly() && task.Agent.Setup == nil && len(task.Agent.Feedback.Checks) == 0, "a member may do more than read")
	w.require(task.Work.Tree == c.treeID && task.Agent.Command.Timeout > 0, "a member gets another tree, or no time")
}
