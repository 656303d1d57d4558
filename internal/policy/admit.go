package policy

import (
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxWarnings = 10
	// maxWarningText is the length past which the API server may cut a warning.
	maxWarningText = 256
)

// Request is what a lane says it will do.
type Request struct {
	// Issue is the text of the lane's issue, whether its spec or a forge gave that.
	Brief, Issue                    string
	Acceptance, Scope, Dependencies []string
}

// Admit refuses a request that cannot be met without breaking a rule, and warns
// of a scope that holds a forbidden path. A violation's File is the lane's field.
// This only saves a wasted run: Judge is the gate.
func (p *Policy) Admit(r Request) (denied []Violation, warnings []string) {
	overlaps := 0
	for i, pattern := range r.Scope {
		field := fmt.Sprintf("spec.scope[%d]", i)
		if err := glob.Validate(pattern); err != nil {
			denied = append(denied, Violation{Rule: RuleScope, File: field, Detail: fmt.Sprintf("%s %v", displayFile(pattern), err)})
			continue
		}
		if covering, _ := p.forbidden.Covering(pattern); len(covering) > 0 {
			denied = append(denied, p.violations(covering, field, displayFile(pattern)+" lies in a forbidden path")...)
			continue
		}
		overlapping, _ := p.forbidden.Overlapping(pattern)
		overlaps += len(overlapping)
		for _, id := range overlapping[:min(len(overlapping), maxWarnings-len(warnings))] {
			rule := p.rules.Forbid[id]
			warnings = append(warnings, text.Line(fmt.Sprintf("%s: %s includes paths that rule %s forbids; a change to them will be denied. %s",
				field, text.Head(displayFile(pattern), 60), rule.Name, rule.Reason), maxWarningText))
		}
	}
	if rest := overlaps - len(warnings); rest > 0 {
		warnings = append(warnings, fmt.Sprintf("spec.scope: … and %d more overlaps with forbidden paths", rest))
	}
	for i, written := range r.Dependencies {
		field := fmt.Sprintf("spec.dependencies[%d]", i)
		if err := checkSlips(written); err != nil {
			denied = append(denied, Violation{Rule: RulePackageNames, File: field, Detail: fmt.Sprintf("%s %v", displayFile(written), err)})
			continue
		}
		e, name := splitDependency(written)
		denied = append(denied, p.violations(p.packages.lookup(e, name), field, "names "+describePackage(e, name))...)
	}
	denied = append(denied, p.admitProse("spec.brief", r.Brief)...)
	denied = append(denied, p.admitProse("spec.context.issue", r.Issue)...)
	for i, criterion := range r.Acceptance {
		denied = append(denied, p.admitProse(fmt.Sprintf("spec.acceptance[%d]", i), criterion)...)
	}
	return sortViolations(denied), warnings
}

func (p *Policy) admitProse(field, prose string) []Violation {
	var denied []Violation
	seen := map[wish]bool{}
	for _, s := range sentences(prose) {
		for _, w := range wishes(s) {
			if seen[w] {
				continue
			}
			seen[w] = true
			if w.path != "" {
				denied = append(denied, p.violations(p.forbidden.Match(w.path), field, "asks to change the forbidden path "+displayFile(w.path))...)
			} else {
				denied = append(denied, p.violations(p.packages.lookup(w.ecosystem, w.name), field, "asks to add "+describePackage(w.ecosystem, w.name))...)
			}
		}
	}
	return denied
}
