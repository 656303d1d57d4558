package contract

import (
	"cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const defaultThreshold = 70

// Committee returns the contract's, with its defaults. It has no members if there is none.
func (t Terms) Committee() v1alpha1.Committee {
	if t.Contract == nil || t.Contract.Spec.Committee == nil {
		return v1alpha1.Committee{}
	}
	c := *t.Contract.Spec.Committee
	c.Threshold, c.Quorum = cmp.Or(c.Threshold, defaultThreshold), cmp.Or(c.Quorum, int32(len(c.Members)))
	return c
}

// Member finds a member of the committee by its name.
func (t Terms) Member(name v1alpha1.Name) (v1alpha1.Member, bool) {
	for _, m := range t.Committee().Members {
		if m.Name == name {
			return m, true
		}
	}
	return v1alpha1.Member{}, false
}

// ForMember puts a member's agent in the place of the lane's. It is zero if either is unknown.
func (t Terms) ForMember(name v1alpha1.Name) Terms {
	member, known := t.Member(name)
	t.Agent = v1alpha1.Agent{}
	for _, agent := range t.Contract.Spec.Agents {
		if known && agent.Name == string(member.Agent) {
			t.Agent = agent
			t.Agent.Image = cmp.Or(agent.Image, t.Contract.Spec.Image)
		}
	}
	return t
}
