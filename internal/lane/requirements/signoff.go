package requirements

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// noteMoved has the safeguards' reviewer see what a passed run found to have moved, and reports whether it found anything.
func (a *assessor) noteMoved(r v1alpha1.Requirement) bool {
	if r.State != v1alpha1.StatePassed || len(a.Evidence[r.Evidence].Spec.Moved) == 0 {
		return false
	}
	e := a.Evidence[r.Evidence].Spec
	a.movedSince, a.movedAt = max(a.movedSince, e.MovedSince), max(a.movedAt, e.Sequence)
	if r.Type != v1alpha1.EvidencePolicy { // which has asked for the sign-off itself
		a.doubts = append(a.doubts, fmt.Sprintf("safeguard %s: %s", e.Moved[0].Safeguard, e.Moved[0]))
	}
	return true
}

// byPerson judges a role by its last decision on this revision. A rejection counts even where no sign-off is needed.
func (a *assessor) byPerson(r *v1alpha1.Requirement, skipped bool) {
	role := strings.TrimPrefix(r.Name, SignOffPrefix)
	guards := role == a.Terms.SafeguardReviewer()
	if guards && len(a.doubts) > 0 {
		if doubts := strings.Join(a.doubts, "; "); skipped {
			skipped, r.Why = false, doubts
		} else {
			r.Why = text.Head(doubts, 240) + "; " + r.Why
		}
	}
	i, decided := a.Newest(role, decisions.SignOff, decisions.Reject)
	switch {
	case decided && a.Ledger.Entries[i].Kind == decisions.Reject:
		r.State, r.Evidence, r.Why = v1alpha1.StateFailed, DecisionEvidence(a.Lane, a.Ledger, i), a.Ledger.Entries[i].Sentence()
	case skipped:
		r.State = v1alpha1.StateSkipped
	case decided:
		r.State, r.Evidence = v1alpha1.StatePassed, DecisionEvidence(a.Lane, a.Ledger, i)
		void := a.whyVoid(i)
		if guards && i < int(a.movedSince) {
			void = "it came before the change's effect on the tests was known"
		}
		if void != "" {
			r.State, r.Why = v1alpha1.StateStale, "the last sign-off is void ("+void+"); "+r.Why
		} else if e := a.Ledger.Entries[i]; e.Revision != a.Revision.ID {
			a.conclude(r, r.Evidence+"-"+a.Revision.ID[:8], v1alpha1.EvidenceSpec{
				Result: v1alpha1.ResultPassed, Producer: v1alpha1.Producer{User: e.Author},
				Summary: fmt.Sprintf("Carried from revision %s, which has the same patch on another base: %s", e.Revision, e.Sentence()),
			})
		}
	}
	if a.Policy != nil && Unmet(*r) {
		a.byMember(r, role)
	}
}

// byMember lets a committee member's approval stand as a role's sign-off, where the contract says so.
// It does not once a person has rejected in that role. Nor does it if the lane's author has
// replaced a part of the context, because the author could then instruct the member.
func (a *assessor) byMember(r *v1alpha1.Requirement, role string) {
	answers := a.Answers()
	i := slices.IndexFunc(answers, func(m Answer) bool { return string(m.SignsOffAs) == role && m.State == v1alpha1.StatePassed })
	if i < 0 || Failed(*r) || slices.Contains(a.Revision.Objectors, role) || a.Lane.Spec.Context.Overrides != (v1alpha1.Overrides{}) {
		return
	}
	review := answers[i].Evidence.Spec
	if role == a.Terms.SafeguardReviewer() && review.Sequence < a.movedAt && !a.Revision.Published {
		return // it was not told what moved
	}
	a.conclude(r, RunEvidence(a.Lane, review.Sequence, r.Name), v1alpha1.EvidenceSpec{
		Result: v1alpha1.ResultPassed, Sequence: review.Sequence, Inputs: review.Inputs, Producer: review.Producer, Log: review.Log,
		Summary: fmt.Sprintf("An agent, not a person, signed off as %s, as the contract allows. %s", role, text.FirstLine(review.Summary)),
	})
	r.Why = fmt.Sprintf("signed off by the agent %s, not a person; %s", answers[i].Agent, r.Why)
}

// Newest finds the last decision of some kinds about this revision and a role or check. A bypass is never carried.
func (c Case) Newest(subject string, kinds ...decisions.Kind) (index int, found bool) {
	for i, e := range slices.Backward(c.Ledger.Entries) {
		about := e.Revision == c.Revision.ID || e.Kind != decisions.Bypass && slices.Contains(c.Revision.SamePatch, e.Revision)
		if about && slices.Contains(kinds, e.Kind) && e.Subject == subject && !c.Ledger.Withdrawn(i) {
			return i, true
		}
	}
	return 0, false
}

// whyVoid says why a sign-off or a bypass no longer counts. It is empty if it does.
func (c Case) whyVoid(index int) string {
	e := c.Ledger.Entries[index]
	if index < int(c.Revision.EarlierDecisions) {
		return "the lane has had another revision since"
	}
	for _, later := range c.Ledger.Entries[index+1:] {
		if later.Kind == decisions.Amend || later.Kind == decisions.Verify && e.Kind == decisions.Bypass {
			return fmt.Sprintf("%s %s since", later.Author, later.Kind.Verb())
		}
	}
	// The contract in force now decides who may sign off, and which checks may be bypassed.
	if err := c.Ledger.Eligible(e, c.Terms); err != nil {
		return err.Error()
	}
	return ""
}
