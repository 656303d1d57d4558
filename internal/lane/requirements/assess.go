package requirements

import (
	"cmp"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// assessor builds one Assessment.
type assessor struct {
	Case
	Assessment
	// doubts are what the safeguards' reviewer must judge, beyond what policy has asked of that role.
	doubts []string
	// movedSince counts the decisions from before it was known how the change moves the bar, and movedAt is the last run that found so.
	movedSince, movedAt int32
}

// Assess says where each requirement stands. It starts from the contracts every time.
func Assess(c Case) Assessment {
	a := &assessor{Case: c}
	switch {
	case c.Revision.IsPlan:
		a.assess(requiredOfPlan(c))
		a.List = slices.DeleteFunc(a.List, func(r v1alpha1.Requirement) bool { return !Applies(r) })
	case c.Revision.UpToDate:
		// The warden captured the tree, and it is the base's. Nothing will be published.
		r := v1alpha1.Requirement{Name: protocol.PolicyCheck, Type: v1alpha1.EvidencePolicy, Why: "nothing changed, so there is nothing to check or to publish"}
		a.conclude(&r, EvidenceName(c.Lane, "unchanged-"+digest.Hex(6, c.Revision.ID), r.Name), v1alpha1.EvidenceSpec{
			Result: v1alpha1.ResultPassed, Summary: "Nothing changed, which spec.ifUnchanged accepts.",
		})
		a.List = List{r}
	default:
		if policy := a.byRun(policyOf(c)); Met(policy) || Failed(policy) {
			a.Policy = &c.Evidence[policy.Evidence].Spec
		}
		a.assess(Required(c, a.Policy))
	}
	return a.Assessment
}

func (a *assessor) assess(required []Requirement) {
	for _, q := range required {
		r := v1alpha1.Requirement{Name: q.Name, Type: q.Type, Why: q.Why, State: v1alpha1.StatePending}
		switch q.Type {
		case v1alpha1.EvidenceSignOff:
			a.byPerson(&r, q.Skipped)
		case v1alpha1.EvidenceCoverage:
			a.byComparison(&r)
		case v1alpha1.EvidenceReview:
			a.byCommittee(&r, q.Skipped)
		case v1alpha1.EvidenceExternal:
			r = a.waive(q, a.byOtherSystem(r))
		default:
			// A bypass waives what a check has yet to show, and not what it has found for a person to see.
			if r = a.byRun(q); q.Skipped || !a.noteMoved(r) {
				r = a.waive(q, r)
			}
		}
		r.Why = text.Line(r.Why, 512)
		a.List = append(a.List, r)
	}
}

// byRun judges a requirement by the Evidence of the run that was reserved for it, and by no other.
func (a *assessor) byRun(q Requirement) v1alpha1.Requirement {
	r := v1alpha1.Requirement{Name: q.Name, Type: q.Type, Why: q.Why, State: v1alpha1.StatePending}
	if reserved := a.Revision.Reserved.Named(q.Name); reserved.Type == q.Type {
		r.Sequence = reserved.Sequence
	}
	if slices.Contains(a.Revision.UnderWay, r.Sequence) {
		r.State = v1alpha1.StateRunning
		return r
	}
	e := a.evidenceOf(r.Sequence, q.Name, q.Type)
	if e == nil {
		return r
	}
	switch r.Evidence = e.Name; {
	case e.Spec.Result == v1alpha1.ResultError:
		r.State = v1alpha1.StateError
	case e.Spec.Inputs.Definition != q.Definition, r.Sequence <= a.Revision.VerifyAfter,
		q.Compared && e.Spec.Tests == nil && e.Spec.Result == v1alpha1.ResultPassed,
		a.Revision.PlanRefused && e.Spec.Result == v1alpha1.ResultPassed:
		r.State = v1alpha1.StateStale
	default:
		r.State = stateOf(e.Spec)
	}
	return r
}

// byOtherSystem judges an external check. It is Running from when the gate asks until the answer is stored.
func (a *assessor) byOtherSystem(r v1alpha1.Requirement) v1alpha1.Requirement {
	asked := a.Revision.Reserved.Named(r.Name)
	if asked.Type != r.Type || asked.Since == nil || asked.Sequence <= a.Revision.VerifyAfter {
		return r
	}
	r.Sequence, r.Since, r.Evidence, r.State = asked.Sequence, asked.Since, RunEvidence(a.Lane, asked.Sequence, r.Name), v1alpha1.StateRunning
	if e := a.evidenceOf(r.Sequence, r.Name, r.Type); e != nil {
		r.State = stateOf(e.Spec)
	}
	return r
}

// waive lets a check go unproven in the only two ways: it does not apply, or a person has bypassed it for this revision.
func (a *assessor) waive(q Requirement, r v1alpha1.Requirement) v1alpha1.Requirement {
	if q.Skipped {
		r.State, r.Evidence = v1alpha1.StateSkipped, ""
	} else if i, ok := a.Newest(q.Check, decisions.Bypass); ok && q.Check != "" && a.whyVoid(i) == "" {
		r.State, r.Evidence = v1alpha1.StateBypassed, DecisionEvidence(a.Lane, a.Ledger, i)
	}
	return r
}

// evidenceOf returns what the run with this sequence found about this revision, or nil.
func (c Case) evidenceOf(sequence int32, name string, kind v1alpha1.EvidenceType) *v1alpha1.Evidence {
	e := c.Evidence[RunEvidence(c.Lane, sequence, name)]
	if e == nil || e.Spec.Revision != c.Revision.ID || e.Spec.Check != name || e.Spec.Type != kind {
		return nil
	}
	return e
}

// lastOf returns what the run that was last reserved for a check found, or the zero value.
func (c Case) lastOf(check string) v1alpha1.EvidenceSpec {
	return cmp.Or(c.evidenceOf(c.Revision.Reserved.Named(check).Sequence, check, v1alpha1.EvidenceCheck), &v1alpha1.Evidence{}).Spec
}

// conclude rests a requirement on Evidence that follows from other Evidence. If that is stored already, the stored one stands.
func (a *assessor) conclude(r *v1alpha1.Requirement, name string, spec v1alpha1.EvidenceSpec) {
	if stored, ok := a.Evidence[name]; ok {
		spec = stored.Spec
	} else {
		spec.Revision, spec.Check, spec.Type = a.Revision.ID, r.Name, r.Type
		a.Conclusions = append(a.Conclusions, Conclusion{name, spec})
	}
	r.State, r.Evidence = stateOf(spec), name
}

// stateOf takes anything but a pass for a failure.
func stateOf(e v1alpha1.EvidenceSpec) v1alpha1.RequirementState {
	if e.Result == v1alpha1.ResultPassed {
		return v1alpha1.StatePassed
	}
	return v1alpha1.StateFailed
}
