package selection

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	ownershipCrossed = "Crossed"
	ownershipChanged = "Changed"
)

// escalated returns the demands of the escalations that hold for a change.
func escalated(s protocol.Selection, change Change) []demand {
	var demands []demand
	for _, e := range s.Escalations {
		cause, holds := trigger(e, s.Scenario, change)
		if !holds {
			continue
		}
		rule := "escalation " + e.Name
		demands = append(demands, demand{checks: e.Checks, reviewers: e.Reviewers, rule: rule, why: rule + ": " + cause})
		for _, scenario := range s.Scenarios {
			if slices.Contains(e.Scenarios, scenario.Name) {
				why := rule + " adds scenario " + scenario.Name + ": " + cause
				demands = append(demands, demand{checks: scenario.Checks, reviewers: scenario.Reviewers, rule: rule, why: why})
			}
		}
	}
	return demands
}

// trigger reports whether all of an escalation's conditions hold, and how.
func trigger(e protocol.ResolvedEscalation, scenario string, change Change) (cause string, holds bool) {
	var causes []string
	for _, condition := range []struct {
		set   bool
		cause func() string
	}{
		{len(e.Paths) > 0, func() string { return touched(e.Paths, change.Files) }},
		{e.Ownership == ownershipCrossed, func() string { return crossed(change) }},
		{e.Ownership == ownershipChanged, func() string { return change.Ownership.Changed }},
		{e.DependenciesChanged, func() string { return change.Dependencies.Changed }},
		{e.Expression != "", func() string { return expressed(e.Expression, scenario, change) }},
	} {
		if !condition.set {
			continue
		}
		cause := condition.cause()
		if cause == "" {
			return "", false
		}
		causes = append(causes, cause)
	}
	return cmp.Or(strings.Join(causes, ", and "), "it holds for every change"), true
}

// touched also counts a link in place of a directory on the way to a pattern,
// which decides what is found there.
func touched(patterns []string, files []File) string {
	set := glob.Restricting(patterns...)
	found := those(files, func(f File) bool { return set.Has(f.Path) || f.Link && len(set.Below(f.Path)) > 0 })
	if len(found) > 0 {
		return "the change touches " + example(found)
	}
	return ""
}

// crossed says where the changed files that have owners stop sharing one.
func crossed(change Change) string {
	if change.Ownership.Unreadable != "" {
		return change.Ownership.Unreadable
	}
	var (
		shared []string
		// narrowest is the file that last took owners away from shared.
		narrowest string
	)
	for _, f := range change.Files {
		owners := slices.DeleteFunc(slices.Clone(change.Ownership.Owners[f.Path]), func(owner string) bool { return slices.Contains(change.Ownership.Blanket, owner) })
		if len(owners) == 0 {
			continue
		}
		if shared == nil {
			shared, narrowest = owners, f.Path
		}
		left := slices.DeleteFunc(slices.Clone(shared), func(owner string) bool { return !slices.Contains(owners, owner) })
		switch {
		case len(left) == 0:
			return "the changed files share no owner: " + show(narrowest) + " is " + shared[0] + "'s and " + show(f.Path) + " is " + owners[0] + "'s"
		case len(left) < len(shared):
			shared, narrowest = left, f.Path
		}
	}
	return ""
}
