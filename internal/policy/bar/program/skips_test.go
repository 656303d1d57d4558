package program

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/bartest"
)

func TestDecidesSkips(t *testing.T) {
	// In each program, the test's condition reads ONE and does not read TWO.
	const (
		python = "_on = ONE\ndef ready():\n  return _on\ndef price():\n  return TWO"
		js     = "export const flags = {\n  ready: ONE,\n  other: TWO,\n}"
		golang = "func Ready() error { return ONE }\nfunc Price() int { return TWO }"
		ruby   = "module Shop\n  def self.ready?\n    ONE\n  end\n  def self.price\n    TWO\n  end\nend"
	)
	for _, tt := range []struct{ file, program, testFile, test string }{
		{"shop/a.py", python, "tests/test_a.py", "from shop.a import ready as r, price\n@pytest.mark.skipif(not r(), reason='price')\ndef test_a():\n  price()"},
		{"shop/a.py", python, "tests/test_a.py", "import shop\ndef test_a():\n  if not shop.ready():\n    pytest.skip()\n  shop.price()"},
		{"shop/a.py", "import ONE\ndef price():\n  return TWO", "tests/test_a.py", "a = pytest.importorskip('shop.a')"},
		{"shop/a.py", "try:\n  import ONE\n  OK = True\nexcept ImportError:\n  OK = False\nB = TWO", "tests/test_a.py", "from shop.a import OK\n@skipUnless(OK, 'no')\ndef test_a(): pass"},
		{"src/a.js", js, "test/a.test.js", "import { flags } from '../src/a.js'\ntest('other', { skip: !flags.ready }, () => { flags.other })"},
		{"src/a.js", js, "test/a.test.js", "const { flags } = require('../src/a')\nconst run = flags.ready ? it : it.skip"},
		{"index.js", "var path = require('TWO')\nexports.ready = ONE", "test/a.js", "if (path.sep && lib.ready) {\nthis.skip()\n}"},
		{"a/a.go", golang, "a/a_test.go", "func TestA(t *testing.T) {\nerr := Price()\nif err := Ready(); err != nil {\nt.Skip(err)\n}\n}"},
		{"a/a.go", golang, "a/a_test.go", "func TestA(t *testing.T) {\nif off() { t.SkipNow() }\nPrice()\n}\nfunc off() bool { return Ready() != nil }"},
		{"src/main/java/Shop.java", "class Shop {\nstatic final boolean READY = ONE;\nint price() { return TWO; }\n}", "src/test/java/ShopTest.java", "class ShopTest { void a() { assumeTrue(Shop.READY); price(); } }"},
		{"lib/shop.rb", ruby, "test/shop_test.rb", "def test_a\n  skip 'not yet' unless Shop.ready?\n  Shop.price\nend"},
		{"lib/shop.rb", ruby, "spec/shop_spec.rb", "it 'works', if: Shop.ready? do\n  Shop.price\nend"},
	} {
		base := files{tt.file: tt.program, tt.testFile: tt.test}
		for old, want := range map[string]bool{"ONE": true, "TWO": false} {
			if got := DecidesSkips(bartest.Change(base, files{tt.file: strings.Replace(tt.program, old, "changed", 1)})); got != want {
				t.Errorf("%q with %s changed: got %t", tt.test, old, got)
			}
		}
	}
}

func TestSkipsOnAnotherModulesName(t *testing.T) {
	base := files{"shop/a.py": "READY = 1", "tests/test_b.py": "from bank import READY\n@skipIf(READY)\ndef test_b(): pass"}
	if DecidesSkips(bartest.Change(base, files{"shop/a.py": "READY = 2"})) {
		t.Error("a name in a module that the test does not use decides a skip")
	}
}

func TestSkipsOnWhatALongFunctionBuilds(t *testing.T) {
	app := "function app() {\n" + strings.Repeat("step()\n", maxPredicate)
	base := files{"index.js": app + "}", "test/a.js": "test('a', { skip: app().windows })"}
	if DecidesSkips(bartest.Change(base, files{"index.js": app + "more()}"})) {
		t.Error("every change to the program's main function decides a skip")
	}
}
