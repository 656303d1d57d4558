package tests

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// claim is an assertion, or a row of a table of cases.
type claim struct {
	key string
	// file and span say where it is.
	file *file
	span
	row      bool
	strength strength
	doubt    doubt
}

// asserters say where an assertion starts, besides at a name that says so.
var asserters = map[source.Language][]string{
	source.JavaScript: {
		"t|tt . is|not|ok|notOk|true|false|truthy|falsy|equal*|notEqual|same|strictSame|strictEqual|deepEqual|notDeepEqual|like|match*|regex|throws*|rejects|error|fail|snapshot|has (",
		"<. ok|equal|notEqual|strictEqual|notStrictEqual|deepEqual|deepStrictEqual|throws|rejects|match|fail (",
	},
	source.Go:     {"require . _ (", "^ c|is|qt . Assert|Check|Equal|True|NoErr (", "^ Expect|Eventually|So (", "s|suite . Equal*|NotEqual|True|False|Nil|NotNil|NoError|Error*|Contains|Len|Empty ( !)"},
	source.Python: {"pytest . raises|warns|fail|deprecated_call", "self . fail* (", "with raises ("},
	source.Java:   {"fail|andExpect* (", "( expected =", "^ then ("},
	source.Rust:   {"panic|unreachable|debug_assert*|prop_assert* !", "should_panic", ". unwrap_err|expect_err ("},
	source.Ruby:   {"^ flunk|raise|fail !=|.", "is_expected", "^ it_behaves_like|include_examples"},
}

// verb reports whether a name is, or starts with, one of some words, as assertEqual and assert_equal do.
func verb(name, words string) bool {
	for word := range strings.SplitSeq(words, "|") {
		if len(name) >= len(word) && strings.EqualFold(name[:len(word)], word) && (len(name) == len(word) || name[len(word)] < 'a') {
			return true
		}
	}
	return false
}

// asserts reports whether an assertion starts at a token.
func (f *file) asserts(i int) bool {
	name, after := f.At(i), f.At(i+1)
	switch {
	case i == f.owners[i].named || i == f.owners[i].start && f.owners[i].role == test || is(f.At(f.statements[i].start), "import|from|use"):
		return false
	case f.matchAny(i, asserters[f.Language]...):
		return true
	case f.kind(i) != source.Word || name == "assertAll" || f.Language == source.Rust && name == "expect" || f.match(i, "expect . any*|objectContaining|arrayContaining|string*|extend|assertions|hasAssertions"):
		return false
	case f.At(i-1) == "." && verb(name, "should|must|wont") && f.Language != source.Java && f.Language != source.Go:
		return true
	case f.At(i-1) == "." && f.Language == source.Go && !verb(name, "assert|expect|verify") || !verb(name, "assert|refute|expect|verify|check|should"):
		return false
	case verb(name, "check|should|verify") && f.Language != source.Java && f.statements[i].start != i && !is(f.At(i-1), "await|self"):
		return f.match(i-2, "^ self .") && after == "(" // elsewhere it is likely the program's
	}
	return after == "(" || after == "!" || after == "." && is(name, "assert|expect|should") || f.statements[i].start == i && !is(after, "=|:=|.|,|:|[")
}

// readClaim gives a unit the assertion that starts at a token, if one does.
func (f *file) readClaim(i int, last map[*statement]int) {
	s, u := f.statements[i], f.owners[i]
	if f.fails(i) {
		// The assertion is the condition, and the message may be reworded at will.
		if s.start == i || f.Language == source.Go || !is(f.At(s.start), "if") {
			s = s.outer
		}
		if s != nil && is(f.At(s.start), "if|else") && last[s] <= s.start {
			last[s] = i
			u.claims = append(u.claims, f.failure(s))
			return
		}
		if s = f.statements[i]; f.Language == source.Go {
			u.claims = append(u.claims, claim{key: "fail", file: f, span: span{i, i}, strength: truthy, doubt: s.within})
			return
		}
	}
	if f.Language == source.Ruby && is(f.At(i), "raise|fail") && !f.reportsFailure(s) {
		return
	}
	if end, ok := last[s]; ok && i <= end || !f.asserts(i) {
		return
	}
	if s.outer != nil && f.At(f.Tokens[i].Parent) == "(" && is(f.At(i), "should*") && f.At(i-1) != "." && !f.match(f.Tokens[i].Parent-1, "expect") {
		return
	}
	c := claim{file: f, span: span{i, s.end}, doubt: s.within}
	switch {
	case f.At(i-1) == "." && verb(f.At(i), "should|must|wont"):
		c.start = max(s.start, i-maxSpan/2)
	case f.At(i-1) == "." && f.At(i+1) == "(" && f.At(i-2) == ")": // one of a chain
		c.end = f.Tokens[i+1].Pair
	case f.Language == source.Python && f.At(s.start) == "with":
		c.end = max(i, f.head(s).end)
	case f.match(f.Tokens[i].Parent-1, "assertAll ("): // one of a list
		for c.end = i; c.end < min(s.end, i+maxSpan) && f.At(c.end+1) != ","; {
			c.end = max(c.end+1, f.Tokens[c.end+1].Pair)
		}
	case i < u.named: // an annotation
		c.end = min(i+3, u.named-1)
	}
	last[s], c.key = c.end, f.key(c.start, c.end)
	if c.strength = f.strength(c.span); f.vacuous(c.span) {
		c.doubt = vacuous
	}
	u.claims = append(u.claims, c)
}

// reportsFailure tells a raise that is a test's verdict, under a condition or a rescue, from that of a stub.
func (f *file) reportsFailure(s *statement) bool {
	return f.match(s.start, "~if|unless") || s.outer != nil && (is(f.At(s.outer.start), "if|unless") || f.holds(s.outer.start, s.start, "^ rescue"))
}

// fails reports whether a token fails the test outright.
func (f *file) fails(i int) bool {
	if f.Language == source.Go {
		return f.matchAny(i, "t|tb|tt|f|b . Error|Errorf|Fatal|Fatalf|Fail|FailNow (", "T ( ) . Error*|Fatal*")
	}
	return f.matchAny(i, "throw new", "raise AssertionError", "panic !", "<. fail (", "assert|self|pytest|Assert|Assertions . fail (")
}

// failure reads an if whose block fails the test.
func (f *file) failure(s *statement) claim {
	at := f.condition(s)
	if f.At(at.start) == "if" {
		at.start++
	}
	c := claim{file: f, span: at, key: f.key(at.start, at.end), strength: truthy, doubt: s.around}
	for i := at.start; i < min(at.end, at.start+maxSpan); i++ {
		if f.At(i) == ";" {
			at.start = i + 1
		}
	}
	has := func(patterns ...string) bool { return f.holds(at.start, at.end, patterns...) }
	switch {
	case s.previous != nil && f.At(s.previous.start) == "except" && f.At(s.start) == "else":
		c.strength = partial // it asks for an error of some type
	case f.never(at):
		c.doubt = unreachable
	case at.end == at.start+2 && f.At(at.start+1) == "!=" && f.same(span{at.start, at.start}, span{at.end, at.end}, s):
		c.doubt = vacuous
	case at.end == at.start+2 && f.match(at.start, "err*|e != nil"):
		c.strength = incidental
	case has(`\!=|!== !nil|null|true|false`, "DeepEqual|Equal*|equals|Diff|Is", "len ( _ ) > 0"):
		c.strength = exact
	case has(">|>=|<|<=|Contains*|Has*|Match*|includes"):
		c.strength = partial
	case has(`==|=== 0|""`):
		c.strength = present
	}
	if has("&&|and") {
		c.doubt = max(c.doubt, conditional)
	}
	return c
}

func (f *file) holdsText(s span, texts ...string) bool {
	for i := s.start; i <= min(s.end, s.start+maxSpan); i++ {
		if slices.Contains(texts, f.At(i)) {
			return true
		}
	}
	return false
}

// readExamples takes what a Go example must print as its assertion.
func (f *file) readExamples() {
	units := f.units[1:]
	for _, c := range f.Comments {
		for len(units) > 0 && f.Tokens[units[0].end].Offset < c.Offset {
			units = units[1:]
		}
		if len(units) > 0 && strings.HasPrefix(units[0].name, "Example") && c.Offset > f.Tokens[units[0].start].Offset &&
			is(strings.ToLower(strings.TrimLeft(c.Text, "/* ")), "output:*|unordered output:*") {
			u := units[0]
			u.claims = append(u.claims, claim{key: "output", file: f, span: span{u.end, u.end}, strength: exact})
		}
	}
}
