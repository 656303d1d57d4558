package tests

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// is reports whether a word is one of some that are joined by |. A choice that ends in * is a prefix.
func is(word, choices string) bool {
	if !strings.Contains(choices, word) && strings.IndexByte(choices, '*') < 0 {
		return false // as for most words, without splitting
	}
	for choice := range strings.SplitSeq(choices, "|") {
		if word == choice || len(choice) > 1 && choice[len(choice)-1] == '*' && strings.HasPrefix(word, choice[:len(choice)-1]) {
			return true
		}
	}
	return false
}

// match reports whether the tokens from i on fit a pattern, whose parts are separated by spaces.
// A part is what is takes, and matches a string by its value in double quotes. Or it is one of these:
//
//	^     the start of a statement
//	$     the end of one
//	_     any token
//	\a|b  one of these, where the first starts like what follows here
//	!a|b  the next token is none of these
//	<a|b  the last token was none of these
//	~a|b  one of these comes later in the statement, outside any block or further bracket
func (f *file) match(i int, pattern string) bool {
	if i < 0 || i >= len(f.Tokens) {
		return false
	}
	in := f.statements[i]
	for part := range strings.SplitSeq(pattern, " ") {
		ok := true
		switch {
		case part == "^":
			ok = in.start == i
		case part == "$":
			ok = i > in.end || f.At(i) == ";"
		case part == "_":
			i++
		case part[0] == '~':
			for ok = false; !ok && i <= min(in.end, in.start+maxSpan) && f.At(i) != "{" && f.At(i) != "do"; i++ {
				if ok = is(f.plain(i), part[1:]); !ok {
					i = max(i, f.Tokens[i].Pair)
				}
			}
		case len(part) > 1 && part[0] == '!':
			ok = !is(f.plain(i), part[1:])
		case len(part) > 1 && part[0] == '<':
			ok = !is(f.At(i-1), part[1:])
		default:
			ok, i = is(f.plain(i), strings.TrimPrefix(part, `\`)), i+1
		}
		if !ok {
			return false
		}
	}
	return true
}

// mayStart reports whether a pattern can match at a token that reads so.
func mayStart(pattern, word string) bool {
	first, rest, _ := strings.Cut(pattern, " ")
	if first == "^" || first[0] == '<' {
		return mayStart(rest, word)
	}
	return is(word, first)
}

func (f *file) matchAny(i int, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(p string) bool { return f.match(i, p) })
}

// maxSpan bounds how many tokens of a construct are read, so that deep nesting stays cheap.
const maxSpan = 300

// holds reports whether a pattern starts between two tokens.
func (f *file) holds(from, to int, patterns ...string) bool {
	for i := from; i <= min(to, from+maxSpan); i++ {
		if f.matchAny(i, patterns...) {
			return true
		}
	}
	return false
}

// plain is a token, whichever quotes it has.
func (f *file) plain(i int) string {
	if f.kind(i) == source.String {
		return `"` + f.Tokens[i].Value() + `"`
	}
	return f.At(i)
}

func (f *file) kind(i int) source.Kind {
	if i < 0 || i >= len(f.Tokens) {
		return source.Comment
	}
	return f.Tokens[i].Kind
}

func (f *file) literal(i int) bool { return f.kind(i) == source.String || f.kind(i) == source.Number }

// layout reports whether a token is one that formatters add and remove.
func (f *file) layout(i int) bool {
	return f.At(i) == ";" || f.At(i) == "," && f.kind(i+1) == source.Close
}

// key spells some tokens in a way that no formatter changes.
func (f *file) key(from, to int) string {
	var b strings.Builder
	for i := from; i <= min(to, from+maxSpan); i++ {
		if !f.layout(i) {
			b.WriteString(f.plain(i) + " ")
		}
	}
	return b.String()
}

// span is the tokens from start to end, both included.
type span struct{ start, end int }

// elements splits what a bracket holds at its commas.
func (f *file) elements(open int) (all []span) {
	if f.kind(open) != source.Open {
		return nil
	}
	start, end := open+1, f.Tokens[open].Pair
	for i := start; i <= end; i = max(i, f.Tokens[i].Pair) + 1 {
		if i == end || f.At(i) == "," {
			if i > start {
				all = append(all, span{start, i - 1})
			}
			start = i + 1
		}
	}
	return all
}

// text is some tokens as they are written.
func (f *file) text(s span) string {
	from, to := f.offsets(s)
	return f.Text[from:to]
}

func (f *file) offsets(s span) (from, to int) {
	for f.Language == source.Python && s.end > s.start && f.At(s.end) == "}" && !strings.HasPrefix(f.Text[f.Tokens[s.end].Offset:], "}") {
		s.end-- // the end of an indented block lies at the next statement
	}
	return f.Tokens[s.start].Offset, min(len(f.Text), f.Tokens[s.end].Offset+len(f.At(s.end)))
}
