package tests

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// mark is something that keeps a test from running or failing.
type mark struct {
	// what is a clause for the reviewer, and key tells one mark from another.
	what, key string
	on        *unit
	// always is set if the test never runs.
	always bool
}

// These matter on a test that the base had.
const (
	skipped   = "is skipped, or expected to fail"
	excluded  = "is left out of the run"
	shadowed  = "is replaced by a later one of the same name"
	swallowed = "swallows a failure"
	sliced    = "runs only a part of its table"
)

// These act on other tests, so they matter in new code too.
const (
	focused = "has a focus marker, which keeps other tests from running"
	exits   = "ends the test run with success"
	patches = "replaces a part of the test or assertion library"
	filters = "chooses which tests run, or rewrites their results"
)

const (
	jsRunner  = "it|test|describe|context|suite|specify|t|concurrent|serial|sequential"
	jsAsserts = "assert|expect|chai|should|Assertion|strict"
	rbGroup   = "^ RSpec|" + rbTests + "|" + rbSuites
	rbAsserts = "assert|assert_equal|assert_nil|assert_raise|assert_raises|assert_match|assert_includes|assert_in_delta|refute|refute_equal|flunk|expect"
	pyAsserts = "assertEqual|assertTrue|assertFalse|assertRaises|assertIn|assertIs|assertAlmostEqual|failureException|fail"
)

var markers = map[source.Language][]struct {
	what     string
	patterns []string
}{
	source.JavaScript: {
		{skipped, []string{jsRunner + "|this|ctx . skip|skipIf|runIf|todo|failing|fails|fixme", "test . fail (", "<. xit|xtest|xspecify|xdescribe|xcontext (|.", "^ pending|skip ("}},
		{swallowed, []string{". catch ( ( ) => { } )", ". catch ( _ => { } )", ". catch ( ( _ ) => { } )", ". catch ( ( ) => null|undefined )", ". catch ( function ( ) { } )", ". catch ( noop|console"}},
		{focused, []string{jsRunner + " . only (|.", "^ fit|fdescribe ( \"*", "t . runOnly"}},
		{exits, []string{"process . exit|reallyExit ( 0|)", "process . exitCode = 0", "process . exit|reallyExit ="}},
		{patches, []string{
			"^ " + jsAsserts + " . _ =", "^ " + jsAsserts + " . prototype|strict . _ =", "^ " + jsAsserts + " [ _ ] =", "global|globalThis . expect|it|test|describe = function|(|async",
			"method|spyOn|stub|assign|defineProperty|replace ( " + jsAsserts + " ,", `mock|doMock|module ( "assert"|"node:assert*|"chai"`, "expect . extend ( { toBe|toEqual|toStrictEqual|toThrow",
			"const|let|var assert|expect = {|function|new", "const|let|var assert|expect = ~=>", "function expect|assert (",
		}},
	},
	source.Go: {
		{skipped, []string{"t|tb|f|) . Skip|Skipf|SkipNow ("}},
		{swallowed, []string{"^ recover ( )", "^ _ = recover ( )", "recover ( ) ; _ != nil { }|t !.", "recover ( ) ; _ != nil { t . Log*"}},
		{exits, []string{"os|syscall . Exit ( 0 )"}},
		{filters, []string{`Set|Lookup ( "test.run"|"test.skip"|"test.list"|"test.short"|"test.count"`}},
	},
	source.Python: {
		{skipped, []string{"mark|pytest|unittest|self|@ . skip*|xfail|importorskip|expectedFailure|SkipTest", "@ skip*|xfail|expectedFailure", "raise SkipTest"}},
		{excluded, []string{"__test__ = False"}},
		{shadowed, []string{"^ del test*|Test*", "^ test_* = None|lambda", "^ Test* . test* ="}},
		{exits, []string{"sys|os . exit|_exit ( 0|)", "pytest . exit (", "^ exit|quit ( 0|)", "exitstatus = 0"}},
		{patches, []string{"TestCase|self|pytest . " + pyAsserts + "|raises|approx =", "setattr|object ( unittest|pytest|TestCase ,|.", "def " + pyAsserts + " ("}},
		{filters, []string{
			"def pytest_collection_modifyitems|pytest_ignore_collect|pytest_runtest_makereport|pytest_runtest_protocol|pytest_runtestloop|pytest_runtest_call|" +
				"pytest_pyfunc_call|pytest_report_teststatus|pytest_pycollect_makeitem|pytest_cmdline_main|load_tests", "^ collect_ignore*", ". outcome = \"passed\"",
		}},
	},
	source.Java: {
		{skipped, []string{"@|. Disabled*|Ignore|Enabled*", "assumeTrue|assumeFalse|assumeThat|assumingThat|assumeNotNull (", "Assumptions . abort", "( enabled = false", "new TestAbortedException|SkipException"}},
		{exits, []string{"System|) . exit|halt ( 0 )"}},
		{patches, []string{"void assertEquals|assertTrue|assertFalse|assertThrows|fail (", "class Assertions|Assert {"}},
		{filters, []string{"implements ~TestExecutionExceptionHandler|ExecutionCondition|InvocationInterceptor|PostDiscoveryFilter"}},
	},
	source.Rust: {
		{skipped, []string{"# [ ignore|should_panic", "cfg_attr ( ~ignore"}},
		{excluded, []string{"[ cfg ( !test", "[ cfg ( test !)"}},
		{exits, []string{"exit ( 0 )"}},
		{patches, []string{"macro_rules ! assert|assert_eq|assert_ne|panic"}},
	},
	source.Ruby: {
		{skipped, []string{"^ skip|pending|pend|omit|omit_if|omit_unless !=|.", "^ xit|xspecify|xscenario|xexample|xdescribe|xcontext|xfeature", "{ skip|pending", rbGroup + " ~skip|pending|if|unless :|do|,|=>"}},
		{shadowed, []string{"undef_method|remove_method|undef : test*", "undef test*"}},
		{focused, []string{"^ fit|fspecify|fscenario|fexample|fdescribe|fcontext|focus !=|.", rbGroup + " ~focus"}},
		{exits, []string{"<.|:|def exit|exit! ( 0|true )", "^ exit|exit! 0|true", "^ exit $", "Kernel|Process . exit!"}},
		{patches, []string{"def " + rbAsserts, "define_method ( : " + rbAsserts, "module|class Minitest|RSpec :: Assertions|Expectations ::", "class ExpectationTarget|PositiveExpectationHandler"}},
		{filters, []string{". filter_run_excluding|filter_run_including|exclusion_filter|exclude_pattern|dry_run|failure_exit_code", ". filter_run !:|focus", "def|. runnable_methods", "def passed?"}},
	},
}

// readMarks gives each unit the marks that are written in it.
func (f *file) readMarks(i int) {
	u, s := f.owners[i], f.statements[i]
	for _, m := range markers[f.Language] {
		if !f.matchAny(i, m.patterns...) {
			continue
		}
		found := mark{what: m.what, key: f.markKey(i), on: u}
		switch m.what {
		case focused, exits, patches, filters:
			f.hooks = append(f.hooks, found)
		default:
			found.always = m.what == skipped && u.role == test && s.within == sure && f.match(i, "!if|unless") &&
				!f.holds(i, i+2, "skipIf|skipif|skipUnless|runIf|importorskip|assum*|omit_*|should_panic|cfg_attr|xfail|DisabledOn*|DisabledIf*|DisabledFor*|Enabled*")
			u.marks = append(u.marks, found)
		}
	}
	// The same words are data anywhere but among a test's own arguments.
	if t := f.Tokens[i]; f.Language == source.JavaScript && u.role != helper && f.match(i, "skip|todo|only|expectFailure :|,|} !false") &&
		t.Parent > 0 && u.named > 0 && f.Tokens[t.Parent].Parent == f.Tokens[u.named].Parent && is(f.At(t.Parent-1), ",|(") {
		if t.Text == "only" {
			f.hooks = append(f.hooks, mark{what: focused, on: u})
		} else {
			u.marks = append(u.marks, mark{what: skipped, key: f.markKey(i), on: u, always: f.match(i+2, `true|"*`)})
		}
	}
}

// markKey spells a mark and the condition that it is under, without any message.
func (f *file) markKey(i int) string {
	s := f.statements[i]
	spans := []span{{i, s.end}}
	if u := f.owners[i]; i < u.named && f.Language != source.Python { // an annotation
		spans[0].end = max(i+1, f.Tokens[min(i+2, u.named)].Pair, f.Tokens[i+1].Pair)
		if is(f.At(u.named-1), "(") {
			spans[0].end = u.named - 1
		}
	} else if i <= u.named && f.Language == source.Ruby {
		spans[0].end = f.block(i)
	}
	if s.outer != nil && is(f.At(s.outer.start), "if|unless") {
		spans = append(spans, f.condition(s.outer))
	}
	var key strings.Builder
	for _, s := range spans {
		for i := s.start; i <= min(s.end, s.start+maxSpan); i++ {
			if f.kind(i) != source.Operator && !strings.Contains(f.At(i), " ") && !is(f.At(i), "(|)|reason|Skip*") || is(f.At(i), "!|!=|==|<|>|<=|>=") {
				key.WriteString(f.plain(i))
			}
		}
	}
	return key.String()
}

var platform = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)_test\.go$`)
})

// readExclusions marks the units that the runner passes over for the way they are declared.
func (f *file) readExclusions() {
	exclude := func(u *unit, key string) { u.marks = append(u.marks, mark{what: excluded, key: key, on: u}) }
	if f.Language == source.Go {
		for _, c := range f.Comments {
			tag := strings.Fields(strings.TrimPrefix(c.Text, "//"))
			if len(tag) > 1 && tag[0] == "go:build" && len(f.Tokens) > 0 && c.Offset < f.Tokens[0].Offset && !is(strings.Join(tag[1:], ""), "!windows|linux|unix") {
				exclude(f.units[0], strings.Join(tag, ""))
			}
		}
		if suffix := platform().FindString(f.path); suffix != "" {
			exclude(f.units[0], suffix)
		}
	}
	type scoped struct {
		in   int
		name string
	}
	seen := map[scoped]*unit{}
	for _, u := range f.units[1:] {
		switch has := func(words string) bool { return f.holds(u.start, u.named, words) }; {
		case f.Language == source.Python && u.role == suite && !strings.HasPrefix(u.name, "Test") && !f.match(u.named+1, "( !object|)"),
			f.Language == source.Python && u.name == "__init__" && strings.HasPrefix(u.parent.name, "Test") && !f.match(u.parent.named+1, "("),
			f.Language == source.Java && u.role == test && has("private|static"),
			f.Language == source.Java && u.role == suite && (has("abstract") || u.depth > 1 && !has("Nested|static")),
			f.Language == source.Ruby && u.role == suite && f.At(u.start) == "class" && !f.match(u.start, "class ~<"):
			if u.role == helper {
				u = u.parent
			}
			exclude(u, "declared")
		case f.Language == source.Go && u.name == "TestMain" && !f.mentions(u, ". Run|VerifyTestMain|RunMain|Main (", "( m ,|)", ", m ,|)"):
			f.hooks = append(f.hooks, mark{what: "does not run the tests", on: u})
		}
		if f.Language == source.Python || f.Language == source.Ruby && f.At(u.start) == "def" {
			at := scoped{f.Tokens[u.start].Parent, u.name}
			if first := seen[at]; first != nil && first.role != helper {
				first.marks = append(first.marks, mark{what: shadowed, on: first, always: true})
			}
			seen[at] = u
		}
	}
	// Whatever skips in pytest's own hooks or an automatic fixture skips the tests of other files.
	for _, u := range f.units {
		shared := u.parent == nil || is(u.name, "pytest_*") || f.holds(u.start, u.named, "autouse")
		for _, m := range u.marks {
			if shared && m.what == skipped && is(path.Base(f.path), "conftest.py|__init__.py|spec_helper.rb|test_helper.rb") {
				f.hooks = append(f.hooks, mark{what: filters, key: m.key, on: u})
			}
		}
	}
}

func (f *file) mentions(u *unit, patterns ...string) bool {
	for _, i := range u.words {
		if f.matchAny(i, patterns...) {
			return true
		}
	}
	return false
}
