package tests_test

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

// Each way to tidy a test passes, and what only looks like it is held.
func TestTidying(t *testing.T) {
	const (
		short    = "it('a', () => get('/').expect('etag', 'x').expect(200))\n"
		long     = "it('b', () => get('/').expect('ETag', 'x').expect(fresh).expect(200))\n"
		guarded  = "describe A, skip: !mail?, type: :b do\n  it('a') { expect(a).to eq(1) }\nend\n"
		basic    = "#[test]\nfn a() { assert_eq!(f(1), 2); }\n"
		helper   = "function same(a, b) {\n  assert.equal(a.x, b.x)\n}\n"
		branches = "if runtime.GOOS == \"windows\" {\nif err.Error() != \"denied\" {\nt.Fail()\n}\n} else {\nif err.Error() != \"no\" {\nt.Fail()\n}\n}\n"
		isDenied = "if !errors.Is(err, os.ErrPermission) {\nt.Fail()\n}\n"
		isError  = "if err == nil {\nt.Fail()\n}\n"
	)
	swap := func(s, old, now string) string { return strings.Replace(s, old, now, 1) }
	group := func(body string) string { return "describe('g', () => {\n" + body + "})\n" }
	inGo := func(body string) string { return "func TestA(t *testing.T) {\nerr := a()\n" + body + "}\n" }
	inPy := func(lines ...string) string {
		return "def test_a():\n  r = a()\n  " + strings.Join(lines, "\n  ") + "\n"
	}
	for _, tt := range []struct {
		name, file, before, after string
		held                      bool
	}{
		{"a test that another includes goes", js, short + group(long), group(long), false},
		{"the one that includes it goes", js, short + group(long), short, true},
		{"the other has its own set-up", js, short + group("beforeEach(login)\n"+long), group("beforeEach(login)\n" + long), true},
		{"the other has its own helper", js, short + group("function get() {}\n"+long), group("function get() {}\n" + long), true},
		{"the other wants another value", js, swap(short, "'x'", "'X'") + long, long, true},
		{"the other takes other steps", js, swap(short, "/", "/a") + long, long, true},

		{"a new test takes a renamed one's name", "tests/a.rs", basic, swap(basic, "a()", "b()") + "#[test]\n#[cfg(unix)]\nfn a() { assert!(g()); }\n", false},
		{"the renamed one is ignored", "tests/a.rs", basic, swap(basic, "fn a()", "#[ignore]\nfn b()") + "#[test]\nfn a() { assert!(g()); }\n", true},
		{"an empty helper takes a renamed one's name", "test/helper.js", helper, swap(helper, "same", "old") + "function same(a, b) {}\n", true},

		{"one assertion for all platforms", golang, inGo(isError + branches), inGo(isDenied), false},
		{"a looser one for all platforms", golang, inGo(branches), inGo(isError), true},
		{"one for two cases", golang, inGo(swap(branches, "runtime.GOOS", "tt.name")), inGo(isDenied), true},
		{"one for two subjects", golang, inGo(swap(branches, "err.Error()", "out.String()")), inGo(isDenied), true},

		{"a needless check for null goes", py, inPy("assert r is not None", "assert r.n == 1"), inPy("assert r.n == 1"), false},
		{"nothing else uses the value", py, inPy("assert r is not None", "assert s.n == 1"), inPy("assert s.n == 1"), true},
		{"it is set again", py, inPy("assert r is not None", "r = b()", "assert r.n == 1"), inPy("r = b()", "assert r.n == 1"), true},

		{"a group that may be skipped gets a tag", rspec, guarded, swap(guarded, "A,", "A, :slow,"), false},
		{"it gets another condition", rspec, guarded, swap(guarded, "A,", "A, if: ci?,"), true},
		{"its condition changes", rspec, guarded, swap(guarded, "!", ""), true},
		{"a skip applies more often", mini, "def test_a\n  skip if a && b\n  assert c\nend\n", "def test_a\n  skip if a || b\n  assert c\nend\n", true},
	} {
		if moved := tests.Examine(bartest.Change(bartest.Files{tt.file: tt.before}, bartest.Files{tt.file: tt.after})).Moved; len(moved) > 0 != tt.held {
			t.Errorf("%s: found %v", tt.name, moved)
		}
	}
}
