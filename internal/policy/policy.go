// Package policy judges requests and changes against a set of rules. Admission,
// the lane's pods and the CLI all use it, so they cannot disagree.
package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// Rules are the policies of every contract that applies, added up.
type Rules struct {
	Forbid  []Forbid  `json:"forbid,omitempty"`
	Require []Require `json:"require,omitempty"`
}

// Forbid forbids changing some paths, or adding some packages.
type Forbid struct {
	// Name identifies the rule to people, as in "shop/frozen-auth" or "shop/forbid[1]".
	Name         string   `json:"name"`
	Paths        []string `json:"paths,omitempty"`
	Dependencies []string `json:"dependencies,omitempty"`
	Reason       string   `json:"reason,omitempty"`
	// Shared is set on a rule that is written for many repositories.
	Shared bool `json:"shared,omitempty"`
}

// Require asks a role to sign off the changes that touch OnPaths, or all changes.
type Require struct {
	// Name identifies the rule to people, as in "shop/require[0]" or "check test's definedBy".
	Name     string   `json:"name"`
	Reviewer string   `json:"reviewer"`
	OnPaths  []string `json:"onPaths,omitempty"`
	// Shared is as in Forbid.
	Shared bool `json:"shared,omitempty"`
}

// Review is a sign-off that a change needs.
type Review struct {
	Role string `json:"role"`
	// Rule is what asks, as in "safeguard CI". It is empty where Why sums up several.
	Rule string `json:"rule,omitempty"`
	Why  string `json:"why"`
}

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
