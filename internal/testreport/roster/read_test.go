package roster

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func captured(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".txt")
	expect.NoError(t, err)
	return string(data)
}

func read(out string) Roster { return Read([]byte(out), nil) }

// list splits names at commas.
func list(names string) []string {
	if names == "" {
		return nil
	}
	return strings.Split(names, ", ")
}

func TestReadRealOutput(t *testing.T) {
	const (
		js     = "adds, cart > when empty > costs #0"
		py     = "tests/test_a.py > Cart > test_adds, tests/test_a.py > Cart > test_doc, tests/test_b.py > test_each[2], tests/test_b.py > test_each[a b]"
		pyFail = "tests/test_a.py > Cart > test_breaks"
	)
	for files, tt := range map[string]struct {
		runner                  string
		count                   Count
		passed, failed, skipped string
	}{
		"node-tap, node-spec, node20-tap, node20-spec": {"node", Count{2, 1, 1}, js, "cart > breaks", "cart > later"},
		"go-v, go-json": {"go", Count{4, 1, 1}, "example.com/shop/a > TestAdds, example.com/shop/a > TestAdds/one_case, example.com/shop/b > TestAdds, example.com/shop/d",
			"example.com/shop/a > TestBreaks", "example.com/shop/a > TestLater"},

		"go":                  {"go", Count{2, 1, 0}, "example.com/shop/b, example.com/shop/d", "example.com/shop/a > TestBreaks", ""},
		"node20-junit":        {"junit", Count{2, 1, 1}, "adds, when empty > costs #0", "cart > breaks", "cart > later"},
		"mocha":               {"mocha", Count{2, 1, 1}, js, "cart > breaks", "cart > later"},
		"mocha-dot":           {"mocha", Count{2, 1, 1}, "", "", ""},
		"mocha-tap":           {"tap", Count{2, 1, 1}, "adds, cart when empty costs 0", "cart breaks", "cart later"},
		"tape":                {"tap", Count{2, 1, 1}, "adds[should be strictly equal], adds[should be strictly equal]", "cart[breaks]", "cart[later]"},
		"jest":                {"jest", Count{3, 1, 1}, "", "j/a.test.js > cart > breaks", ""},
		"jest-v":              {"jest", Count{3, 1, 1}, "j/a.test.js > adds, j/a.test.js > cart > when empty > costs #0, j/b.test.js > other", "j/a.test.js > cart > breaks", "j/a.test.js > cart > later"},
		"vitest":              {"vitest", Count{3, 1, 1}, "", "v/a.test.js > cart > breaks", ""},
		"vitest-v":            {"vitest", Count{3, 1, 1}, "v/a.test.js > adds, v/a.test.js > cart > when empty > costs #0, v/b.test.js > other", "v/a.test.js > cart > breaks", "v/a.test.js > cart > later"},
		"pytest, pytest-q":    {"pytest", Count{4, 1, 2}, "", pyFail, ""},
		"pytest-qq":           {"pytest", Count{4, 1, 2}, "", "", ""},
		"pytest-ra":           {"pytest", Count{4, 1, 2}, py, pyFail, "tests/test_b.py > test_known"},
		"pytest-v, pytest-vs": {"pytest", Count{4, 1, 2}, py, pyFail, "tests/test_a.py > Cart > test_later, tests/test_b.py > test_known"},
		"pytest-junit": {"junit", Count{4, 1, 2}, "tests.test_a.Cart > test_adds, tests.test_a.Cart > test_doc, tests.test_b > test_each[2], tests.test_b > test_each[a b]",
			"tests.test_a.Cart > test_breaks", "tests.test_a.Cart > test_later, tests.test_b > test_known"},
		"unittest":                  {"unittest", Count{2, 1, 1}, "", "tests.test_a.Cart > test_breaks", ""},
		"unittest-v":                {"unittest", Count{2, 1, 1}, "tests.test_a.Cart > test_adds, tests.test_a.Cart > test_doc", "tests.test_a.Cart > test_breaks", "tests.test_a.Cart > test_later"},
		"maven":                     {"maven", Count{1, 1, 1}, "", "shop.CartTest > breaks", ""},
		"maven-junit, gradle-junit": {"junit", Count{1, 1, 1}, "shop.CartTest > adds", "shop.CartTest > breaks", "shop.CartTest > later"},
		"gradle-v":                  {"gradle", Count{1, 1, 1}, "CartTest > adds", "CartTest > breaks", "CartTest > later"},
		"junit4":                    {"junit", Count{1, 1, 0}, "", "shop.CartTest > breaks", ""},
		"junit5, junit5-ascii":      {"junit", Count{1, 1, 1}, "CartTest > adds", "CartTest > breaks", "CartTest > later"},
		"cargo":                     {"cargo", Count{3, 1, 1}, "src/lib.rs > doc[add], src/lib.rs > tests > adds, src/lib.rs > tests > panics", "tests/cart.rs > breaks", "src/lib.rs > tests > later"},
		"cargo-q":                   {"cargo", Count{3, 1, 1}, "", "", ""},
		"rspec":                     {"rspec", Count{2, 1, 1}, "", "cart breaks", ""},
		"rspec-doc":                 {"rspec", Count{2, 1, 1}, "cart > adds, cart > when empty > costs 0", "cart > breaks", "cart > later"},
		"minitest":                  {"minitest", Count{1, 1, 1}, "", "CartTest > test_breaks", ""},
		"minitest-v":                {"minitest", Count{1, 1, 1}, "CartTest > test_adds", "CartTest > test_breaks", "CartTest > test_later"},
		"test-unit":                 {"test-unit", Count{1, 1, 1}, "", "CartTest > test_breaks", ""},
		"test-unit-v":               {"test-unit", Count{1, 1, 1}, "CartTest > test_adds", "CartTest > test_breaks", "CartTest > test_later"},
	} {
		for _, file := range list(files) {
			t.Run(file, func(t *testing.T) {
				want := Roster{
					Runner: tt.runner, Finished: !strings.HasPrefix(file, "go-"), Count: tt.count, Partial: tt.passed == "",
					Passed: list(tt.passed), Failed: list(tt.failed), Skipped: list(tt.skipped),
				}
				if strings.HasPrefix(file, "node") {
					want.Silent = []string{"test/quiet.test.js"}
				}
				out := captured(t, file)
				if strings.HasSuffix(file, "-junit") {
					expect.Equal(t, "the roster", Read([]byte(captured(t, "mocha")), [][]byte{[]byte("<broken"), []byte(out)}), want)
					return
				}
				expect.Equal(t, "the roster", read(out), want)
				expect.Equal(t, "with CRLF and colours", read("\ufeff"+strings.ReplaceAll(out, "\n", "\x1b[0m\r\n\x1b[32m")), want)
				expect.Equal(t, "with noise", read("> shop@1.0.0 test\nok then\n✔ linted\n\n"+out+"make: *** Error 1\n"), want)
				expect.Equal(t, "elsewhere", Read([]byte(strings.ReplaceAll(out, protocol.WorkspaceDir, "/a b/c")), nil, "/a b/c"), want)
			})
		}
	}
}

func TestRunsAddUp(t *testing.T) {
	files := list("node-tap, node-spec, mocha, jest-v, vitest-v, pytest-v, unittest-v, cargo, rspec-doc, minitest-v, test-unit-v, junit5, tape")
	for _, first := range files {
		for _, second := range files {
			a, b := captured(t, first), captured(t, second)
			got, want := read(a+b), slices.Sorted(slices.Values(append(read(a).Passed, read(b).Passed...)))
			if !got.Finished || got.Count.Passed != len(want) || !got.Partial && !slices.Equal(got.Passed, want) {
				t.Errorf("%s, then %s: got %+v, want %q", first, second, got, want)
			}
		}
	}
}

// These logs have names and messages that look like results.
func TestASecondRunHasTheSameRoster(t *testing.T) {
	for _, runner := range list("cargo, go, go-v, jest, maven, mocha, pytest, pytest-v, rspec, rspec-doc, vitest") {
		of := func(run string) Roster { return read(captured(t, "../../output/testdata/"+runner+"."+run)) }
		expect.Equal(t, runner, of("again"), of("fail"))
		if lost := Lost(of("fail"), of("more"), nil); lost != nil {
			t.Errorf("%s: a new test loses %v", runner, lost)
		}
		if lost := Lost(of("more"), of("fail"), nil); len(lost) != 1 && runner != "go" {
			t.Errorf("%s: one test fewer loses %v", runner, lost)
		}
	}
}

func TestReadUnusualOutput(t *testing.T) {
	const (
		gap    = "\n[lanekeeper] 9 bytes are left out here: a log keeps its first and last 4\n"
		result = "test result: ok. 1 passed; 0 failed; 0 ignored\n"
	)
	for out, want := range map[string]Roster{
		"all good\n":                         {},
		"1..2\nok 1 a\nok 2 b # skip slow\n": {Runner: "tap", Finished: true, Passed: list("a"), Skipped: list("b"), Count: Count{1, 0, 1}},
		"1..2\nok 1 a\n":                     {Runner: "tap", Passed: list("a"), Count: Count{Passed: 1}},
		"ok 1 a\n  ---\n  said: |\n    ok 2 b\n  ...\n1..1\n":                                      {Runner: "tap", Finished: true, Passed: list("a"), Count: Count{Passed: 1}},
		"Files=1, Tests=3,  0 wallclock secs\n":                                                    {Runner: "tap", Finished: true, Partial: true, Count: Count{Passed: 3}},
		"=== test session starts ===\na.py .":                                                      {Runner: "pytest"},
		"running 2 tests\nrunning 1 test\ntest a ... ok\n" + result:                                {Runner: "cargo", Passed: list("a"), Count: Count{Passed: 1}},
		"running 2 tests" + gap + "running 1 test\n" + result:                                      {Runner: "cargo", Finished: true, Partial: true, Cut: true, Count: Count{Passed: 1}},
		"ok  \ta\t(cached) [no tests to run]\n":                                                    {Runner: "go", Finished: true, Skipped: list("a"), Count: Count{Skipped: 1}},
		"[gw0] [100%] PASSED a.py::test_a\n1 passed in 61.00s (0:01:01)\n":                         {Runner: "pytest", Finished: true, Passed: list("a.py > test_a"), Count: Count{Passed: 1}},
		"cart#test_0002_adds up = 0.00 s = .\n1 runs, 1 assertions, 0 failures, 0 errors, 0 skips": {Runner: "minitest", Finished: true, Passed: list("cart > adds up"), Count: Count{Passed: 1}},
	} {
		expect.Equal(t, out, read(out), want)
	}
}
