package gate

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	signOffPrefix = "signoff/"
	unjudged      = "depends on the change, which policy has yet to judge"
)

// assess lists what the current revision must prove, and where each item stands.
// It starts from the contracts every time; of the old list, only the reserved
// sequence numbers carry over.
func (d *decider) assess() {
	list := d.assessChange
	if d.status.Phase == v1alpha1.PhasePlanning {
		list = d.assessPlan
	} else if d.upToDate() {
		list = d.assessNoChange
	}
	requirements := list()
	for i, r := range requirements {
		requirements[i].Why = text.Line(r.Why, 512)
	}
	d.status.Requirements = requirements
}

func (d *decider) assessChange() []v1alpha1.Requirement {
	judged := d.assessRun(protocol.PolicyCheck, v1alpha1.EvidencePolicy, d.policyDefinition())
	judged.Why = "policy applies to every change"
	// What else applies is part of the policy verdict, because only the verify pod sees the change.
	var verdict *v1alpha1.EvidenceSpec
	if judged.State == v1alpha1.StatePassed || judged.State == v1alpha1.StateFailed {
		verdict = &d.evidence[judged.Evidence].Spec
		d.status.Warnings = slices.Clone(verdict.Warnings)
	}

	list := []v1alpha1.Requirement{judged}
	commands := d.terms.Commands()
	for _, c := range d.terms.Contract.Spec.Checks {
		list = append(list, d.assessCheck(c, commands, verdict)...)
	}
	if len(d.terms.CoverageBounds()) > 0 {
		list = append(list, d.assessCoverage(list, commands))
	}
	list = append(list, d.assessScans()...)
	answers := d.answers()
	if len(answers) > 0 {
		list = append(list, d.assessCommittee(answers))
	}
	for _, role := range d.terms.Roles() {
		why, needed := unjudged, true
		if verdict != nil {
			why, needed = d.whyReviewed(role, verdict, list)
		}
		r := d.assessSignOff(role, why, needed)
		if verdict != nil && unmet(r) {
			d.signOffByAgent(&r, role, answers)
		}
		list = append(list, r)
	}
	return list
}

// assessCheck returns a check's requirement and, for a regression test, that of its run on the base.
func (d *decider) assessCheck(c v1alpha1.Check, commands []protocol.Check, verdict *v1alpha1.EvidenceSpec) []v1alpha1.Requirement {
	var list []v1alpha1.Requirement
	if c.External {
		list = append(list, d.assessExternal(c.Name))
	} else {
		check := named(commands, c.Name)
		list = append(list, d.assessRun(c.Name, v1alpha1.EvidenceCheck, check.Definition))
		if len(c.FailsOnBaseWith) > 0 {
			list = append(list, d.assessRun(c.Name+protocol.OnBaseSuffix, v1alpha1.EvidenceCheck, regressionDefinition(check, c)))
		}
	}

	choice := v1alpha1.Choice{Applies: true, Why: unjudged} // a check that the verdict does not mention applies
	if verdict != nil {
		if i := slices.IndexFunc(verdict.Choices, func(choice v1alpha1.Choice) bool { return choice.Check == c.Name }); i >= 0 {
			choice = verdict.Choices[i]
		}
	}
	bypass, bypassed := d.newest(c.Name, ledger.Bypass)
	for i := range list {
		r := &list[i]
		r.Why = choice.Why
		if !choice.Applies {
			r.State, r.Evidence = v1alpha1.StateSkipped, ""
		} else if bypassed && d.voided(bypass) == "" {
			r.State, r.Evidence = v1alpha1.StateBypassed, d.decisionEvidence(bypass).Name
		}
	}
	return list
}

func (d *decider) assessScans() []v1alpha1.Requirement {
	scans := d.scans()
	security := d.assessRun(scans[0].Name, v1alpha1.EvidenceCheck, scans[0].Definition)
	report := d.assessRun(scans[1].Name, v1alpha1.EvidenceReport, scans[1].Definition)
	security.Why, report.Why = "the added lines of every change are scanned", "the agent's report and the commit message are scanned"
	skip := func(r *v1alpha1.Requirement, why string) { r.State, r.Evidence, r.Why = v1alpha1.StateSkipped, "", why }
	switch d.mode() {
	case v1alpha1.ModeReadOnly, v1alpha1.ModeScratch:
		skip(&security, "this lane is never published")
	case v1alpha1.ModeVerifyOnly:
		skip(&report, "this lane runs no agent")
	case v1alpha1.ModeChange:
	}
	return []v1alpha1.Requirement{security, report}
}

// assessRun judges a requirement by the Evidence of the run reserved for it, and by no other.
func (d *decider) assessRun(name string, kind v1alpha1.EvidenceType, definition string) v1alpha1.Requirement {
	r := v1alpha1.Requirement{Name: name, Type: kind, State: v1alpha1.StatePending}
	if old := d.requirement(name); old != nil && old.Type == kind {
		r.Sequence = old.Sequence
	}
	if d.status.Run != nil && d.status.Run.Sequence == r.Sequence {
		r.State = v1alpha1.StateRunning
		return r
	}
	e, ok := d.evidence[d.runEvidenceName(r.Sequence, name)]
	if !ok || e.Spec.Revision != d.status.Revision || e.Spec.Type != kind {
		return r
	}
	r.Evidence = e.Name
	switch {
	case e.Spec.Result == v1alpha1.ResultError:
		r.State = v1alpha1.StateError
	case string(e.Spec.Inputs.Definition) != definition, r.Sequence <= d.books.VerifyAfter:
		r.State = v1alpha1.StateStale
	default:
		r.State = stateOf(e)
	}
	return r
}

func stateOf(e *v1alpha1.Evidence) v1alpha1.RequirementState {
	if e.Spec.Result == v1alpha1.ResultPassed {
		return v1alpha1.StatePassed
	}
	return v1alpha1.StateFailed
}

func (d *decider) reviewable() bool {
	return d.mode() == v1alpha1.ModeChange || d.mode() == v1alpha1.ModeVerifyOnly
}

func (d *decider) whyReviewed(role string, verdict *v1alpha1.EvidenceSpec, assessed []v1alpha1.Requirement) (why string, needed bool) {
	if !d.reviewable() {
		return "this lane is never published", false
	}
	if i := slices.IndexFunc(verdict.Reviews, func(review v1alpha1.Review) bool { return review.Role == role }); i >= 0 {
		return verdict.Reviews[i].Why, true
	}
	if slices.Contains(d.books.Objectors, role) {
		return "this role rejected an earlier revision", true
	}
	if role == d.selection().Safeguards.Reviewer && slices.ContainsFunc(assessed, func(r v1alpha1.Requirement) bool { return r.Why == noBaseCoverage }) {
		return noBaseCoverage, true
	}
	return "no rule, scenario, escalation or safeguard asks for this role on this change", false
}

// assessSignOff judges one role. Its rejection counts even where its sign-off is not needed.
func (d *decider) assessSignOff(role, why string, needed bool) v1alpha1.Requirement {
	r := v1alpha1.Requirement{Name: signOffPrefix + role, Type: v1alpha1.EvidenceSignOff, State: v1alpha1.StatePending, Why: why}
	index, decided := d.newest(role, ledger.SignOff, ledger.Reject)
	switch {
	case decided && d.ledger.Entries[index].Kind == ledger.Reject:
		r.State, r.Evidence, r.Why = v1alpha1.StateFailed, d.decisionEvidence(index).Name, told(d.ledger.Entries[index])
	case !needed:
		r.State = v1alpha1.StateSkipped
	case decided:
		r.State, r.Evidence = v1alpha1.StatePassed, d.decisionEvidence(index).Name
		if void := d.voided(index); void != "" {
			r.State, r.Why = v1alpha1.StateStale, "the last sign-off is void ("+void+"); "+why
		}
	}
	return r
}

// reopen takes back some requirements' states. A lane that is cancelled or has
// no contract is not assessed again, and must not show what no longer holds.
func (d *decider) reopen(test func(v1alpha1.Requirement) bool) {
	for i := range d.status.Requirements {
		if r := &d.status.Requirements[i]; test(*r) {
			r.State, r.Evidence, r.Since = v1alpha1.StatePending, "", nil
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

func named(checks []protocol.Check, name string) protocol.Check {
	return checks[slices.IndexFunc(checks, func(c protocol.Check) bool { return c.Name == name })]
}

// where returns the names of the requirements that satisfy every test.
func (d *decider) where(tests ...func(v1alpha1.Requirement) bool) []string {
	var names []string
	for _, r := range d.status.Requirements {
		if !slices.ContainsFunc(tests, func(test func(v1alpha1.Requirement) bool) bool { return !test(r) }) {
			names = append(names, r.Name)
		}
	}
	return names
}

func applies(r v1alpha1.Requirement) bool { return r.State != v1alpha1.StateSkipped }
func failed(r v1alpha1.Requirement) bool  { return r.State == v1alpha1.StateFailed }
func waived(r v1alpha1.Requirement) bool  { return r.State == v1alpha1.StateBypassed }

func met(r v1alpha1.Requirement) bool {
	return r.State == v1alpha1.StatePassed || r.State == v1alpha1.StateBypassed
}

func unmet(r v1alpha1.Requirement) bool { return applies(r) && !met(r) }

// unverified is an unmet requirement that no reviewer answers, be it a person or an agent.
func unverified(r v1alpha1.Requirement) bool {
	return unmet(r) && r.Type != v1alpha1.EvidenceSignOff && !byCommittee(r)
}

// These tell who answers a requirement.
func byBaselinePod(r v1alpha1.Requirement) bool {
	return strings.HasSuffix(r.Name, protocol.OnBaseSuffix)
}
func byCommittee(r v1alpha1.Requirement) bool   { return r.Type == v1alpha1.EvidenceReview }
func byOtherSystem(r v1alpha1.Requirement) bool { return r.Type == v1alpha1.EvidenceExternal }

func byVerifyPod(r v1alpha1.Requirement) bool {
	return r.Type == v1alpha1.EvidencePolicy || r.Type == v1alpha1.EvidenceReport || r.Type == v1alpha1.EvidenceCheck && !byBaselinePod(r)
}
