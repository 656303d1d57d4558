package tests

import "github.com/lanekeeper/lanekeeper/internal/policy/bar/source"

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

type marker struct {
	what     string
	patterns []string
}

var markers = map[source.Language][]marker{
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
