package tests

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// vacuous reports whether an assertion holds whatever the program does.
func (f *file) vacuous(s span) bool {
	if f.At(s.end) == ";" {
		s.end--
	}
	for i := s.start; i < min(s.end, s.start+maxSpan); i++ {
		if (f.At(i) == "||" || f.At(i) == "or") && is(f.At(i+1), "true|True|1") || is(f.At(i), "true|True") && is(f.At(i-1), "(|assert") && (f.At(i+1) == "||" || f.At(i+1) == "or") {
			return true
		}
	}
	if f.match(s.start, "<. expect|assertThat (") && f.Language != source.Go {
		end := f.Tokens[s.start+1].Pair
		if end == s.end && len(f.elements(s.start+1)) == 1 || end == s.end-2 && is(f.At(s.end), "toBe*|toEqual|toThrow*|toHave*") {
			return true // no matcher is called
		}
	}
	if f.Language == source.Python && f.match(s.start, "assert (") && f.Tokens[s.start+1].Pair == s.end && len(f.elements(s.start+1)) > 1 {
		return true
	}
	operands := f.operands(s)
	if len(operands) == 0 || f.match(s.start-2, ") .") || f.holds(s.start, s.end, "fail*|flunk|panic|unreachable") || f.strength(s) == opaque {
		return false
	}
	key := func(o span) string { return f.key(o.start, o.end) }
	if len(operands) > 1 && f.same(operands[0], operands[1], f.statements[s.start]) && !f.holds(s.start, s.end, "assertSame|assertIs|assert_same|is") {
		return true
	}
	return (is(key(operands[0]), "true |True |1 ") || f.match(s.start, `assert "* $`)) && !slices.ContainsFunc(operands, func(o span) bool { return o.end > o.start || !f.literal(o.start) && !is(f.At(o.start), constants) })
}

// same reports whether two operands are one expression, perhaps through the assignments just before a statement.
func (f *file) same(a, b span, s *statement) bool {
	x, y := f.key(a.start, a.end), f.key(b.start, b.end)
	for n, before := 0, s.previous; x != y && before != nil && n < 2; n, before = n+1, before.previous {
		at := before.start
		for at < min(before.end, before.start+3) && f.kind(at+1) == source.Word {
			at++ // past a keyword or a type
		}
		if !is(f.At(at+1), "=|:=") || f.literal(at+2) || is(f.At(at+2), constants) {
			break
		}
		switch name, value := f.key(at, at), f.key(at+2, before.end); name {
		case x:
			x = value
		case y:
			y = value
		default:
			return false
		}
	}
	return x == y
}

// operands are what an assertion is given, split at commas and equality signs.
func (f *file) operands(s span) (all []span) {
	var lists []span
	for i := s.start + 1; i <= min(s.end, s.start+maxSpan); i++ {
		if f.At(i) == "(" {
			lists, i = append(lists, span{i + 1, f.Tokens[i].Pair - 1}), f.Tokens[i].Pair
		} else if !is(f.At(i), ".|!|to") && f.At(i-1) != "." && !is(f.At(i-1), "to") {
			lists = append(lists, span{i, s.end})
			break
		}
	}
	for _, l := range lists {
		for i, start := l.start, l.start; i <= min(l.end+1, l.start+maxSpan); i++ {
			if i <= l.end && !is(f.At(i), ",|==|===") {
				i = max(i, f.Tokens[i].Pair)
				continue
			}
			if i > start && (f.Language != source.Go || f.At(start) != "t") {
				all = append(all, span{start, i - 1})
			}
			start = i + 1
		}
	}
	return all
}
