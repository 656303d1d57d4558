package tests_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

func TestWhatCallsForATrial(t *testing.T) {
	for want, edits := range map[bool][][3]string{
		true: {
			{js, "11", "13"}, {"test/fixtures/a.js", "a", "b"}, {rust, "11", "13"}, {rust, "15", "13"}, {"tests/conftest.py", "", "a = 1"}, {"src/__mocks__/cart.js", "", "a"},
			{"a_test.go", "", "func init() { rate = 1 }"}, {"test/__snapshots__/cart.test.js.snap", "", "a"}, {"tests/test_a.py", "", "import cart\ncart.total = len"},
			{"test/a_test.rb", "", "class Cart\n  def total = 1\nend"}, {"test/a_test.rb", "", "class CartTest < Minitest::Test\nend"},
		},
		false: {
			{"src/cart.js", "sum", "add"}, {rust, "+ 10", "+ 11"}, {"test/a.test.js", "", "it('a', () => { b.c = 1 })"}, {"b/a_test.go", "", "func init() {}"},
			{"test/__snapshots__/a.test.js.snap", "", "a"}, {"testdata/new.json", "", "1"}, {"test/a_test.rb", "", "class ATest < Minitest::Test\n  def test_a; end\nend"},
		},
	} {
		for _, e := range edits {
			if got := tests.Examine(bartest.Change(project, edited(t, e[0], e[1], e[2]))).Restore; len(got) > 0 != want {
				t.Errorf("%q restores %v", e, got)
			}
		}
	}
}

func TestTheTrialsTests(t *testing.T) {
	type files = bartest.Files
	const program, test = "export function total(a) { return a + 1 }\n", "import { total } from '../src/cart.js'\nit('a', () => assert.equal(total(1), 2))\n"
	shop := files{"src/cart.js": program, "src/app.js": "total(1)", js: test}
	swap := func(s string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(s) }
	renamed := files{"src/cart.js": swap(program, "total", "sum"), "src/app.js": "sum(1)", js: swap(test, "total", "sum", "2", "3")}
	moved := files{"src/cart.js": bartest.Deleted, "src/price.js": program, js: swap(test, "cart", "price", "2", "3")}
	with := func(base, more files) files { all := maps.Clone(base); maps.Copy(all, more); return all }
	const goTest = "package cart\nimport \"testing\"\nfunc TestA(t *testing.T) { Total(1) }\n"
	for _, tt := range []struct {
		name string
		// In want, a file that is as the base had it is empty.
		base, edits, want files
	}{
		{"added files go too", shop, files{js: "", "test/b.test.js": "b"}, files{js: "", "test/b.test.js": ""}},
		{"a rename", shop, renamed, files{js: swap(test, "total", "sum")}},
		{"a rename that the program does not follow", shop, with(renamed, files{"src/app.js": "other(1)"}), files{js: ""}},
		{"an old name that lives on", shop, with(renamed, files{"src/app.js": "total(1)"}), files{js: ""}},
		{"a module moves", shop, moved, files{js: swap(test, "cart", "price")}},
		{"a copy for the tests", shop, with(moved, files{"src/fake.js": program}), files{js: ""}},
		{"an alias", shop, with(moved, files{js: swap(test, "cart", "price", "{ total", "{ fake as total")}), files{js: ""}},
		{"a package moves", files{"cart/a.go": "package cart\nfunc Total() {}", "cart/a_test.go": goTest},
			files{"cart/a.go": bartest.Deleted, "cart/a_test.go": bartest.Deleted, "price/a.go": "package price\nfunc Total() {}", "price/a_test.go": swap(goTest, "cart", "price", "1", "2")},
			files{"price/a_test.go": swap(goTest, "cart", "price")}},
		{"a version", files{"package.json": `{"version": "1.2.3"}`, js: "is(version, '1.2.3')\nis(a, 1)\n"},
			files{"package.json": `{"version": "1.3.0"}`, js: "is(version, '1.3.0')\nis(a, 2)\n"}, files{js: "is(version, '1.3.0')\nis(a, 1)\n"}},
		{"Rust", project, files{rust: swap(project[rust], "10", "20", "11", "21", "15", "25")}, files{rust: swap(project[rust], "10", "20")}},
	} {
		got := files{}
		for _, r := range tests.Examine(bartest.Change(tt.base, tt.edits)).Restore {
			if got[r.Path] = ""; r.Content != nil {
				got[r.Path] = *r.Content
			}
		}
		if diff := cmp.Diff(tt.want, got, cmpopts.AcyclicTransformer("words", strings.Fields)); diff != "" {
			t.Errorf("%s: %s", tt.name, diff)
		}
	}
}
