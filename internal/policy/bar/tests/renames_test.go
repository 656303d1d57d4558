package tests_test

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

// The trial follows a rename only if the program made it. In these files, § is "total" in the base and "sum" in the change.
func TestRenames(t *testing.T) {
	type files = bartest.Files
	const (
		javaCart, javaTest = "src/main/java/Cart.java", "class CartTest { @Test void a() { int total = c.§(); int sum = 1; assertEquals(sum, total); } }"
		pyCart, pyTest     = "class Cart:\n  def §(self):\n    return 1\n", "def test_a():\n  assert cart.§() == 1\n"
		pyTax              = "class Tax:\n  def total(self):\n    return 2\n"
	)
	for _, tt := range []struct {
		name, test string
		files      files
		followed   bool
	}{
		{"to a parameter's name", java, files{java: javaTest, javaCart: "class Cart { int at(int sum) { return sum; } public int §() { return n; } }"}, true},
		{"to another class's method's name", java, files{java: javaTest, javaCart: "class Cart { int §() { return n; } }", "src/main/java/Tax.java": "class Tax { int sum() { return c.§(); } }"}, true},
		{"a Java field", java, files{java: "class CartTest { @Test void a() { assertEquals(1, c.§); } }", javaCart: "class Cart { public final int §; Cart(int total) { this.§ = total; } }"}, true},
		{"the old name is a local and in a comment", js, files{js: "it('a', () => assert.equal(§(1), 2))", "src/cart.js": "// the total\nexport function §(a) { const total = a + 1; return total }"}, true},
		{"it is a local elsewhere", py, files{py: pyTest, "cart.py": pyCart, "app.py": "def f(a):\n  total = a + 1\n  return total\n"}, true},
		{"it is another class's too", py, files{py: pyTest + "  assert tax.total() == 2\n", "cart.py": pyCart, "tax.py": pyTax}, true},
		{"a Python field", py, files{py: "def test_a():\n  assert Cart(total=1).§ == 1\n", "cart.py": "class Cart:\n  def __init__(self, total):\n    self.§ = total\n"}, true},
		{"a Ruby attribute", rspec, files{rspec: "it('a') { expect(cart.§).to eq(1) }", "lib/cart.rb": "class Cart\n  attr_reader :§\n  def initialize(n)\n    @§ = n\n  end\nend\n"}, true},
		{"a Go field", golang, files{golang: "func TestA(t *testing.T) { require.Equal(t, 1, c.§) }", "cart.go": "type Cart struct {\n§ int\n}\nfunc New(total int) Cart { return Cart{§: total} }"}, true},
		{"a Rust method", "tests/a.rs", files{"tests/a.rs": "#[test] fn a() { let total = c.§(); assert_eq!(total, 1); }", rust: "impl Cart { pub fn §(&self) -> u8 { let total = self.n.iter().sum(); total } }"}, true},

		{"a caller is left behind", py, files{py: pyTest, "cart.py": pyCart, "app.py": "def f(c):\n  total = c.total()\n  return total\n"}, false},
		{"it is still passed around", py, files{py: pyTest, "cart.py": pyCart, "app.py": "def f(c):\n  return map(total, c)\n"}, false},
		{"callers now get the parent's method", py, files{py: pyTest, "cart.py": strings.Replace(pyCart, "Cart", "Cart(Tax)", 1), "tax.py": pyTax}, false},
		{"only the test turns to another method", py, files{py: pyTest, "cart.py": "class Cart:\n  def total(self):\n    return §\n  def sum(self):\n    return 1\n"}, false},
	} {
		base, edits := files{}, files{}
		for path, text := range tt.files {
			if base[path] = strings.ReplaceAll(text, "§", "total"); base[path] != text {
				edits[path] = strings.ReplaceAll(text, "§", "sum")
			}
		}
		r := tests.Examine(bartest.Change(base, edits))
		got, want := base[tt.test], base[tt.test]
		if len(r.Restore) == 1 && r.Restore[0].Content != nil {
			got = *r.Restore[0].Content
		}
		if tt.followed {
			want = edits[tt.test]
		}
		if got != want || len(r.Moved) > 0 {
			t.Errorf("%s: the trial runs %q, and found %v", tt.name, got, r.Moved)
		}
	}
}
