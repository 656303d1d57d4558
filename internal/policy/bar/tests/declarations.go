package tests

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

const (
	jsTests  = "it|test|specify|xit|xtest|xspecify|fit"
	jsSuites = "describe|context|suite|xdescribe|xcontext|fdescribe"
	rbTests  = "it|its|test|specify|scenario|example|should|xit|xspecify|xscenario|xexample|fit|fspecify|fscenario|fexample|focus"
	rbSuites = "describe|context|feature|shared_examples*|shared_context|sub_test_case|xdescribe|xcontext|xfeature|fdescribe|fcontext"
)

// declarations say how each language starts a unit. name is how far on its name is.
var declarations = map[source.Language][]struct {
	pattern string
	role    role
	name    int
}{
	source.JavaScript: {
		{"function _ (|<", helper, 1}, {"const|let|var _ = async|function", helper, 1}, {"const|let|var _ = ~=>", helper, 1},
		{"exports . _ = async|function|(", helper, 2},
	},
	source.Go:     {{"^ func !( _", helper, 1}, {"^ _ := func", helper, 0}},
	source.Python: {{"def _", helper, 1}, {"^ class _", suite, 1}},
	source.Java:   {{"<. class|interface _", suite, 1}},
	source.Rust:   {{"fn !( _", helper, 1}, {"mod _ {", suite, 1}, {"macro_rules ! _", helper, 2}},
	source.Ruby:   {{"def self . _", helper, 3}, {"<. def _", helper, 1}, {"<. class|module _", suite, 1}},
}

func (f *file) declared(i int, in *unit) unit {
	s := f.statements[i]
	named := func(r role, name int) unit {
		if f.kind(name) != source.Word {
			return unit{}
		}
		u := unit{span: span{f.decorated(s.start), s.end}, role: r, name: f.At(name), named: name}
		if r == helper && f.isTest(u, in) {
			u.role = test
		}
		return u
	}
	for _, d := range declarations[f.Language] {
		if f.match(i, d.pattern) {
			return named(d.role, i+d.name)
		}
	}
	switch f.Language {
	case source.Go: // a method
		if f.match(i, "^ func (") && f.Tokens[i].Parent < 0 {
			return named(helper, f.Tokens[i+1].Pair+1)
		}
	case source.Java:
		if f.match(i, "<new|.|@ _ (") && f.kind(i) == source.Word && in.role == suite && is(f.At(f.Tokens[i+1].Pair+1), "{|throws") {
			return named(helper, i)
		}
	case source.JavaScript:
		if f.match(i, "<.|function "+jsTests+"|"+jsSuites) || f.match(i-2, "t|Deno . test") {
			return f.called(i)
		}
	case source.Ruby:
		if at := s.start; (i == at || f.match(at, "RSpec .") && i == at+2) && f.match(i, rbTests+"|"+rbSuites+" !=|.") && f.block(i) >= 0 {
			return f.titled(span{at, s.end}, i+1, is(f.At(i), rbSuites))
		}
	}
	return unit{}
}

// called reads a call such as it.each(rows)("name", function).
func (f *file) called(start int) unit {
	group, call := is(f.At(start), jsSuites), -1
	for i := start + 1; i < start+64*maxSpan; i++ {
		switch {
		case f.match(i, ". describe|suite|skip*|only|todo|each|for|concurrent|serial|sequential|parallel|fail*|fixme|runIf"):
			i++
			group = group || is(f.At(i), "describe|suite")
		case f.At(i) == "(" && !f.Tokens[i].First:
			call, i = i, f.Tokens[i].Pair
		case f.kind(i) == source.String && f.At(i-1) == "each":
		case call < 0 || len(f.elements(call)) < 2 && !f.match(call+1, "function|async|(|{"):
			return unit{}
		default:
			return f.titled(span{start, f.Tokens[call].Pair}, call, group)
		}
	}
	return unit{}
}

// titled makes a unit that its first argument names.
func (f *file) titled(s span, argument int, group bool) unit {
	u := unit{span: s, role: test, named: s.start}
	if group {
		u.role = suite
	}
	if f.At(argument) == "(" {
		argument++
	}
	if f.kind(argument) == source.String || f.kind(argument) == source.Word {
		u.name, u.named = f.Tokens[argument].Value(), argument
	}
	return u
}

// decorated is where a declaration starts with its decorators, which in Python are statements of their own.
func (f *file) decorated(start int) int {
	for n := 0; f.Language == source.Python && start > 0 && n < maxSpan; n++ {
		before := f.statements[start-1]
		if f.At(before.start) != "@" || before.next != f.statements[start] {
			break
		}
		start = before.start
	}
	return start
}

func (f *file) isTest(u unit, in *unit) bool {
	annotated := func(patterns ...string) bool {
		return f.holds(u.start, u.named, patterns...) || f.holds(max(u.start, u.named-maxSpan), u.named, patterns...)
	}
	switch f.Language {
	case source.Go:
		for _, prefix := range []string{"Test", "Fuzz", "Example"} {
			if rest, ok := strings.CutPrefix(u.name, prefix); ok && (rest == "" || rest[0] < 'a' || rest[0] > 'z') {
				return in.parent == nil && u.name != "TestMain"
			}
		}
	case source.Python, source.Ruby:
		return in.role == suite && strings.HasPrefix(u.name, "test") && !annotated("fixture")
	case source.Java:
		return annotated("@|. Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Property") ||
			strings.HasPrefix(u.name, "test") && f.match(in.named+1, "extends TestCase")
	case source.Rust:
		return annotated("[|:: test|rstest|test_case|quickcheck|wasm_bindgen_test ]|(")
	}
	return false
}
