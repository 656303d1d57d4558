package gate

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const signOffPrefix = "signoff/"

// assess lists what the current revision must prove, and where each item stands.
// It starts from the contracts every time; of the old list, only the reserved
// sequence numbers carry over.
func (d *decider) assess() {
	judged := d.assessRun(protocol.PolicyCheck, v1alpha1.EvidencePolicy, d.policyDefinition())
	judged.Why = "policy applies to every change"
	list := []v1alpha1.Requirement{judged}

	for _, c := range d.checks() {
		r := d.assessRun(c.Name, v1alpha1.EvidenceCheck, c.Definition)
		r.Why = fmt.Sprintf("contract %s lists this check", d.terms.Contract.Name)
		if i, found := d.newest(c.Name, ledger.Bypass); found && d.voided(i) == "" {
			r.State, r.Evidence = v1alpha1.StateBypassed, d.decisionEvidence(i).Name
		}
		list = append(list, r)
	}
	rules := d.terms.Rules().Require
	for _, role := range d.terms.Roles() {
		if r, listed := d.assessSignOff(role, rules, judged); listed {
			r.Why = text.Line(r.Why, 512)
			list = append(list, r)
		}
	}
	d.status.Requirements = list
}

// assessRun judges a requirement by the Evidence of the run reserved for it, and by no other.
func (d *decider) assessRun(name string, kind v1alpha1.EvidenceType, definition string) v1alpha1.Requirement {
	r := v1alpha1.Requirement{Name: name, Type: kind, State: v1alpha1.StatePending}
	if old := d.requirement(name); old != nil {
		r.Sequence = old.Sequence
	}
	if d.status.Run != nil && d.status.Run.Sequence == r.Sequence {
		r.State = v1alpha1.StateRunning
		return r
	}
	e, ok := d.evidence[d.runEvidenceName(r.Sequence, name)]
	if !ok || e.Spec.Revision != d.status.Revision {
		return r
	}
	r.Evidence = e.Name
	switch {
	case e.Spec.Result == v1alpha1.ResultError:
		r.State = v1alpha1.StateError
	case string(e.Spec.Inputs.Definition) != definition, r.Sequence <= d.books.VerifyAfter:
		r.State = v1alpha1.StateStale
	case e.Spec.Result == v1alpha1.ResultPassed:
		r.State = v1alpha1.StatePassed
	default:
		r.State = v1alpha1.StateFailed
	}
	return r
}

// assessSignOff judges one role. Which roles a change needs is part of the
// policy verdict, because only the verify pod sees the changed files.
func (d *decider) assessSignOff(role string, rules []policy.Require, judged v1alpha1.Requirement) (r v1alpha1.Requirement, listed bool) {
	r = v1alpha1.Requirement{Name: signOffPrefix + role, Type: v1alpha1.EvidenceSignOff, State: v1alpha1.StatePending}
	index, decided := d.newest(role, ledger.SignOff, ledger.Reject)
	if decided && d.ledger.Entries[index].Kind == ledger.Reject {
		r.State, r.Evidence, r.Why = v1alpha1.StateFailed, d.decisionEvidence(index).Name, told(d.ledger.Entries[index])
		return r, true
	}
	if !slices.ContainsFunc(rules, func(rule policy.Require) bool { return rule.Reviewer == role }) {
		return r, false
	}

	r.Why = "depends on the files that change, which policy has yet to judge"
	if judged.State == v1alpha1.StatePassed || judged.State == v1alpha1.StateFailed {
		reviews := d.evidence[judged.Evidence].Spec.Reviews
		i := slices.IndexFunc(reviews, func(review v1alpha1.Review) bool { return review.Role == role })
		if i < 0 {
			r.State, r.Why = v1alpha1.StateSkipped, "the change touches none of the paths that this role reviews"
			return r, true
		}
		r.Why = reviews[i].Why
	}
	if decided {
		r.State, r.Evidence = v1alpha1.StatePassed, d.decisionEvidence(index).Name
		if why := d.voided(index); why != "" {
			r.State, r.Why = v1alpha1.StateStale, fmt.Sprintf("the last sign-off is void (%s); %s", why, r.Why)
		}
	}
	return r, true
}

// reopen takes back some requirements' states. A lane that is cancelled or has
// no contract is not assessed again, and must not show what no longer holds.
func (d *decider) reopen(test func(v1alpha1.Requirement) bool) {
	for i := range d.status.Requirements {
		if r := &d.status.Requirements[i]; test(*r) {
			r.State, r.Evidence = v1alpha1.StatePending, ""
		}
	}
}

func (d *decider) requirement(name string) *v1alpha1.Requirement {
	for i := range d.status.Requirements {
		if d.status.Requirements[i].Name == name {
			return &d.status.Requirements[i]
		}
	}
	return nil
}

// where returns the names of the requirements that satisfy a test.
func (d *decider) where(test func(v1alpha1.Requirement) bool) []string {
	var names []string
	for _, r := range d.status.Requirements {
		if test(r) {
			names = append(names, r.Name)
		}
	}
	return names
}

func applies(r v1alpha1.Requirement) bool { return r.State != v1alpha1.StateSkipped }
func failed(r v1alpha1.Requirement) bool  { return r.State == v1alpha1.StateFailed }

func met(r v1alpha1.Requirement) bool {
	return r.State == v1alpha1.StatePassed || r.State == v1alpha1.StateBypassed
}

func unmet(r v1alpha1.Requirement) bool { return applies(r) && !met(r) }

// unverified is an unmet requirement that a verify pod answers.
func unverified(r v1alpha1.Requirement) bool { return unmet(r) && r.Type != v1alpha1.EvidenceSignOff }
