package selection

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// demand is some checks and sign-offs that are asked for, for one reason.
type demand struct {
	checks, reviewers []string
	// rule names what asks for the reviewers.
	rule, why string
	// skippable is set where the checks were chosen by the kind of change and not
	// by this one, so that a skip rule knows better. The reviewers always stay.
	skippable bool
}

// upFront returns the demands that do not depend on the diff.
func upFront(s protocol.Selection) []demand {
	var demands []demand
	for _, c := range s.Checks {
		switch {
		case len(namedBy(s, c.Name)) == 0:
			demands = append(demands, demand{checks: []string{c.Name}, why: "the contract asks for it on every change", skippable: true})
		case c.Coverage:
			demands = append(demands, demand{checks: []string{c.Name}, why: "testCoverageDelta needs its coverage report", skippable: true})
		}
	}
	for _, scenario := range s.Scenarios {
		d := demand{checks: scenario.Checks, reviewers: scenario.Reviewers, rule: "scenario " + scenario.Name, skippable: true}
		switch {
		case scenario.Name == s.Scenario:
			d.why = "the lane's scenario is " + scenario.Name
		case slices.Contains(s.Planned.Scenarios, scenario.Name):
			d.why = "the plan adds scenario " + scenario.Name
		default:
			continue
		}
		demands = append(demands, d)
	}
	return append(demands, demand{checks: s.Planned.Checks, reviewers: s.Planned.Reviewers, rule: "plan", why: "the plan asks for it"})
}

// namedBy lists the scenarios and escalations that name a check.
func namedBy(s protocol.Selection, check string) []string {
	var names []string
	for _, scenario := range s.Scenarios {
		if slices.Contains(scenario.Checks, check) {
			names = append(names, "scenario "+scenario.Name)
		}
	}
	for _, e := range s.Escalations {
		if slices.Contains(e.Checks, check) {
			names = append(names, "escalation "+e.Name)
		}
	}
	return names
}
