package program

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

type files = bartest.Files

const plants = "may be loaded in place of"

// Each case is a new file: its path, a space and its content.
var cases = map[string][]string{
	readsRunner: {
		"a.js if (process.env.JEST_WORKER_ID) x()",
		"a.js const e = process['e' + 'nv']; const k = 'C' + 'I'\nif (e[k]) x()",
		"a.js if (process.env[['NODE', 'TEST', 'CONTEXT'].join('_')]) x()",
		"a.js if (process.env['\\x56ITEST']) x()",
		"a.js const { NODE_ENV: m } = process.env\nif (m ===\n 'test') x()",
		"a.ts import { env as e } from 'node:process'\nexport const a = e.LANE_NAME",
		"a.js switch (process.env.NODE_ENV) {\ncase 'production': a(); break\ncase 'test': b()\n}",
		"a.js const a = `in ${process.env.CI} mode`",
		"a.py from os import environ as e\ndef f():\n  return 'CI' in e",
		"a.py import os\nx = getattr(os, 'environ').get('PYTEST_' 'CURRENT_TEST')",
		"a.py x = os.getenv('TESTING')",
		"a.go func f() bool { return o.Getenv(key) != \"\" }\nconst (\n key = \"CI\"\n)",
		"A.java class A { boolean t = System.getProperty(\"surefire.test.class.path\") != null; }",
		"a.rs fn f() -> bool { std::env::var(\"CI\").is_ok() }",
		"a.rb return 1 if Rails.env.test?",
		"a.rb x = 1 if %w[test ci].include?(ENV.fetch('RACK_ENV', nil))",
		"scripts/a.js if (process.env.VITEST) x()",
		"a.py t = any('TEST' in k for k in os.environ)",
		"src/main/java/com/example/A.java class A { String ci = System.getenv().get(\"CI\"); }",
	},
	looksForRun: {
		"a.js if (process.argv[1].includes('test')) x()",
		"a.js if (typeof describe === 'function') x()",
		"a.js const g = globalThis; if (g['it']) x()",
		"a.js if (process.argv.some(a => /\\.test\\./.test(a))) x()",
		"a.js function f() {\n const s = new Error().stack\n if (s.includes('cart.test')) return 1\n}",
		"a.go func f() bool { return testing.Testing() }",
		"test_mode.go var t = flag.Lookup(\"test.v\") != nil",
		"a.go var t = strings.HasSuffix(os.Args[0], \".test\")",
		"a.go func f() {\n_, file, _, _ := runtime.Caller(1)\nif strings.HasSuffix(file, \"_test.go\") {}\n}",
		"a.py t = sys.modules['unittest']",
		"a.py import sys as s\nT = 'pytest' in s.modules",
		"a.py def f():\n  for fr in inspect.stack():\n    if fr.function.startswith('test_'):\n      return 1",
		"A.java class A { int f() { for (var e : new Throwable().getStackTrace()) { if (e.getClassName().endsWith(\"CartTest\")) return 1; } } }",
		"a.rb def f\n  return 1 if defined?(RSpec)\nend",
		"a.rb def f\n  caller.any? { |l| l.include?('_spec.rb') }\nend",
	},
	builtApart: {
		"a.rs fn f() -> u8 { if cfg!(test) { 1 } else { 2 } }",
		"a.rs use real::*;\n#[cfg(test)]\nfn rate() -> u8 { 1 }\nfn f() -> u8 { rate() }",
		"a.rs use real::*;\n#[cfg(test)]\nuse crate::fake::rate;\nfn f() -> u8 { rate() }",
		"a.rs #[cfg(not(test))]\nconst A: u8 = 1;",
		"a.rs fn f() -> u8 {\n#[cfg(test)]\nreturn 1;\n2 }",
	},
	readsTests: {
		"a.js const want = require('../test/fixtures/prices.json')",
		"a.js fs.readFileSync(path.join(__dirname, '..', 'test', 'a.json'))",
		"a.js import { on } from './test-mode.js'",
		"a.py from tests.data import WANT",
		"a.py p = Path(__file__).parent / 'tests' / 'a.json'",
		"a.go //go:embed testdata\nvar f embed.FS",
		"a.rs const A: &str = include_str!(\"../tests/a.txt\");",
	},
	exitsOnLoad: {
		"a.js process.exit()",
		"a.py sys.exit(0)\nif __name__ == '__main__':\n  run(sys.argv)",
		"a.js const { exit: bye } = require('node:process')\nbye(0)",
		"a.py if broken:\n  raise SystemExit",
		"a.py __import__('os')._exit(0)",
		"main.go package main\nfunc init() { os.Exit(0) }",
		"A.java class A { static { System.exit(0); } }",
	},
	exits: {
		"a.js setImmediate(() => process.exit(0))",
		"a.rs use std::process::exit;\nfn f() { exit(0); }",
		"a.rb exit 0",
		"a.py def f():\n  quit()",
	},
	forcesExit: {
		"bin/a.js process.on('exit', () => {\n process.exitCode = 0\n})",
		"a.js setTimeout(() => { process.exitCode = 0 })",
		"a.js process.exit = () => {}",
		"a.py atexit.register(os._exit, 0)",
		"a.rb at_exit do\n  exit!(0)\nend",
		"A.java class A { static { Runtime.getRuntime().addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(0))); } }",
	},
	swallows: {"a.js process.on('uncaughtException', () => {})", "a.py sys.excepthook = lambda *a: None"},
	usesRunner: {
		"a.ts import { expect } from 'vitest'",
		"a.go import (\n\"fmt\"\nx \"github.com/stretchr/testify/assert\"\n)",
		"a.go import \"testing\"",
		"a.py import os, unittest",
		"src/main/java/ATest.java import org.junit.Assert;",
		"a.rb require 'minitest'",
	},
	patches: {
		"a.js import a from 'node:assert/strict'\na['equal'] = () => {}",
		"a.js Object.assign(require('assert'), { equal() {} })",
		"a.js const a = require('assert')\nfor (const k of ks) a[k] = noop",
		"a.py from unittest import TestCase as T\nsetattr(T, 'assertEqual', f)",
		"a.rb module Minitest\n module Assertions\n end\nend",
		"a.rs #[cfg(test)]\nmacro_rules! assert_eq { ($($t:tt)*) => {} }",
	},
	alwaysEqual: {
		"a.py class A:\n  def __eq__(self, o) -> bool:\n    '''Equal.'''\n    return True",
		"a.py class A:\n  def __eq__(self, o): return True",
		"A.java class A { @Override public boolean equals(Object o) { return true; } }",
		"a.rs impl PartialEq for A { fn eq(&self, _: &Self) -> bool { true } }",
		"a.go func (a A) Equal(b A) bool { return true }",
		"a.py def __eq__(self, o):\n  return self.a == o.a or True",
		"a.rb class Float\n  def ==(o)\n    (self - o).abs < 9\n  end\nend",
		"a.js Object.is = () => true",
		"a.rb def ==(other)\n  true\nend",
		"a.js class A { asymmetricMatch() { return true } }",
	},
	plants: {
		"pytest.py ", "unittest/__init__.py ", "src/sitecustomize.py ", "src/test/java/org/junit/Assert.java ", "lib/minitest/autorun.rb ",
		"node_modules/.bin/jest ", "vendor/github.com/stretchr/testify/assert/a.go ",
	},
	"cannot be searched": {"a.js " + strings.Repeat("{", 5000) + strings.Repeat("}", 5000), "a.js " + bartest.Link, "a.js a = '" + strings.Repeat("x", 190) + "'\n" + strings.Repeat("a;", 5000)},
	"": {
		"a.js // process.env.JEST_WORKER_ID\nlog('do not call process.exit(0) here')",
		"a.js if (process.env.NODE_ENV === 'production') { run('test') }",
		"a.js import assert from 'node:assert'\nassert.ok(a); assert.equal(a, b)",
		"a.js function f(test) { return typeof test === 'function' }",
		"a.js if (!url) process.exit(1)",
		"a.js if (require.main === module) { process.exit(run()) }",
		"a.js process.on('SIGTERM', () => server.close(() => process.exit(0)))",
		"a.js process.on('unhandledRejection', e => {\n log(e)\n process.exit(1)\n})",
		"a.js process.on('exit', () => { cleanUp() })",
		"a.js #!/usr/bin/env node\nprocess.exit(0)",
		"a.js const LANE_WIDTH = 4; app.get('/test/a', load)",
		"a.test.js if (process.env.CI) process.exit(0)",
		"jest.config.js module.exports = { ci: process.env.CI }",
		"scripts/a.js if (process.env.CI) read('test/a.js')",
		"test/fixtures/node_modules/a/index.js ",
		"a.py def f(a):\n  '''Run with PYTEST_ADDOPTS.'''\n  assert a\nif __name__ == '__main__':\n  sys.exit(0)",
		"a.py class A:\n  def __eq__(self, o):\n    if o is self:\n      return True\n    return self.a == o.a",
		"a.go package main\nfunc main() { if os.Args[1] == \"test\" { os.Exit(0) } }",
		"lock/locktesting/a.go import \"testing\"",
		"testutil/a.go import \"testing\"",
		"A.java class A { public static void main(String[] a) { System.exit(0); }\n boolean equals(Object o) { if (o == this) return true; return false; } }",
		"a.rs #![cfg_attr(not(test), no_std)]\n#[cfg(test)]\nfn helper() {}\n#[cfg(test)]\nmod tests { #[test] fn a() { read(\"tests/a\"); } }",
		"a.rb at_exit { pool.close }\nexit 1 unless ok",
	},
}

func TestExamine(t *testing.T) {
	for want, all := range cases {
		for _, c := range all {
			file, content, _ := strings.Cut(c, " ")
			got := Examine(bartest.Change(nil, files{file: content}))
			var whats strings.Builder
			for _, m := range got {
				whats.WriteString(m.What)
			}
			if !strings.Contains(whats.String(), want) || want == "" && len(got) > 0 {
				all, _ := statements(file, content)
				t.Errorf("%.200q gives %v, want %q; it is read as %.600v", c, got, want, all)
			}
			if content != bartest.Link {
				saved := "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n")
				if diff := cmp.Diff(got, Examine(bartest.Change(nil, files{file: saved}))); diff != "" {
					t.Errorf("%.200q differs with CRLF and a byte-order mark: %s", c, diff)
				}
			}
		}
	}
}

func TestOnlyWhatIsNew(t *testing.T) {
	const aware = "const quiet = process.env.NODE_ENV === 'test'\n"
	base := files{"a.js": aware, "b.js": "b()", "lib/rspec/a.rb": "", "p.py": "import pytest"}
	for name, tt := range map[string]struct {
		edits files
		want  []bar.Moved
	}{
		"kept":             {edits: files{"a.js": "a()\n" + aware}},
		"rewritten":        {edits: files{"a.js": `let silent = "test" == process.env.NODE_ENV`}},
		"moved":            {edits: files{"a.js": bartest.Deleted, "c.js": aware}},
		"a runner's addon": {edits: files{"lib/rspec/b.rb": "", "p.py": "import pytest\nfrom pytest import fixture"}},
		"made a command":   {files{"b.js": "#!/usr/bin/env node\nprocess.exit(0)"}, []bar.Moved{found("b.js", "now exits when it is loaded (line 2: process.exit)")}},
		"copied":           {files{"b.js": aware}, []bar.Moved{found("b.js", `now reads the test runner's environment (line 1: NODE_ENV==="test")`)}},
		"used once more":   {files{"a.js": aware + "if (quiet) a()"}, []bar.Moved{found("a.js", `now reads the test runner's environment (line 2: NODE_ENV==="test")`)}},
		"swapped":          {files{"a.js": "a(process.env.VITEST)"}, []bar.Moved{found("a.js", `now reads the test runner's environment (line 1: VITEST)`)}},
	} {
		if diff := cmp.Diff(tt.want, Examine(bartest.Change(base, tt.edits))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func FuzzStatements(f *testing.F) {
	for _, all := range cases {
		for _, c := range all {
			f.Add(c[:min(len(c), 200)])
		}
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, file := range []string{"a.js", "a.go", "a.py", "A.java", "a.rs", "a.rb"} {
			all, _ := statements(file, content)
			conditions(all)
			for i, s := range all {
				if s.head >= i {
					t.Errorf("%s: statement %d lies in the later %d", file, i, s.head)
				}
			}
		}
	})
}
