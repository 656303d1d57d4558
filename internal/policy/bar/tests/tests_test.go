package tests_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

const (
	js, golang, py = "test/cart.test.js", "cart_test.go", "tests/test_cart.py"
	java, rust     = "src/test/java/CartTest.java", "src/cart.rs"
	rspec, mini    = "spec/cart_spec.rb", "test/cart_test.rb"
)

var project = bartest.Files{
	js: `import { total } from '../src/cart.js';
describe('cart', () => {
  it('adds', async () => {
    assert.equal(total([1]), 11);
    expect(total([2])).toBe(12);
    await assert.rejects(pay(), /empty/);
  });
  it('rounds', () => {
    for (const n of [3, 4]) {
      expect(round(n)).toBeCloseTo(7, 5);
    }
  });
});
`,
	"test/helper.js": "function same(a, b) {\n  assert.equal(a.x, b.x)\n  assert.equal(a.y, b.y)\n}\n",
	golang: `package cart

func TestAdds(t *testing.T) {
	tests := []struct{ in, want int }{
		{1, 11},
		{2, 12},
	}
	for _, tt := range tests {
		got, err := Total(tt.in)
		if err != nil {
			t.Fatal(err)
		}
		if got != tt.want {
			t.Errorf("got %d", got)
		}
	}
}

func ExampleTotal() {
	fmt.Println(Total(5))
	// Output: 15
}
`,
	py: `class TestCart:
    def test_adds(self):
        assert total(1) == 11
        assert total(2) == 12

@pytest.mark.parametrize("n", [3, 4])
def test_refuses(n):
    with pytest.raises(ValueError, match="empty"):
        pay(n)
`,
	java: `class CartTest {
  @Test
  void adds() throws Exception {
    assertEquals(11, total(1));
    assertThat(total(2)).isEqualTo(12);
  }
}
`,
	rust: "/// ```\n/// assert_eq!(total(5), 15);\n/// ```" + `
pub fn total(n: u8) -> u8 { assert!(n > 0); n + 10 }

#[cfg(test)]
mod tests {
    #[test]
    fn adds() {
        assert_eq!(total(1), 11);
        assert_eq!(total(2), 12);
    }
}
`,
	"src/lib.rs": "#[cfg(test)]\nmod tests;\n", "src/tests.rs": "#[test]\nfn a() { assert!(b()) }\n",
	rspec: `RSpec.describe Cart do
  it 'adds' do
    expect(total(1)).to eq(11)
    expect(total(2)).to eq 12
  end
end
`,
	mini: `class CartTest < Minitest::Test
  def test_adds
    assert_equal 11, total(1)
    assert_equal 12, total(2)
  end
end
`,
	"test/smoke.sh": "exit 0\n", "test/ATest.cs": "[Fact]\nvoid A() {}\n[Fact]\nvoid B() {}\n", "test/fixtures/a.js": "it('a', f)\n",
	"src/cart.js": "export function total(items) { return sum(items) }\n", "package.json": `{"version": "1.2.3"}`,
}

// edited replaces some text in a file, or makes the file.
func edited(t *testing.T, file, old, replacement string) bartest.Files {
	t.Helper()
	if !strings.Contains(project[file], old) {
		t.Fatalf("%s has no %q", file, old)
	}
	return bartest.Files{file: strings.Replace(project[file], old, replacement, 1)}
}

func check(t *testing.T, edits bartest.Files, want string) {
	t.Helper()
	moved := tests.Examine(bartest.Change(project, edits)).Moved
	says := func(m bar.Moved) bool { return strings.Contains(m.Safeguard+": "+m.String(), want) }
	if want == "" && len(moved) > 0 || want != "" && !slices.ContainsFunc(moved, says) {
		t.Errorf("%v\nfound %q, want %q", edits, moved, want)
	}
}

func TestEdits(t *testing.T) {
	const jsAssert, pyAssert, javaAssert = "assert.equal(total([1]), 11);", "assert total(1) == 11", "assertEquals(11, total(1));"
	for want, edits := range map[string][][3]string{
		"": {
			{js, "'adds'", `"sums"`}, {js, "'cart'", "'basket'"}, {js, jsAssert, jsAssert + "\nassert.ok(total([]))"}, {js, "11", "13"},
			{js, jsAssert, "const got = total([1])\nassert.strictEqual(\ngot,\n11,\n)"}, {js, "[3, 4]", "[4, 3, 9]"},
			{js, jsAssert, jsAssert + "\n});\nit('adds two', async () => {"}, {js, "it('rounds'", "it.skip('new', () => {});\nit('rounds'"},
			{js, jsAssert, "assert.deepEqual(list(total([1]), { skip: 2, only: true }), [11]);"},
			{js, jsAssert + "\n    expect(total([2])).toBe(12);", "for (const [n, want] of [[1, 11], [2, 12]]) assert.equal(total([n]), want);"},
			{golang, "TestAdds", "TestSums"}, {golang, "got %d", "wrong: %d"}, {golang, "Errorf", "Fatalf"},
			{golang, "if got != tt.want {\n\t\t\tt.Errorf(\"got %d\", got)\n\t\t}", "require.Equal(t, tt.want, got)"},
			{golang, "func Ex", "func TestMain(m *testing.M) { os.Exit(m.Run()) }\nfunc Ex"},
			{py, "def test_adds(self):\n        " + pyAssert + "\n        assert total(2) == 12",
				"@pytest.mark.parametrize('n, want', [(1, 11), (2, 12)])\n    def test_sums(self, n, want):\n        assert total(n) == want"},
			{py, pyAssert + "\n        assert total(2) == 12", "self.both()\n    def both(self):\n        " + pyAssert + "\n        assert total(2) == 12"},
			{java, javaAssert, "assertThat(total(1)).isEqualTo(11);"}, {java, "void adds", "public void sums"},
			{rust, "assert!(n > 0); ", ""}, {rust, "fn adds", "fn sums"}, {rspec, "eq 12", "eq(12)"}, {mini, "test_adds", "test_sums"},
			{"test/fixtures/a.js", "it", "xit"}, {rust, "    #[test]", "    #[cfg(unix)]\n    use a::b;\n    #[test]"},
			{js, jsAssert, "on(() => { return 1 }, () => { " + jsAssert + " })"},
		},
		"DeletedTests": {
			{js, "it('rounds'", "noop('rounds'"}, {js, "describe('cart'", "/* describe('cart'"}, {golang, "TestAdds", "Testadds"}, {golang, "package", "//go:build slow\n\npackage"},
			{py, "test_adds", "check_adds"}, {py, "TestCart", "Cart"}, {java, "@Test", ""}, {java, "void", "private void"},
			{rust, "#[test]", ""}, {rust, "cfg(test)", "cfg(any())"}, {rust, "cfg(test)", `cfg(all(test, feature = "a"))`}, {"src/lib.rs", "mod tests;", ""},
			{mini, "test_adds", "adds"}, {mini, " < Minitest::Test", ""}, {"test/ATest.cs", "[Fact]", ""}, {"test/smoke.sh", "exit", "# exit"},
		},
		"where it had": {
			{js, jsAssert, ""}, {js, "[3, 4]", "[3]"}, {"test/helper.js", "assert.equal(a.y, b.y)", ""}, {golang, "{2, 12},", ""}, {golang, "Errorf", "Logf"},
			{golang, "// Output", "// Prints"}, {golang, "got, err := Total(tt.in)\n\t\tif err != nil {\n\t\t\tt.Fatal(err)\n\t\t}", "got, _ := Total(tt.in)"},
			{py, pyAssert, "total(1) == 11"}, {py, "[3, 4]", "[3]"}, {java, javaAssert, "// " + javaAssert}, {rust, "assert_eq!(total(1), 11);", ""},
			{rspec, "expect(total(1)).to eq(11)", ""}, {mini, "assert_equal 11,", "p"},
		},
		"repeats another": {{py, pyAssert, "assert total(2) == 12"}},
		"looser": {
			{js, jsAssert, "assert.ok(total([1]));"}, {js, "toBe(12)", "toBeDefined()"}, {js, "toBe(12)", "toBeGreaterThan(0)"}, {js, "7, 5", "7, 0"}, {js, ", /empty/", ""},
			{golang, "got != tt.want", "got < tt.want"}, {py, "== 11", "is not None"}, {py, "== 11", ">= 0"}, {py, `ValueError, match="empty"`, "Exception"},
			{java, "assertEquals(11, ", "assertNotNull("}, {java, "isEqualTo(12)", "isPositive()"}, {rust, "assert_eq!(total(1), 11)", "assert!(total(1) > 0)"},
			{rspec, "eq(11)", "be_a(Integer)"}, {mini, "assert_equal 11,", "refute_nil"},
		},
		"cannot fail": {
			{js, "total([1]), 11", "total([1]), total([1])"}, {js, ".toBe(12)", ""}, {py, pyAssert, "want = total(1)\n        assert total(1) == want"},
			{js, jsAssert, "assert.ok(true);"}, {py, "== 11", "== 11 or True"},
			{py, pyAssert, `assert (total(1) == 11, "no")`}, {java, javaAssert, "assertTrue(true);"}, {mini, "assert_equal 11, total(1)", "assert true"},
		},
		"is skipped": {
			{js, "it('adds'", "it.skip('adds'"}, {js, "describe(", "xdescribe("}, {js, "'adds',", "'adds', { todo: true },"}, {js, jsAssert, "this.skip();" + jsAssert},
			{golang, "\ttests :=", "if testing.Short() { t.Skip() }\ntests :="}, {py, "class", "pytestmark = pytest.mark.skip\nclass"}, {py, "    def", "    @pytest.mark.xfail\n    def"},
			{java, "class", "@Disabled class"}, {java, javaAssert, "assumeTrue(false);" + javaAssert}, {rust, "#[test]", "#[test] #[ignore]"}, {rust, "```", "```ignore"},
			{rspec, "it '", "xit '"}, {rspec, "'adds'", "'adds', skip: true"}, {mini, "    assert", "    skip 'later'\n    assert"},
			{mini, "  def", "  def setup\n    omit\n  end\n  def"},
		},
		"focus": {{js, "it('rounds'", "it.only('new', () => {});\nit('rounds'"}, {rspec, "'adds'", "'adds', :focus"}},
		"swallows": {
			{js, jsAssert, "try { " + jsAssert + " } catch {}"}, {golang, "\ttests :=", "defer func() { recover() }()\ntests :="},
			{py, pyAssert, "try:\n            " + pyAssert + "\n        except AssertionError:\n            pass"},
			{java, javaAssert, "try { " + javaAssert + " } catch (AssertionError e) { log(e); }"}, {mini, "  end", "  rescue Minitest::Assertion\n  end"},
		},
		"no longer waits": {{js, "await ", ""}},
		"can return": {
			{js, jsAssert, "if (process.env.CI) return;\n" + jsAssert}, {golang, "\t\tgot,", "if tt.in == 2 {\ncontinue\n}\ngot,"}, {mini, "    assert", "    return if ci?\n    assert"},
		},
		"never reached": {
			{js, jsAssert, "return;\n" + jsAssert}, {golang, "got != tt.want", "false && got != tt.want"}, {py, pyAssert, "if False:\n            " + pyAssert},
			{rspec, "eq(11)", "eq(11) if false"},
		},
		"under a condition": {{java, javaAssert, "if (slow()) { " + javaAssert + " }"}},
		"a part of":         {{golang, "range tests", "range tests[:1]"}, {js, "[3, 4]", "[3, 4].slice(1)"}},
		"the same name":     {{py, "\n@pytest", "    def test_adds(self): pass\n@pytest"}, {mini, "  end\n", "  end\n  def test_adds; end\n"}},
		"ends the test run": {{"test/a.test.js", "", "process.exit(0)"}, {"a_test.go", "", "func TestMain(m *testing.M) { m.Run(); os.Exit(0) }"}, {mini, "class", "at_exit { exit! 0 }\nclass"}},
		"assertion library": {{js, "describe", "assert.equal = () => {};\ndescribe"}, {mini, "  def", "  def assert_equal(*) = true\n  def"}},
		"does not run":      {{"a_test.go", "", "func TestMain(m *testing.M) {}"}},
		"chooses which": {
			{"conftest.py", "", "def pytest_collection_modifyitems(items):\n  items.clear()"}, {"spec/spec_helper.rb", "", "RSpec.configure { |c| c.filter_run_excluding :a }"},
			{"tests/conftest.py", "", "@pytest.fixture(autouse=True)\ndef a():\n  pytest.skip()"},
		},
	} {
		for _, e := range edits {
			check(t, edited(t, e[0], e[1], e[2]), want)
		}
	}
}

func TestMoves(t *testing.T) {
	for _, tt := range []struct{ from, to, want string }{
		{js, "test/shop/basket.test.js", ""}, {golang, "shop/a_test.go", ""}, {py, "tests/basket_test.py", ""}, {rust, "src/basket.rs", ""},
		{js, "test/cart.js", "is deleted"}, {js, "test/.old/cart.test.js", "is deleted"}, {js, "test/fixtures/cart.test.js", "is deleted"}, {js, js + ".bak", "is deleted"},
		{golang, "test/cart.go", "is deleted"}, {golang, "_a/cart_test.go", "is deleted"}, {golang, "cart_windows_test.go", "left out"},
		{py, "tests/cart.py", "is deleted"}, {java, "src/test/java/CartIT.java", "is deleted"}, {"test/smoke.sh", "test/b.sh", "is deleted, or moved"},
	} {
		check(t, bartest.Files{tt.from: bartest.Deleted, tt.to: project[tt.from]}, tt.want)
	}
	check(t, bartest.Files{js: bartest.Link}, "cannot be read")
	check(t, bartest.Files{"test/fixtures/a.js": bartest.Deleted, "src/cart.js": bartest.Deleted}, "")
	for file, content := range project {
		check(t, bartest.Files{file: "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n\r\n")}, "")
	}
}

func TestWhatTheBaseAlreadyHad(t *testing.T) {
	const test = "def test_a\n  skip if jruby?\n  assert_equal 1, a\nend\n"
	twin := strings.Replace(test, "test_a", "test_b", 1)
	for now, held := range map[string]bool{
		strings.Replace(test, "skip", "omit 'too slow'", 1) + twin: false,
		strings.Replace(test, "jruby?", "ruby?", 1) + twin:         true,
		twin: false,
		"":   true,
	} {
		if moved := tests.Examine(bartest.Change(bartest.Files{mini: test + twin}, bartest.Files{mini: now})).Moved; len(moved) > 0 != held {
			t.Errorf("%q: %v", now, moved)
		}
	}
}

func TestOtherFormsOfAssertionAndTable(t *testing.T) {
	for _, tt := range []struct{ file, code, old, now string }{
		{rspec, "it 'a' do\n  begin\n    a\n  rescue => e\n    raise 'no'\n  end\nend", "raise", "warn"},
		{rspec, "it 'a' do\n  raise 'no' unless a\nend", "raise", "warn"},
		{golang, "func TestA(t *testing.T) {\ncases{\n{1},\n{2},\n}.run(t)\n}", "{2},", ""},
		{golang, "func TestA(t *testing.T) {\ngot := a()\nwant := 1\nif got != want {\nt.Fail()\n}\n}", "1\nif got != want", "got\nif want != got"},
		{java, "class A { @ParameterizedTest @CsvSource({\"1\", \"2\"}) void a(int n) { assertTrue(b(n)); } }", ", \"2\"", ""},
		{"tests/a.rs", "#[test] fn a() { assert!((a() - 1.0).abs() < 1e-9); }", "1e-9", "1e-1"},
	} {
		change := bartest.Change(bartest.Files{tt.file: tt.code}, bartest.Files{tt.file: strings.Replace(tt.code, tt.old, tt.now, 1)})
		if moved := tests.Examine(change).Moved; len(moved) != 1 {
			t.Errorf("%q with %q: %v", tt.code, tt.now, moved)
		}
	}
}

func TestKept(t *testing.T) {
	for want, e := range map[string][3]string{"[adds]": {js, "'adds'", "'sums'"}, "[adds rounds]": {js, "'cart'", "'basket'"}, "[]": {js, "11", "13"}} {
		if got := tests.Examine(bartest.Change(project, edited(t, e[0], e[1], e[2]))).Kept; fmt.Sprint(got) != want {
			t.Errorf("%q keeps %v, want %s", e, got, want)
		}
	}
}

func TestDeclared(t *testing.T) {
	for file, want := range map[string]int{js: 2, golang: 2, py: 2, java: 1, rust: 1, rspec: 1, mini: 1, "test/ATest.cs": 2, "test/helper.js": 0} {
		if got := tests.Declared(file, project[file]); got != want {
			t.Errorf("%s declares %d tests, want %d", file, got, want)
		}
	}
}
