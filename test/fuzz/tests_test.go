package fuzz

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

func FuzzTestCode(f *testing.F) {
	seed(f, "import {a} from './a'\nit.each([1, 2])('a', {skip: b}, async () => { try { expect(`${a}`).toBe(/b/) } catch {} })",
		"package a\nfunc (s S) TestA(t *testing.T) {\nfor _, a := range []int{1} {\nif a != 1 { t.Fatal() }\n}\n}",
		"class TestA:\n  @pytest.mark.skipif(a)\n  def test_a(self):\n    with pytest.raises(A):\n      assert a == '''b'''\n",
		"class A { @Disabled(\"a\") @Test(expected = A.class) void a() { if (a) return; assertThat(a).isEqualTo(1); } }",
		"/// ```\n/// assert!(a);\n/// ```\nfn a() {}\n#[cfg(test)]\nmod tests { #[test] #[ignore] fn a() { assert_eq!(r#\"a\"#, 'b'); } }",
		"describe A do\n  it 'a', :skip do\n    %w[a b].each { |a| a.must_equal <<~A }\n    A\n  rescue\n  end\nend\n")
	f.Fuzz(func(t *testing.T, code string) {
		for _, file := range []string{"a.test.js", "a_test.go", "test_a.py", "ATest.java", "src/a.rs", "a_spec.rb"} {
			base, program := bartest.Files{file: code}, "src/b"+file[len(file)-3:]
			if r := tests.Examine(bartest.Change(base, bartest.Files{file: "\n" + code})); len(r.Moved) > 0 && !strings.ContainsAny(code, "\x00\ufeff") && utf8.ValidString(code) {
				t.Errorf("a blank line in %s moves %v", file, r.Moved)
			}
			base[program] = code
			change := bartest.Change(base, bartest.Files{file: code[:len(code)/2], program: bartest.Deleted, "lib/" + program: code})
			if _, diff := tests.Explain(change, tests.Examine(change), []string{"a", "test_a", "TestA"}, ""); !printable(diff) {
				t.Errorf("the diff of %s can steer a terminal: %q", file, diff)
			}
		}
	})
}
