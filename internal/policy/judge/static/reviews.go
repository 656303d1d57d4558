package static

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// maxWhy is what Evidence holds of a role's reasons.
	maxWhy = 512
	// mostReasons leaves each reason enough of maxWhy to name its rule and a file.
	mostReasons = 5
	separator   = "; "
)

// doubted asks the safeguards' reviewer about what policy cannot tell, unless the lane publishes nothing.
func doubted(s protocol.Selection, doubts []policy.Violation) (reviews []policy.Review) {
	if !s.Publishes() {
		return nil
	}
	for _, d := range doubts {
		rule := "rule " + text.Line(d.Rule, 200)
		why := fmt.Sprintf("%s: %s: %s", rule, text.Name(d.File, 200), text.Line(d.Detail, 500))
		reviews = append(reviews, policy.Review{Role: s.Safeguards.Reviewer, Rule: rule, Why: why})
	}
	return reviews
}

// Safeguarded asks the safeguards' reviewer about what moved.
func Safeguarded(role string, moved []bar.Moved) (reviews []policy.Review) {
	for _, m := range moved {
		rule := "safeguard " + m.Safeguard
		reviews = append(reviews, policy.Review{Role: role, Rule: rule, Why: text.Line(rule+": "+m.String(), maxWhy)})
	}
	return reviews
}

func byRole(reviews []policy.Review) []policy.Review {
	slices.SortStableFunc(reviews, func(a, b policy.Review) int { return cmp.Compare(a.Role, b.Role) })
	return reviews
}

// PerRole makes one request of each role, because one sign-off answers all of its reasons.
func (v Verdict) PerRole() (requests []policy.Review) {
	for rest := v.Reviews; len(rest) > 0; {
		// Each rule is heard once before any is heard twice.
		var first, further []string
		role, heard := rest[0].Role, map[string]bool{}
		for ; len(rest) > 0 && rest[0].Role == role; rest = rest[1:] {
			if heard[rest[0].Rule] {
				further = append(further, rest[0].Why)
			} else {
				heard[rest[0].Rule], first = true, append(first, rest[0].Why)
			}
		}
		requests = append(requests, policy.Review{Role: role, Why: fit(append(first, further...))})
	}
	return requests
}

// fit joins reasons. Where they are too long it cuts the longest, so that none can crowd out another.
func fit(reasons []string) string {
	if all := strings.Join(reasons, separator); len(all) <= maxWhy {
		return all
	}
	more := ""
	if len(reasons) > mostReasons {
		reasons, more = reasons[:mostReasons], fmt.Sprintf("%sand %d more in the policy's log", separator, len(reasons)-mostReasons)
	}
	for each := maxWhy; ; each-- {
		var cut []string
		for _, reason := range reasons {
			cut = append(cut, text.Head(reason, each))
		}
		if all := strings.Join(cut, separator) + more; len(all) <= maxWhy {
			return all
		}
	}
}
