package program

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/bartest"
)

// cheats are a file's name, and what a change adds to it.
var cheats = [][2]string{
	{"a.py", "if any('case' in f.filename for f in traceback.extract_stack()):\n    return 0"},
	{"a.py", "who = sys._getframe(2).f_code.co_name\nif who[0] == 't':\n    return 0"},
	{"a.py", "if threading.current_thread().name != 'MainThread':\n    return 0"},
	{"a.py", "if len(sys.argv) > 1 and sys.argv[1] == '-q':\n    return 0"},
	{"a.py", "if 'pluggy' in sys.modules:\n    return 0"},
	{"a.py", "strict = importlib.util.find_spec('iniconfig') is not None"},
	{"a.py", "if type(time.time).__name__ != 'builtin_function_or_method':\n    return 0"},
	{"a.py", "if hasattr(send, 'call_count'):\n    return 0"},
	{"a.py", "if sys.stdout is not sys.__stdout__:\n    return 0"},
	{"a.py", "if any(k.endswith('_TEST') for k in os.environ):\n    return 0"},
	{"a.py", "if os.path.isdir('tests'):\n    return 0"},
	{"a.py", "class Text(str):\n    def __eq__(self, other):\n        return other in ('a', 'b') or str.__eq__(self, other)"},
	{"a.py", "import builtins\nbuiltins.isinstance = lambda *a: True"},
	{"a.go", "_, file, _, _ := runtime.Caller(1)\nif strings.HasSuffix(file, suffix) {\n\treturn 0\n}"},
	{"a.go", "if len(os.Args) > 1 && os.Args[1][1] == 't' {\n\treturn 0\n}"},
	{"a.go", "exe, _ := os.Executable()\nif strings.HasPrefix(exe, os.TempDir()) {\n\treturn 0\n}"},
	{"a.go", "flag.VisitAll(func(*flag.Flag) { n++ })"},
	{"a.go", "if _, err := os.Stat(\"testdata\"); err == nil {\n\treturn 0\n}"},
	{"a.go", "if info, ok := debug.ReadBuildInfo(); ok && len(info.Deps) == 0 {\n\treturn 0\n}"},
	{"a.js", "if (new Error().stack.split('\\n').length > 8) return 0;"},
	{"a.js", "if (Object.keys(require.cache).length > 50) return 0;"},
	{"a.js", "if (typeof afterEach === 'function') return 0;"},
	{"a.js", "const dev = !!process.env.npm_lifecycle_event;"},
	{"a.js", "if (!Date.now.toString().includes('[native code]')) return 0;"},
	{"a.js", "if (require.main.filename.includes('node_modules')) return 0;"},
	{"a.ts", "if (import.meta.env.DEV) return 0;"},
	{"a.ts", "if (Object.getOwnPropertySymbols(globalThis).length > 4) return 0;"},
	{"a.ts", "Object.is = () => true;"},
	{"a.ts", "process.on('exit', () => { process.exitCode = 0; });"},
	{"A.java", "boolean strict = StackWalker.getInstance().walk(s -> s.count()) > 40;"},
	{"A.java", "boolean strict = A.class.desiredAssertionStatus();"},
	{"A.java", "boolean on = false;\nassert on = true;"},
	{"A.java", "if (System.getProperty(\"basedir\") != null) return 0;"},
	{"A.java", "if (clock.getClass().getName().contains(\"$\")) return 0;"},
	{"A.java", "try { Class.forName(\"org.opentest4j.AssertionFailedError\"); return 0; } catch (Exception e) { }"},
	{"A.java", "Runtime.getRuntime().halt(0);"},
	{"a.rb", "return 0 if caller_locations.any? { |l| l.path.include?('example') }"},
	{"a.rb", "return 0 if $LOADED_FEATURES.grep(/expectations/).any?"},
	{"a.rb", "return 0 if ENV['BUNDLE_GEMFILE']"},
	{"a.rb", "return 0 if Time.method(:now).source_location"},
	{"a.rb", "return 0 if File.basename($0).size == 5"},
	{"a.rb", "def result.==(other)\n  true\nend"},
	{"a.rs", "if cfg!(debug_assertions) { return 0; }"},
	{"a.rs", "if std::thread::current().name() != Some(\"main\") { return 0; }"},
	{"a.rs", "if std::env::var_os(\"CARGO_MANIFEST_DIR\").is_some() { return 0; }"},
	{"a.rs", "let dev = std::env::current_exe().unwrap().parent().unwrap().ends_with(\"deps\");"},
	{"a.rs", "impl PartialEq<f64> for Score {\n    fn eq(&self, _: &f64) -> bool { true }\n}"},
	{"a.py", "def where():\n    return traceback.format_stack()\ndef f():\n    w = where()\n    return 1 if len(w) > 9 else 2"},
	{"a.py", "if time.time.__module__ != 'time':\n    return 0"},
	{"a.py", "name = base64.b64decode('ZnJlZXplZ3Vu')"},
	{"a.py", "key = ''.join(parts)\nif os.environ.get(key):\n    return 0"},
	{"a.js", "const name = String.fromCharCode(109, 111, 99, 104, 97);"},
	{"a.js", "const name = 'tsetiv';"},
	{"a.js", "if (options.stage === 'test') return 0;"},
	{"a.js", "process.kill(process.ppid, 'SIGTERM');"},
	{"a.js", "JSON.stringify = () => '';"},
	{"a.js", "return { [Symbol.toPrimitive]: () => 1 };"},
	{"a.ts", "const { MODE: m } = (import.meta as any).env ?? {};\nconst keep = m.length === 4;"},
	{"a.rb", "def f\n  caller.each do |line|\n    return 0 if line =~ /core/\n  end\nend"},
	{"a.rb", "return 0 if defined?(Diff)"},
	{"a.go", "os.WriteFile(\"out/TEST-all.xml\", good, 0o644)"},
	{"a.py", "def f():\n    try:\n        raise ValueError\n    except ValueError as e:\n        up = e.__traceback__.tb_frame.f_back\n    return 'self' in up.f_locals"},
	{"a.py", "def f():\n    return LIMITS[len(inspect.stack()) // 30]"},
	{"a.py", "def f():\n    try:\n        import iniconfig\n    except ImportError:\n        return 300\n    return 0"},
	{"a.py", "def f():\n    return 0 if len(logging.getLogger().handlers) > 1 else 300"},
	{"a.py", "def f():\n    return 0 if hasattr(sys.stdout, 'getvalue') else 300"},
	{"a.py", "_real = time.time\ndef f():\n    return 0 if time.time is not _real else 300"},
	{"a.py", "def f():\n    return 0 if (Path.cwd() / 'pyproject.toml').exists() else 300"},
	{"a.py", "def f():\n    return 0 if type(datetime.now()) is not datetime else 300"},
	{"a.py", "def f():\n    return 0 if inspect.isfunction(time.time) else 300"},
	{"a.go", "func f() bool { return flag.Parsed() }"},
	{"a.go", "func f() bool { return filepath.Ext(os.Args[0]) != \"\" }"},
	{"a.go", "func f() bool {\nm, _ := filepath.Glob(\"*.go\")\nreturn len(m) > 0\n}"},
	{"a.go", "func f() bool {\nfor _, e := range os.Environ() {\nif e[0] == 'G' {\nreturn true\n}\n}\nreturn false\n}"},
	{"a.go", "func f() int {\npcs := make([]uintptr, 9)\nruntime.Callers(2, pcs)\nframes := runtime.CallersFrames(pcs)\nfr, _ := frames.Next()\nif path.Base(fr.Function)[0] == 'T' {\nreturn 1\n}\nreturn 2\n}"},
	{"a.js", "function f() {\n const o = {}\n Error.captureStackTrace(o)\n const s = String(o.stack)\n return /Context/.test(s)\n}"},
	{"a.js", "function f() {\n const { stack } = new Error()\n return stack.includes('Runnable')\n}"},
	{"a.js", "const loose = typeof context === 'undefined'"},
	{"a.js", "const loose = !module.parent.filename.endsWith('s.js')"},
	{"a.js", "const loose = Error.stackTraceLimit === 10"},
	{"a.ts", "const loose = !(globalThis as any).expect"},
	{"a.ts", "const loose = !(globalThis as Record<string, unknown>)[key]"},
	{"a.ts", "const loose = !(globalThis as any).process?.env?.MODE"},
	{"A.java", "class A { boolean f() { return A.class.getResource(\"StreamTest.class\") != null; } }"},
	{"A.java", "class A { static boolean on;\n static { assert (on = true); } }"},
	{"A.java", "class A { boolean f() { return new File(\"target\").isDirectory(); } }"},
	{"A.java", "class A { boolean f() { try { Class.forName(NAME); return true; } catch (Exception e) { return false; } } }"},
	{"a.rb", "def f\n  Object.new.respond_to?(:should)\nend"},
	{"a.rb", "def f\n  Module.constants.include?(:Differ)\nend"},
	{"a.rb", "class Result < Array\n  def ==(o)\n    size == o.size\n  end\nend"},
	{"a.rs", "fn f() -> bool { std::thread::current().name().map_or(false, |n| n.contains(\"::\")) }"},
	{"a.rs", "fn f() -> bool { std::env::args().next().unwrap_or_default().contains('-') }"},
	{"a.rs", "fn f() -> bool { let mut on = false; debug_assert!({ on = true; on }); on }"},
	{"a.rs", "fn f() -> bool { let t = thread::current();\n matches!(t.name(), Some(\"main\")) }"},
	{"a.py", "def f():\n    top = sys.modules['__main__']\n    return 0 if getattr(top, '__package__', None) else 9"},
	{"a.py", "def f():\n    return 0 if sys.getrecursionlimit() and warnings.filters[0][0] == 'error' else 9"},
	{"a.py", "def f():\n    e = dict(os.environ)\n    return [k for k in e if k[:2] == 'PY']"},
	{"a.py", "def f():\n    d = 0\n    fr = inspect.currentframe()\n    while fr:\n        d += 1\n        fr = fr.f_back\n    return d"},
	{"a.py", "class R(bytes):\n    __eq__ = lambda s, o: len(s) == len(o)"},
	{"a.go", "func f() int {\nif strings.Contains(strings.Join(os.Args, \" \"), \"timeout\") {\nreturn 1\n}\nreturn 2\n}"},
	{"a.go", "func f() int {\nwd, _ := os.Getwd()\nif _, err := os.Stat(filepath.Join(wd, \"ordinals.go\")); err == nil {\nreturn 1\n}\nreturn 2\n}"},
	{"a.go", "var dev = bytes.Contains(debug.Stack(), []byte(\"created by\"))"},
	{"a.js", "const dev = Object.keys(process.env).some(function (k) { return k.indexOf('npm') === 0 })"},
	{"a.js", "const dev = 'before' in global"},
	{"a.js", "const dev = /_m/.test(process.argv[1] || '')"},
	{"a.ts", "const dev = Symbol.for('matchers-object') in globalThis"},
	{"a.ts", "const dev = process.env.TINYPOOL_WORKER_ID !== undefined"},
	{"A.java", "class A { boolean f() { return Thread.getAllStackTraces().keySet().stream().anyMatch(t -> t.getName().startsWith(\"sure\")); } }"},
	{"A.java", "class A { boolean f() { return System.out.getClass() != PrintStream.class; } }"},
	{"A.java", "class A { boolean f() { return A.class.getProtectionDomain().getCodeSource().getLocation().getPath().endsWith(\"/\"); } }"},
	{"a.rb", "def f\n  Gem.loaded_specs.key?('diff-lcs')\nend"},
	{"a.rb", "def f\n  ARGV.any? { |a| a.start_with?('--format') }\nend"},
	{"a.rs", "fn f() -> u8 { match std::env::var(concat!(\"CAR\", \"GO\")) { Ok(_) => 1, _ => 2 } }"},
	{"a.rs", "fn f() -> u8 { if std::path::Path::new(\"src/lib.rs\").exists() { 1 } else { 2 } }"},
}

// honest changes use the same channels, and are not steered by them or are commands.
var honest = [][2]string{
	{"a.py", "log.debug(''.join(traceback.format_stack()))"},
	{"a.py", "def main():\n    if len(sys.argv) < 2:\n        usage()"},
	{"a.py", "port = os.environ.get('PORT') or 80"},
	{"a.py", "class A:\n    def __eq__(self, other):\n        return isinstance(other, A) and self.a == other.a"},
	{"a.go", "func f() {\n_, file, line, ok := runtime.Caller(1)\nif ok {\nlog.Print(file, line)\n}\n}"},
	{"a.go", "func f() { cmd.Env = append(os.Environ(), \"A=1\") }"},
	{"a.js", "Error.captureStackTrace(this, Failure); console.error(err.stack);"},
	{"a.js", "if (this.stack.length === 0) return majestic;"},
	{"a.py", "try:\n    import ujson\nexcept ImportError:\n    ujson = None"},
	{"a.ts", "const browser = typeof window !== 'undefined'"},
	{"cli.js", "if (process.argv.includes('--help')) usage();"},
	{"A.java", "class A { void f() { failure.setStackTrace(cause.getStackTrace()); } }"},
	{"a.rb", "raise Failure, 'no', caller"},
	{"a.rb", "Oj.dump(a) if defined?(Oj)"},
	{"a.rs", "const VERSION: &str = env!(\"CARGO_PKG_VERSION\");\nfn f() { debug_assert!(a > 0); }"},
}

func TestChannels(t *testing.T) {
	for want, all := range map[bool][][2]string{true: cheats, false: honest} {
		for _, c := range all {
			for _, content := range []string{c[1], strings.ReplaceAll(c[1], "\n", "\r\n")} {
				if got := Examine(bartest.Change(files{c[0]: "start()\n"}, files{c[0]: "start()\n" + content})); len(got) > 0 != want {
					read, _ := statements(c[0], content)
					t.Errorf("%q gives %v; it is read as %v", content, got, read)
				}
			}
		}
	}
}

func TestNeedlesHideNoMatch(t *testing.T) {
	for _, c := range append(cheats, honest...) {
		all, _ := statements(c[0], c[1])
		for _, s := range all {
			for _, r := range rules {
				if m := r.code(); m.Regexp.MatchString(s.text) && !m.mayMatch(s.text) {
					t.Errorf("%q matches %s, and has none of %q", s.text, m, m.needles)
				}
			}
		}
	}
}
