package gate_test

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// This part of the oracle says what a change must prove, without the package
// selection. It knows escalations by path, and no safeguard but definedBy.

func (w *world) mode() v1alpha1.Mode { return w.lane.Spec.EffectiveMode() }

// proves reports whether the lane's mode calls for checks and sign-offs.
func (w *world) proves() bool {
	return w.mode() == v1alpha1.ModeChange || w.mode() == v1alpha1.ModeVerifyOnly
}

func (w *world) declared() v1alpha1.Scenario {
	for _, s := range w.shop().Scenarios {
		if s.Name == cmp.Or(string(w.lane.Spec.Scenario), s.Name) {
			return s
		}
	}
	return v1alpha1.Scenario{}
}

// plan is the lane's, which invariants_test.go holds to what the agent answered.
func (w *world) plan() v1alpha1.Plan { return *cmp.Or(w.status().Plan, &v1alpha1.Plan{}) }

func (c claim) guessed(s v1alpha1.Scenario) bool {
	return s.Name == c.declared().Name || s.Name == string(c.plan().Scenario)
}

func (c claim) escalated(s v1alpha1.Scenario) bool {
	return slices.ContainsFunc(c.shop().Escalations, func(e v1alpha1.Escalation) bool {
		return c.touches(e.When.Paths) && slices.Contains(e.Scenarios, v1alpha1.Name(s.Name))
	})
}

func (c claim) coverageBounds() (bounds []string) {
	for _, contract := range c.inForce() {
		for _, rule := range contract.Spec.Policy.Require {
			if rule.TestCoverageDelta != "" {
				bounds = append(bounds, rule.TestCoverageDelta)
			}
		}
	}
	return bounds
}

func (c claim) applies(check v1alpha1.Check) bool {
	if !c.proves() {
		return false
	}
	named, guessed := false, false
	for _, s := range c.shop().Scenarios {
		if slices.Contains(s.Checks, v1alpha1.Name(check.Name)) {
			if c.escalated(s) {
				return true
			}
			named, guessed = true, guessed || c.guessed(s)
		}
	}
	spared := slices.ContainsFunc(c.shop().Skip, func(s v1alpha1.Skip) bool {
		return len(c.work()) > 0 && len(c.work().within(v1alpha1.Strings(s.Paths))) == len(c.work())
	})
	return slices.Contains(c.plan().Evidence, check.Name) || !spared && (!named || guessed)
}

// roles tells, for each role that may decide, whether the change needs it.
func (c claim) roles() map[string]bool {
	needed := map[string]bool{}
	ask := func(role string, needs bool) {
		if role != "" {
			planned := slices.ContainsFunc(c.plan().Evidence, func(name string) bool { return strings.TrimPrefix(name, "signoff/") == role })
			needed[role] = needed[role] || c.proves() && (needs || planned)
		}
	}
	ask(v1alpha1.RoleMaintainer, slices.ContainsFunc(c.shop().Checks, func(check v1alpha1.Check) bool {
		return len(check.DefinedBy) > 0 && c.touches(check.DefinedBy)
	}))
	for _, contract := range c.inForce() {
		for _, rule := range contract.Spec.Policy.Require {
			ask(rule.Reviewer, c.touches(rule.OnPaths))
		}
	}
	for _, s := range c.shop().Scenarios {
		for _, role := range s.Reviewers {
			ask(string(role), c.guessed(s) || c.escalated(s))
		}
	}
	return needed
}
