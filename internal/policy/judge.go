package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// ErrTooLarge is what Judge's read returns, or wraps, for a blob that it will not load.
var ErrTooLarge = errors.New("too large to read")

// Verdict is what the rules say about a change.
type Verdict struct {
	// Violations are sorted by file, then by rule.
	Violations []Violation `json:"violations,omitempty"`
	// Doubts are what the change adds that may be a forbidden package, where only a
	// person can tell. They deny nothing, and are sorted as Violations are.
	Doubts []Violation `json:"doubts,omitempty"`
	// Reviews holds one entry for each rule that asks for a sign-off, sorted by role.
	Reviews []Review `json:"reviews,omitempty"`
}

// Judge returns every violation in the changes, and the sign-offs they need.
// An empty scope allows every path. read returns a blob's content.
//
// A lockfile may gain what a manifest in its directory had at the base. For
// that to count where the manifest did not change, pass it too, with Old equal
// to New; Context says which files are wanted. Such an entry is not a change.
// Given all such files, Judge also sees what a change feeds to a manifest that
// stays as it is. That can only add to the verdict.
func (p *Policy) Judge(changes []git.Change, scope []string, read func(id string) ([]byte, error)) (Verdict, error) {
	allowed := glob.NewSet()
	for _, pattern := range scope {
		if err := allowed.Add(pattern, 0); err != nil {
			return Verdict{}, fmt.Errorf("scope: pattern %q: %w", pattern, err)
		}
	}
	changes = slices.SortedFunc(slices.Values(changes), func(a, b git.Change) int { return strings.Compare(a.Path, b.Path) })
	violations, doubts, err := p.judgeManifests(changes, read)
	if err != nil {
		return Verdict{}, err
	}
	changes = slices.DeleteFunc(changes, func(c git.Change) bool { return c.Old == c.New })
	outside := scopeReason(scope)
	for _, c := range changes {
		direct, redirected := touched(p.forbidden, c)
		violations = append(violations, p.violations(direct, c.Path, action(c)+" at a forbidden path")...)
		violations = append(violations, p.violations(redirected, c.Path, action(c)+" in place of a directory that holds a forbidden path")...)
		if len(scope) > 0 && !allowed.Has(c.Path) {
			violations = append(violations, Violation{Rule: RuleScope, Reason: outside, File: c.Path, Detail: action(c) + " outside the scope"})
		}
	}
	return Verdict{Violations: sortViolations(violations), Doubts: sortViolations(doubts), Reviews: p.reviews(changes)}, nil
}

// Path returns what a change to one path, given from the repository's root, would violate.
func (p *Policy) Path(path string, scope []string) []Violation {
	violations := p.violations(p.forbidden.Match(path), path, "is a forbidden path")
	if len(scope) > 0 && !glob.Match(scope, path) {
		violations = append(violations, Violation{Rule: RuleScope, Reason: scopeReason(scope), File: path, Detail: "is outside the scope"})
	}
	return sortViolations(violations)
}

func scopeReason(scope []string) string {
	return "The lane may change only " + text.Line(strings.Join(scope, ", "), 200)
}

// touched returns the rules whose paths a change is at, and those whose paths
// it makes lead elsewhere, as a link in place of src does for src/legacy.
func touched(set *glob.Set, c git.Change) (direct, redirected []int) {
	direct = set.Match(c.Path)
	if redirects(c) {
		redirected = slices.DeleteFunc(set.Below(c.Path), func(id int) bool {
			_, found := slices.BinarySearch(direct, id)
			return found
		})
	}
	return direct, redirected
}

// reviews explains each rule by the first file that it applies to.
func (p *Policy) reviews(changes []git.Change) []Review {
	var reviews []Review
	seen := map[int]bool{}
	for _, c := range changes {
		for _, id := range slices.Concat(touched(p.reviewed, c)) {
			if seen[id] {
				continue
			}
			seen[id] = true
			rule, applies := p.rules.Require[id], "applies to"
			if len(rule.OnPaths) == 0 {
				applies = "applies to every change, such as"
			}
			name := "rule " + text.Line(rule.Name, maxRuleText)
			reviews = append(reviews, Review{Role: rule.Reviewer, Rule: name, Why: fmt.Sprintf("%s %s %s", name, applies, displayFile(c.Path))})
		}
	}
	slices.SortStableFunc(reviews, func(a, b Review) int { return strings.Compare(a.Role, b.Role) })
	return reviews
}
