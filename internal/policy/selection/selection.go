// Package selection decides what a change must prove: which checks apply to it,
// who must sign it off, and why.
//
// Select is pure. Tree gathers the facts that it needs from git.
package selection

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Needs are what a change must prove.
type Needs struct {
	// Choices holds one entry for each check, in the contract's order.
	Choices []protocol.Choice
	// Reviews holds one entry for each reason to ask a role for a sign-off, sorted by role.
	Reviews []policy.Review
	// SparesCI is set if the change touches neither CI's configuration nor a file in a check's definedBy,
	// whichever safeguards are on.
	SparesCI bool
}

// Select decides what a change must prove.
func Select(s protocol.Selection, change Change) Needs {
	if why, ok := unverified[s.Mode]; ok {
		var v Needs
		for _, c := range s.Checks {
			v.Choices = append(v.Choices, protocol.Choice{Check: c.Name, Why: why})
		}
		return v
	}
	skip := skipOf(s.Skips, change.Files)
	demands := slices.Concat(upFront(s), escalated(s, change), skip.exceptions)
	choices := choose(s, demands, skip.why)
	// Safeguards come first, so that a reason that has to be cut keeps them.
	demands = append(safeguards(s, change, choices, skip.rest), demands...)
	return Needs{Choices: choices, Reviews: reviews(demands), SparesCI: sparesCI(s, change)}
}

// Declared returns the checks that apply before any diff is known.
func Declared(s protocol.Selection) []string {
	if _, ok := unverified[s.Mode]; ok {
		return nil
	}
	var names []string
	for _, c := range choose(s, upFront(s), "") {
		if c.Applies {
			names = append(names, c.Check)
		}
	}
	return names
}

// unverified says why the modes that publish nothing have nothing to prove.
var unverified = map[string]string{
	protocol.ModeReadOnly: "a read-only lane changes nothing",
	protocol.ModeScratch:  "a scratch lane is never published",
}

// choose explains each check by the first demand for it. skipped, if it is set,
// says why the demands that a skip rule can waive do not count.
func choose(s protocol.Selection, demands []demand, skipped string) []protocol.Choice {
	why := map[string]string{}
	ask := func(checks []string, reason string) {
		for _, name := range checks {
			if why[name] == "" {
				why[name] = reason
			}
		}
	}
	for _, d := range demands {
		if skipped == "" || !d.skippable {
			ask(d.checks, d.why)
		}
	}
	choices := make([]protocol.Choice, len(s.Checks))
	// A check needs only earlier ones, so one pass from the end follows every chain.
	for i, c := range slices.Backward(s.Checks) {
		choices[i] = protocol.Choice{Check: c.Name, Applies: why[c.Name] != "", Why: why[c.Name]}
		switch {
		case choices[i].Applies:
			ask(c.Needs, "check "+c.Name+" needs it")
		case skipped != "":
			choices[i].Why = skipped
		default:
			choices[i].Why = whyNot(s, c.Name)
		}
		choices[i].Why = text.Line(choices[i].Why, maxWhy)
	}
	return choices
}

func whyNot(s protocol.Selection, check string) string {
	why := "only " + strings.Join(namedBy(s, check), " or ") + " asks for it, and "
	if s.Scenario != "" {
		why += "the lane's scenario is " + s.Scenario + "; "
	}
	return why + "nothing in the change escalates to it"
}

func reviews(demands []demand) []policy.Review {
	var all []policy.Review
	for _, d := range demands {
		for _, role := range d.reviewers {
			if review := (policy.Review{Role: role, Rule: d.rule, Why: text.Line(d.why, maxWhy)}); !slices.Contains(all, review) {
				all = append(all, review)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b policy.Review) int { return strings.Compare(a.Role, b.Role) })
	return all
}
