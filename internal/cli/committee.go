package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// committee shows each member's newest answer about this revision. The findings of
// one that approved appear nowhere else, and a person who signs off wants them.
func (v statusView) committee(p *terminal.Page) {
	status := v.lane.Status
	for _, seat := range status.Committee {
		for _, e := range v.evidence {
			if s := e.Spec; s.Check == protocol.ReviewPrefix+string(seat.Member) && s.Sequence == seat.Sequence && s.Revision == status.Revision {
				p.Heading(fmt.Sprintf("%s by the agent %s: %s", s.Check, s.Producer.Agent, s.Result))
				if s.Result != v1alpha1.ResultPassed && slices.ContainsFunc(status.Requirements, committeeFailed) {
					s.Summary, _, _ = strings.Cut(s.Summary, "\n") // the rest is among the failures
				}
				p.Block(quoted, s.Summary)
			}
		}
	}
}

func committeeFailed(r v1alpha1.Requirement) bool {
	return r.Type == v1alpha1.EvidenceReview && r.State == v1alpha1.StateFailed
}

// reviewLog finds the newest run of a member.
func (q logQuery) reviewLog(lane *v1alpha1.AgentLane) (logSource, error) {
	runs := slices.Concat(lane.Status.History, lane.Status.Reviews)
	slices.Reverse(runs)
	run, have := lookUp(runs, q.member, func(r v1alpha1.Run) (string, bool) {
		return string(r.Member), r.Step == v1alpha1.StepReview && (q.attempt == 0 || r.Attempt == q.attempt)
	})
	if run == nil {
		return logSource{}, fmt.Errorf("lane %s has no such review by %q; members that have reviewed: %s", lane.Name, q.member, have)
	}
	if source, ok := q.sourceIn(*run); ok {
		return source, nil
	}
	return logSource{}, fmt.Errorf("the latest review by %s has left nothing to print: `kubectl lane status %s` says where it stands", q.member, lane.Name)
}
