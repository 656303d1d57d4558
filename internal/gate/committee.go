package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// answer is where one member stands on the current revision.
type answer struct {
	v1alpha1.Member
	state v1alpha1.RequirementState
	// evidence is nil while the state is Pending or Running.
	evidence *v1alpha1.Evidence
}

func (a answer) given() bool {
	return a.state == v1alpha1.StatePassed || a.state == v1alpha1.StateFailed
}

func (d *decider) seat(member v1alpha1.Name) *v1alpha1.Seat {
	if i := slices.IndexFunc(d.books.Seats, func(s v1alpha1.Seat) bool { return s.Member == member }); i >= 0 {
		return &d.books.Seats[i]
	}
	return nil
}

// memberDefinition covers who is asked, and what.
func (d *decider) memberDefinition(m v1alpha1.Member) v1alpha1.Digest {
	amendments := 0
	if m.SignsOffAs != "" {
		amendments = d.ledger.Count(ledger.Amend) // each voids a sign-off
	}
	return v1alpha1.Digest(digest.JSON(struct {
		Version, Amendments int
		Member              v1alpha1.Member
		Agent               v1alpha1.Agent
		Threshold           int32
		Request             []string
		Env                 []string `json:",omitempty"`
	}{inputsVersion, amendments, m, d.terms.ForMember(m.Name).Agent, d.terms.Committee().Threshold, append([]string{d.Lane.Spec.Brief}, d.Lane.Spec.Acceptance...), d.terms.Env(nil)}))
}

// answers judges each member by the Evidence of its newest run, and by no other.
func (d *decider) answers() []answer {
	var list []answer
	for _, m := range d.terms.Committee().Members {
		list = append(list, d.answerOf(m))
	}
	return list
}

func (d *decider) answerOf(m v1alpha1.Member) answer {
	seat := d.seat(m.Name)
	if seat == nil {
		return answer{m, v1alpha1.StatePending, nil}
	}
	e := d.evidence[d.runEvidenceName(seat.Sequence, protocol.ReviewPrefix+string(m.Name))]
	switch {
	case slices.ContainsFunc(d.status.Reviews, func(r v1alpha1.Run) bool { return r.Member == m.Name }):
		return answer{m, v1alpha1.StateRunning, nil}
	case e == nil || e.Spec.Revision != d.status.Revision || e.Spec.Type != v1alpha1.EvidenceReview:
		return answer{m, v1alpha1.StatePending, nil}
	case e.Spec.Result == v1alpha1.ResultError:
		return answer{m, v1alpha1.StateError, e}
	case d.outdated(m.Name):
		return answer{m, v1alpha1.StateStale, e}
	}
	return answer{m, stateOf(e), e}
}

// outdated reports whether a member that has been asked would be asked something
// else now. Verifying a lane that has succeeded runs only its checks again.
func (d *decider) outdated(name v1alpha1.Name) bool {
	m, sits := d.terms.Member(name)
	seat := d.seat(name)
	return !sits || seat.Definition != d.memberDefinition(m) ||
		seat.Sequence <= d.books.VerifyAfter && d.Lane.Status.Phase != v1alpha1.PhaseSucceeded
}

// assessCommittee issues the committee's Evidence once every member has answered,
// so that the author hears all findings at once.
func (d *decider) assessCommittee(answers []answer) v1alpha1.Requirement {
	committee := d.terms.Committee()
	r := v1alpha1.Requirement{
		Name: protocol.CommitteeCheck, Type: v1alpha1.EvidenceReview,
		Why: fmt.Sprintf("%d of %s must give a score of %d or more", committee.Quorum, text.Count(len(answers), "reviewer agent"), committee.Threshold),
	}
	if !d.reviewable() {
		r.State, r.Why = v1alpha1.StateSkipped, "this lane is never published"
		return r
	}
	for _, state := range []v1alpha1.RequirementState{v1alpha1.StateRunning, v1alpha1.StateError, v1alpha1.StateStale, v1alpha1.StatePending} {
		if i := slices.IndexFunc(answers, func(a answer) bool { return a.state == state }); i >= 0 {
			if r.State = state; state == v1alpha1.StateError {
				r.Evidence = answers[i].evidence.Name
			}
			return r
		}
	}

	definition := digest.JSON(committee)
	sources, objections := []string{definition}, dissent(answers)
	for _, a := range answers {
		sources, r.Sequence = append(sources, a.evidence.Name), max(r.Sequence, a.evidence.Spec.Sequence)
	}
	approvals := len(answers) - len(objections)
	spec := v1alpha1.EvidenceSpec{
		Revision: d.status.Revision, Check: r.Name, Type: r.Type, Sequence: r.Sequence, Result: v1alpha1.ResultFailed,
		Inputs:  v1alpha1.Inputs{Version: inputsVersion, Definition: v1alpha1.Digest(definition), Digest: v1alpha1.Digest(digest.JSON(sources))},
		Summary: fmt.Sprintf("%d of %s approved, and the quorum is %d.", approvals, text.Count(len(answers), "reviewer agent"), committee.Quorum),
	}
	if approvals >= int(committee.Quorum) {
		spec.Result = v1alpha1.ResultPassed
	}
	const headlineRoom = 128
	for _, objection := range objections {
		spec.Summary += "\n\n" + text.Head(objection, (protocol.MaxSummarySize-headlineRoom)/len(objections))
	}
	spec.Fingerprint = digest.Hex(32, objections...)
	e := d.record(d.evidenceName(fmt.Sprintf("%d-%s", r.Sequence, digest.Hex(6, sources...)), "committee"), spec)
	r.State, r.Evidence = stateOf(e), e.Name
	return r
}

// dissent returns the scores and findings of the members that did not approve.
func dissent(answers []answer) (summaries []string) {
	for _, a := range answers {
		if a.state == v1alpha1.StateFailed {
			summaries = append(summaries, a.evidence.Spec.Summary)
		}
	}
	return summaries
}

// signOffByAgent lets a member's approval meet a role's requirement. Once a person
// has rejected a revision in that role, only a person can sign the lane off.
func (d *decider) signOffByAgent(r *v1alpha1.Requirement, role string, answers []answer) {
	i := slices.IndexFunc(answers, func(a answer) bool { return string(a.SignsOffAs) == role && a.state == v1alpha1.StatePassed })
	// Overrides are the author's words in the place of the repository's, and the member cannot tell.
	if i < 0 || slices.Contains(d.books.Objectors, role) || d.Lane.Spec.Context.Overrides != (v1alpha1.Overrides{}) {
		return
	}
	review := answers[i].evidence
	headline, _, _ := strings.Cut(review.Spec.Summary, "\n")
	e := d.record(d.runEvidenceName(review.Spec.Sequence, r.Name), v1alpha1.EvidenceSpec{
		Revision: d.status.Revision, Check: r.Name, Type: r.Type, Sequence: review.Spec.Sequence, Result: v1alpha1.ResultPassed,
		Inputs: review.Spec.Inputs, Producer: review.Spec.Producer, Log: review.Spec.Log,
		Summary: fmt.Sprintf("An agent, not a person, signed off as %s, as the contract allows. %s", role, headline),
	})
	r.State, r.Evidence = v1alpha1.StatePassed, e.Name
	r.Why = fmt.Sprintf("signed off by the agent %s, not a person; %s", answers[i].Agent, r.Why)
}
