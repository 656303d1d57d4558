package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The rules that hold without a contract naming them.
const (
	RuleScope             = "scope"
	RulePackageNames      = "package-names"
	RuleReadableManifests = "readable-manifests"
)

// Bounds in bytes on the parts of a line, so that no part crowds out another.
const (
	maxRuleText   = 200
	maxFileText   = 200
	maxDetailText = 500
	maxReasonText = 2048
)

// Violation is one thing that a rule does not allow.
type Violation struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason,omitempty"`
	// File is a path in the repository, a field of the lane, or empty.
	File string `json:"file,omitempty"`
	// Detail says what was done.
	Detail string `json:"detail"`
}

// String returns one printable line, whatever the fields hold.
func (v Violation) String() string { return DeniedLine(v.Rule, v.Explanation()) }

// DeniedLine is how every denial by a rule is written.
func DeniedLine(rule, explanation string) string {
	return "POLICY_DENIED rule " + text.Line(rule, maxRuleText) + ": " + explanation
}

// Explanation is the line without the rule's name.
func (v Violation) Explanation() (line string) {
	if v.File != "" {
		line += displayFile(v.File) + ": "
	}
	line += text.Line(v.Detail, maxDetailText)
	if reason := text.Line(v.Reason, maxReasonText); reason != "" {
		line = strings.TrimSuffix(line, ".") + ". " + reason
	}
	return line
}

// displayFile quotes a name that could be mistaken for anything but a name.
func displayFile(file string) string {
	if quoted := strconv.Quote(file); len(quoted) != len(file)+2 || strings.Contains(file, " ") {
		file = quoted
	}
	return text.Head(file, maxFileText)
}

// Summary returns the first maxLines violations, one a line, and counts the rest.
func Summary(violations []Violation, maxLines int) string {
	shown := violations[:min(max(maxLines, 0), len(violations))]
	var lines []string
	for _, v := range shown {
		lines = append(lines, v.String())
	}
	if rest := len(violations) - len(shown); rest > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more", rest))
	}
	return strings.Join(lines, "\n")
}

// Broken names each rule that the violations break, once and in order.
func Broken(violations []Violation) []string {
	var rules []string
	for _, v := range violations {
		rules = append(rules, v.Rule)
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

func sortViolations(violations []Violation) []Violation {
	slices.SortFunc(violations, func(a, b Violation) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Detail, b.Detail), cmp.Compare(a.Reason, b.Reason))
	})
	return slices.Compact(violations)
}
