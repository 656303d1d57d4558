package contract

import (
	"cmp"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Scenario finds a scenario by its name. No name means the contract's first, if it has any.
func (t Terms) Scenario(name v1alpha1.Name) (v1alpha1.Scenario, bool) {
	for _, s := range t.Contract.Spec.Scenarios {
		if name == "" || s.Name == string(name) {
			return s, true
		}
	}
	return v1alpha1.Scenario{}, name == ""
}

// CoverageBounds returns the testCoverageDelta of every rule in force.
func (t Terms) CoverageBounds() []string {
	var bounds []string
	for _, c := range t.Applied {
		for _, r := range c.Spec.Policy.Require {
			if r.TestCoverageDelta != "" {
				bounds = append(bounds, r.TestCoverageDelta)
			}
		}
	}
	return bounds
}

// MeasuresCoverage reports whether policy rests on a check's coverage report.
func (t Terms) MeasuresCoverage(check v1alpha1.Check) bool {
	return check.Reports.Coverage != "" && len(t.CoverageBounds()) > 0
}

// SafeguardReviewer is the role that the safeguards ask.
func (t Terms) SafeguardReviewer() string { return safeguardReviewer(t.Contract.Spec) }

// safeguardReviewer gives the sign-offs that no rule assigns to a role.
func safeguardReviewer(spec v1alpha1.ContractSpec) string {
	return cmp.Or(spec.Safeguards.Reviewer, v1alpha1.RoleMaintainer)
}

// Selection gathers what decides, together with the change, what a lane must prove.
func (t Terms) Selection(lane v1alpha1.LaneSpec) protocol.Selection {
	spec := t.Contract.Spec
	declared, _ := t.Scenario(lane.Scenario)
	selection := protocol.Selection{
		Mode:       string(lane.EffectiveMode()),
		Scenario:   declared.Name,
		Skips:      spec.Skip,
		Safeguards: spec.Safeguards,
	}
	selection.Safeguards.Reviewer = safeguardReviewer(spec)
	for _, c := range spec.Checks {
		files, parts := splitDefinedBy(c.DefinedBy)
		selection.Checks = append(selection.Checks, protocol.Candidate{
			Name: c.Name, Inputs: v1alpha1.Strings(c.Inputs), Needs: c.Needs, Coverage: t.MeasuresCoverage(c),
			Command: c.Command, Env: t.Env(c.Env), Files: files, Parts: parts, HeldOut: c.HeldOut != nil,
		})
	}
	if spec.Setup != nil {
		selection.Setup = spec.Setup.Command
	}
	for _, s := range spec.Scenarios {
		selection.Scenarios = append(selection.Scenarios, protocol.ScenarioDemand{Name: s.Name, Demand: demand(nil, s.Checks, s.Reviewers)})
	}
	for _, e := range spec.Escalations {
		selection.Escalations = append(selection.Escalations, protocol.ResolvedEscalation{
			Name:                e.Name,
			Paths:               v1alpha1.Strings(e.When.Paths),
			Ownership:           string(e.When.Ownership),
			DependenciesChanged: e.When.DependenciesChanged,
			Expression:          e.When.Expression,
			Demand:              demand(e.Scenarios, e.Checks, e.Reviewers),
		})
	}
	return selection
}

func demand(scenarios, checks, reviewers []v1alpha1.Name) protocol.Demand {
	return protocol.Demand{Scenarios: v1alpha1.Strings(scenarios), Checks: v1alpha1.Strings(checks), Reviewers: v1alpha1.Strings(reviewers)}
}

// Roles returns, in order, the roles that may decide about the lane.
func (t Terms) Roles() []string {
	var roles []string
	for _, c := range t.Applied {
		roles = append(roles, safeguardReviewer(c.Spec))
		for _, r := range c.Spec.Policy.Require {
			roles = append(roles, r.Reviewer)
		}
		for _, s := range c.Spec.Scenarios {
			roles = append(roles, v1alpha1.Strings(s.Reviewers)...)
			if s.Plan != nil {
				roles = append(roles, string(s.Plan.Reviewer))
			}
		}
		for _, e := range c.Spec.Escalations {
			roles = append(roles, v1alpha1.Strings(e.Reviewers)...)
		}
	}
	slices.Sort(roles)
	return slices.DeleteFunc(slices.Compact(roles), func(role string) bool { return role == "" })
}

// Scan is what the contract adds to the built-in scan. It leaves out the reasons
// for allowances, so that rewording one voids no Evidence.
func (t Terms) Scan() v1alpha1.Scan {
	scan := *t.Contract.Spec.Scan.DeepCopy()
	for i := range scan.Allow {
		scan.Allow[i].Reason = ""
	}
	return scan
}
