package starter

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// The samples have no dependencies, so these run without a network.
func TestCommandsPassACleanProjectAndFailABrokenOne(t *testing.T) {
	for tool, tc := range map[string]struct {
		sample files
		// breaks holds, for each check, a change that it must fail.
		breaks map[string]files
	}{
		"npm": {
			files{
				"package.json":      `{"scripts": {"lint": "node --check a.js", "test": "node a.js"}}`,
				"package-lock.json": `{"lockfileVersion": 3, "packages": {"": {}}}`, "a.js": "",
			},
			map[string]files{"lint": {"a.js": "{"}, "test": {"a.js": "throw 1"}},
		},
		"go": {
			files{"go.mod": "module m\n\ngo 1.24\n", "a.go": "package a\n", "testdata/b.go": "not Go"},
			map[string]files{
				"format": {"a.go": "package  a\n"},
				"vet":    {"a.go": "package a\n\nfunc F(n int) { n = n }\n"},
				"test":   {"a.go": "package a\n\nvar N int = \"\"\n"},
			},
		},
		"cargo": {
			files{"Cargo.toml": "[package]\nname = 'a'\nversion = '0.1.0'\nedition = '2021'\n[lib]\ndoctest = false\n", "src/lib.rs": "#[test] fn t() {}"},
			map[string]files{"test": {"src/lib.rs": "#[test] fn t() { panic!() }"}},
		},
	} {
		t.Run(tool, func(t *testing.T) {
			if _, err := exec.LookPath(tool); err != nil {
				t.Skip(err)
			}
			t.Parallel()
			draft, err := tc.sample.draft()
			expect.NoError(t, err)
			dir := t.TempDir()
			run := func(change files, command []string) (string, error) {
				for path, content := range change {
					expect.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o755))
					expect.NoError(t, os.WriteFile(filepath.Join(dir, path), []byte(content), 0o644))
				}
				cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "CI=true", "npm_config_offline=true", "npm_config_update_notifier=false", "GOPROXY=off", "CARGO_NET_OFFLINE=true")
				out, err := cmd.CombinedOutput()
				return string(out), err
			}
			passes := func(command []string) {
				if out, err := run(tc.sample, command); err != nil {
					t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, out)
				}
				for path, content := range tc.sample {
					if now, _ := os.ReadFile(filepath.Join(dir, path)); string(now) != content {
						t.Errorf("%s changed %s", strings.Join(command, " "), path)
					}
				}
			}

			passes(draft.Contract.Spec.Setup.Command)
			for _, check := range draft.Contract.Spec.Checks {
				passes(check.Command)
				if out, err := run(tc.breaks[check.Name], check.Command); err == nil {
					t.Errorf("%s passed a broken project:\n%s", check.Name, out)
				}
			}
		})
	}
}
