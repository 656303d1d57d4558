package requirements

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Answer is where one member of the committee stands on the revision.
type Answer struct {
	v1alpha1.Member
	State v1alpha1.RequirementState
	// Evidence is nil while the state is Pending or Running.
	Evidence *v1alpha1.Evidence
}

// Answers judges each member as byRun judges a check.
func (c Case) Answers() (answers []Answer) {
	for _, m := range c.Terms.Committee().Members {
		seat := v1alpha1.SeatOf(c.Revision.Seats, m.Name)
		answer := Answer{m, v1alpha1.StatePending, c.evidenceOf(seat.Sequence, protocol.ReviewPrefix+string(m.Name), v1alpha1.EvidenceReview)}
		switch {
		case slices.Contains(c.Revision.UnderWay, seat.Sequence):
			answer.State, answer.Evidence = v1alpha1.StateRunning, nil
		case answer.Evidence == nil:
		case answer.Evidence.Spec.Result == v1alpha1.ResultError:
			answer.State = v1alpha1.StateError
		case c.Outdated(m.Name):
			answer.State = v1alpha1.StateStale
		default:
			answer.State = stateOf(answer.Evidence.Spec)
		}
		answers = append(answers, answer)
	}
	return answers
}

// Outdated reports whether a member would be asked something else now than it was.
// Verifying a lane that has succeeded runs only its checks again.
func (c Case) Outdated(name v1alpha1.Name) bool {
	m, sits := c.Terms.Member(name)
	seat := v1alpha1.SeatOf(c.Revision.Seats, name)
	return !sits || seat.Definition != c.Terms.MemberDefinition(c.Lane.Spec, m, c.Ledger.Count(decisions.Amend)) ||
		seat.Sequence <= c.Revision.VerifyAfter && !c.Revision.Published
}

// byCommittee counts the votes once every member has answered, so that the agent hears all findings at once.
func (a *assessor) byCommittee(r *v1alpha1.Requirement, skipped bool) {
	if skipped {
		r.State = v1alpha1.StateSkipped
		return
	}
	answers, committee := a.Answers(), a.Terms.Committee()
	for _, state := range []v1alpha1.RequirementState{v1alpha1.StateRunning, v1alpha1.StateError, v1alpha1.StateStale, v1alpha1.StatePending} {
		if i := slices.IndexFunc(answers, func(m Answer) bool { return m.State == state }); i >= 0 {
			if r.State = state; state == v1alpha1.StateError {
				r.Evidence = answers[i].Evidence.Name
			}
			return
		}
	}
	definition := frozen.Digest[frozen.Committee](committee)
	sources, objections := []string{definition}, Dissent(answers)
	for _, m := range answers {
		sources, r.Sequence = append(sources, m.Evidence.Name), max(r.Sequence, m.Evidence.Spec.Sequence)
	}
	approvals := len(answers) - len(objections)
	spec := v1alpha1.EvidenceSpec{
		Result: v1alpha1.ResultFailed, Sequence: r.Sequence, Fingerprint: digest.Hex(32, objections...),
		Inputs:  v1alpha1.Inputs{Version: contract.InputsVersion, Definition: definition, Digest: digest.JSON(sources)},
		Summary: fmt.Sprintf("%d of %s approved, and the quorum is %d.", approvals, text.Count(len(answers), "reviewer agent"), committee.Quorum),
	}
	if approvals >= int(committee.Quorum) {
		spec.Result = v1alpha1.ResultPassed
	}
	const headlineRoom = 128
	for _, objection := range objections {
		spec.Summary += "\n\n" + text.Head(objection, (protocol.MaxSummarySize-headlineRoom)/len(objections))
	}
	a.conclude(r, EvidenceName(a.Lane, fmt.Sprintf("%d-%s", r.Sequence, digest.Hex(6, sources...)), "committee"), spec)
}

// Dissent returns the scores and findings of the members that did not approve.
func Dissent(answers []Answer) (summaries []string) {
	for _, m := range answers {
		if m.State == v1alpha1.StateFailed {
			summaries = append(summaries, m.Evidence.Spec.Summary)
		}
	}
	return summaries
}
