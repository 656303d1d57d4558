package output

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

func TestFingerprintOfOutput(t *testing.T) {
	for _, tt := range []struct {
		a, b string
		same bool
	}{
		{"took 1.5s", "took 1m20.25s", true},
		{"1 failed in 0.12 seconds", "1 failed in 3 seconds", true},
		{"2030-01-02T03:04:05.678Z down", "2031-11-12T13:14:15.1Z down", true},
		{"[03:04:05] down", "[13:14:15] down", true},
		{"_logs/2030-01-02T03_04_05_678Z-debug-0.log", "_logs/2030-01-02T03_04_09_123Z-debug-0.log", true},
		{"<Cart at 0x7f3a2c001230>", "<Cart at 0x7f9b11aa0040>", true},
		{"Cart@1b6d3586", "Cart@4554617c", true},
		{"(node:12) pid=12", "(node:345) pid=345", true},
		{"open /tmp/a1/x: denied", "open /tmp/b2/x: denied", true},
		{"dial 127.0.0.1:40001", "dial 127.0.0.1:51234", true},
		{"\x1b[31ma\x1b[0m\r\nb\r\n", "b\n\na", true},
		{"got 2, want 3", "got 1, want 3", false},
		{"got 2, want 3", "got 3, want 2", false},
		{"got 0xdeadbeef", "got 0xdeadbeee", false},
		{"got 1.5", "got 2.5", false},
		{"2 shoes", "3 shoes", false},
		{"due 2030-01-02", "due 2030-01-03", false},
		{"open /tmp/a: denied", "open /tmp/a: missing", false},
		{"not ok 1 - a", "not ok 1 - b", false},
		{"wrong", "wrong\nwrong", false},
	} {
		if same := Fingerprint("", nil, []byte(tt.a)) == Fingerprint("", nil, []byte(tt.b)); same != tt.same {
			t.Errorf("%q and %q are the same = %t", tt.a, tt.b, same)
		}
	}
}

func TestFingerprintOfFailingTests(t *testing.T) {
	a, b := junit.Failure{Name: "a", Message: "got 2 after 3ms"}, junit.Failure{Name: "b"}
	of := func(story, out string, failures ...junit.Failure) string {
		return Fingerprint(story, failures, []byte(out))
	}
	for name, tt := range map[string]struct {
		other string
		same  bool
	}{
		"order, timing and output": {of("1", "other", b, junit.Failure{Name: "a", Message: "got 2 after 9ms"}), true},
		"ending":                   {of("2", "out", a, b), false},
		"one repaired":             {of("1", "out", a), false},
		"message":                  {of("1", "out", junit.Failure{Name: "a", Message: "got 1 after 3ms"}, b), false},
		"name":                     {of("1", "out", a, junit.Failure{Name: "c"}), false},
	} {
		if same := tt.other == of("1", "out", a, b); same != tt.same {
			t.Errorf("%s: the same = %t", name, same)
		}
	}
}

func TestFingerprintOfRealRuns(t *testing.T) {
	testenv.Slow(t, "waits for real test runners")
	const node = `const {test} = require('node:test'), assert = require('node:assert'); /*MORE*/
test('adds', () => assert.strictEqual(VALUE, 3));
test('saves', () => { throw new Error('pid ' + process.pid + ' at ' + new Date().toISOString()) });`
	const golang = `package x; import "testing"; /*MORE*/
func TestAdds(t *testing.T) { t.Errorf("got %d, want 3, in %s at %p", VALUE, t.TempDir(), t) }
func TestPanics(t *testing.T) { var p *int; *p = 1 }`
	for _, tt := range []struct{ command, file, source, passing string }{
		{"node --test --test-reporter=tap", "a.test.js", node, "test('new', () => {});"},
		{"node --test --test-reporter=spec", "a.test.js", node, "test('new', () => {});"},
		{"go test -vet=off -v a_test.go", "a_test.go", golang, "func TestNew(t *testing.T) {}"},
	} {
		t.Run(tt.command, func(t *testing.T) {
			args, dir := strings.Fields(tt.command), t.TempDir()
			if _, err := exec.LookPath(args[0]); err != nil {
				t.Skip(err)
			}
			run := func(value, more string) (string, []byte) {
				source := strings.NewReplacer("VALUE", value, "/*MORE*/", more).Replace(tt.source)
				if err := os.WriteFile(filepath.Join(dir, tt.file), []byte(source), 0o644); err != nil {
					t.Fatal(err)
				}
				cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR=/tmp")
				out, err := cmd.CombinedOutput()
				if err == nil {
					t.Fatalf("the tests passed:\n%s", out)
				}
				return Fingerprint(err.Error(), nil, out), out
			}
			base, baseOut := run("2", "")
			if change, out := run("2", tt.passing); change != base {
				t.Errorf("a passing test changed the fingerprint:\n%s\n%s", baseOut, out)
			}
			if change, out := run("1", ""); change == base {
				t.Errorf("another value kept the fingerprint:\n%s", out)
			}
		})
	}
}
