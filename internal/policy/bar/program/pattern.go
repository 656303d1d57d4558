package program

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// lazy is compiled on first use, since the sandbox's program starts for every hook call.
type lazy func() *matcher

// matcher first looks for plain text, since long alternations are slow and few statements match any.
type matcher struct {
	*regexp.Regexp
	// needles are in lower case. Every match holds one, if there are any.
	needles []string
}

func pattern(expression string) lazy {
	return sync.OnceValue(func() *matcher {
		m := &matcher{Regexp: regexp.MustCompile(expression)}
		if tree, err := syntax.Parse(expression, syntax.Perl); err == nil {
			m.needles = needles(tree)
		}
		return m
	})
}

func (m *matcher) MatchString(s string) bool { return m.mayMatch(s) && m.Regexp.MatchString(s) }

func (m *matcher) FindString(s string) string {
	if !m.mayMatch(s) {
		return ""
	}
	return m.Regexp.FindString(s)
}

func (m *matcher) mayMatch(s string) bool {
	s = strings.ToLower(s)
	return m.needles == nil || slices.ContainsFunc(m.needles, func(needle string) bool { return strings.Contains(s, needle) })
}

func needles(re *syntax.Regexp) (all []string) {
	switch re.Op {
	case syntax.OpLiteral:
		return []string{strings.ToLower(string(re.Rune))}
	case syntax.OpCapture, syntax.OpPlus:
		return needles(re.Sub[0])
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			some := needles(sub)
			if some == nil {
				return nil
			}
			all = append(all, some...)
		}
		return all
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if some := needles(sub); some != nil && (all == nil || commonness(some) < commonness(all)) {
				all = some
			}
		}
		return all
	default:
		return nil
	}
}

// commonness guesses how often a statement holds one of some needles.
func commonness(needles []string) (sum int) {
	for _, needle := range needles {
		sum += 1 << (2 * max(8-len(needle), 0))
	}
	return sum
}
