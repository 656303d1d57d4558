package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// Policy is a set of rules, indexed so that a path or package meets only the
// rules that may concern it. It is safe for concurrent use.
type Policy struct {
	rules Rules
	// The indexes answer with positions in rules.Forbid or rules.Require.
	forbidden *glob.Set
	packages  packageIndex
	reviewed  *glob.Set
}

// Compile indexes rules. A pattern or package name that is not valid is an
// error, because a rule that is skipped forbids nothing.
func Compile(rules Rules) (*Policy, error) {
	p := &Policy{
		rules:     Rules{Forbid: slices.Clone(rules.Forbid), Require: slices.Clone(rules.Require)},
		forbidden: glob.NewFoldSet(),
		packages:  newPackageIndex(),
		reviewed:  glob.NewFoldSet(),
	}
	for id, rule := range rules.Forbid {
		if err := addRule(p.forbidden, rule.Paths, id); err != nil {
			return nil, fmt.Errorf("rule %s: %w", rule.Name, err)
		}
		for _, written := range rule.Dependencies {
			if err := p.packages.add(written, id); err != nil {
				return nil, fmt.Errorf("rule %s: package %q: %w", rule.Name, written, err)
			}
		}
	}
	for id, rule := range rules.Require {
		if len(rule.OnPaths) == 0 {
			rule.OnPaths = []string{"**"}
		}
		if err := addRule(p.reviewed, rule.OnPaths, id); err != nil {
			return nil, fmt.Errorf("rule %s: %w", rule.Name, err)
		}
	}
	return p, nil
}

// addRule is stricter than Judge is with a scope, where a slip only allows less.
func addRule(set *glob.Set, patterns []string, id int) error {
	for _, pattern := range patterns {
		if err := cmp.Or(glob.Validate(pattern), set.Add(pattern, id)); err != nil {
			return fmt.Errorf("pattern %q: %w", pattern, err)
		}
	}
	return nil
}

// violations states one finding once for each of the forbidding rules.
func (p *Policy) violations(ids []int, file, detail string) []Violation {
	var found []Violation
	for _, id := range ids {
		rule := p.rules.Forbid[id]
		found = append(found, Violation{Rule: rule.Name, Reason: rule.Reason, File: file, Detail: detail})
	}
	return found
}
