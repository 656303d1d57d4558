package policy

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

const doubtReason = "What cannot be told could be a forbidden package."

func doubt(file, detail string) Violation {
	return Violation{Rule: RuleReadableManifests, Reason: doubtReason, File: file, Detail: detail}
}

// added compares a file with what the base had. The first of those is the file's own earlier version.
func (p *Policy) added(file string, now contents, before []contents) (violations, doubts []Violation) {
	had := func(dep dependencies.Dependency, in func(contents) packages) bool {
		return slices.ContainsFunc(before, func(c contents) bool { return in(c)[dep] != nil })
	}
	declared := func(c contents) packages { return c.forbidden }
	mentioned := func(c contents) packages { return c.mentioned }
	quoted := func(c contents) packages { return c.quoted }
	perhaps := func(dep dependencies.Dependency) {
		doubts = append(doubts, doubt(file, "may add "+describePackage(dep.Ecosystem, dep.Name)))
	}
	// Where the base only spelt a name out, any edit around it may be what puts it to use.
	untouched := slices.ContainsFunc(before, func(c contents) bool {
		return slices.EqualFunc(c.Doubts, now.Doubts, func(a, b dependencies.Doubt) bool { return a.Key == b.Key })
	})

	for _, named := range []packages{now.forbidden, now.mentioned} {
		for dep, ids := range named {
			switch {
			case had(dep, declared):
			case !had(dep, mentioned):
				violations = append(violations, p.violations(ids, file, "adds "+describePackage(dep.Ecosystem, dep.Name))...)
			case now.forbidden[dep] != nil || !untouched:
				perhaps(dep)
			}
		}
	}
	for dep := range now.quoted {
		if now.forbidden[dep] == nil && now.mentioned[dep] == nil && !had(dep, quoted) && !had(dep, declared) {
			perhaps(dep)
		}
	}

	old := map[string]bool{"": true}
	for _, c := range before {
		for _, d := range c.Doubts {
			old[d.Key] = true
		}
	}
	switch fresh := slices.DeleteFunc(slices.Clone(now.Doubts), func(d dependencies.Doubt) bool { return old[d.Key] }); {
	case len(fresh) == 1:
		doubts = append(doubts, doubt(file, fresh[0].Why))
	case len(fresh) > 1:
		doubts = append(doubts, doubt(file, fmt.Sprintf("%s (and %d more)", fresh[0].Why, len(fresh)-1)))
	}
	return violations, doubts
}
