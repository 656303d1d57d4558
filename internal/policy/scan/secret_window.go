package scan

import (
	"strings"
)

// linesAround is for the rules whose matches go on over several lines.
var linesAround = map[string]struct{ before, after int }{
	rulePrivateKey:           {0, 256},
	"curl-auth-header":       {0, 6},
	"curl-auth-user":         {0, 6},
	"kubernetes-secret-yaml": {16, 16},
}

// windows returns the parts of a text in which each rule could match.
func (r *secretRules) windows(path, text string) map[*secretRule][]span {
	windows := map[*secretRule][]span{}
	r.keywords.Walk(lowerASCII(text), func(last, length, keyword int64) bool {
		for _, rule := range r.byKeyword[keyword] {
			if rule.Path != nil && !rule.Path.MatchString(path) || rule.RuleID == ruleGeneric && !givenAValue(text[last+1:]) {
				continue
			}
			w, list := rule.window(text, int(last-length+1)), windows[rule]
			// A detector's time grows with the square of its findings, so windows stay small.
			switch n := len(list) - 1; {
			case n >= 0 && w.start >= list[n].start && w.end <= list[n].end:
			case n >= 0 && w.start < list[n].end && w.end-list[n].start <= 2*reach:
				list[n] = span{min(list[n].start, w.start), max(list[n].end, w.end)}
			default:
				windows[rule] = append(list, w)
			}
		}
		return true
	})
	return windows
}

// givenAValue is true of at least the text that the generic rule accepts after a
// keyword. Its keywords, such as "api" and "key", are on most lines of some logs.
func givenAValue(rest string) bool {
	const (
		name     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
		spacing  = " \t\r\n\f'\""
		operator = "=>:|?,"
		shortest = 10
	)
	rest = strings.TrimLeft(rest[:min(len(rest), 96)], name+spacing)
	if rest == "" || !strings.Contains(operator, rest[:1]) {
		return false
	}
	value := strings.TrimLeft(rest, spacing+operator+"`")
	// A value may start with equals signs, which were trimmed.
	needed := shortest - strings.Count(rest[:len(rest)-len(value)], "=")
	return needed <= 0 || len(value) >= needed && !strings.ContainsAny(value[:needed], spacing)
}

func (r *secretRule) window(text string, keyword int) span {
	const lookBack = 512
	around := linesAround[r.RuleID]
	w := span{lineStart(text, keyword, lookBack), lineEnd(text, keyword, reach/2)}
	for ; around.before > 0 && w.start > 0; around.before-- {
		w.start = lineStart(text, w.start-1, lookBack)
	}
	// A formatter may have put the value on the line after its name.
	if line := strings.TrimSpace(text[keyword:w.end]); strings.ContainsAny(line[len(line)-1:], "=:>,|") {
		around.after++
	}
	for ; around.after > 0; around.after-- {
		w.end = lineEnd(text, w.end, keyword+reach-w.end)
	}
	return w
}

// lowerASCII keeps every byte in its place, which strings.ToLower does not.
func lowerASCII(text string) []byte {
	lower := []byte(text)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] = b + 'a' - 'A'
		}
	}
	return lower
}
