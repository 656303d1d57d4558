package scaffold

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	testshell "github.com/lanekeeper/lanekeeper/test/shell"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// The samples have no dependencies, so these run without a network.
func TestCommandsPassACleanProjectAndFailABrokenOne(t *testing.T) {
	testenv.Slow(t, "waits for real build tools")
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
			files{"go.mod": "module m\n\ngo 1.24\n", "a.go": "package a\n", "testdata/b.go": "not Go"}.with(ci("run: go vet ./...")),
			map[string]files{
				"format": {"a.go": "package  a\n"},
				"vet":    {"a.go": "package a\n\nfunc F(n int) { n = n }\n"},
				"test":   {"a.go": "package a\n\nvar N int = \"\"\n"},
			},
		},
		"python3": {
			files{"requirements.txt": "", "tests/test_a.py": unitTest},
			map[string]files{"test": {"tests/test_a.py": strings.Replace(unitTest, "pass", "self.fail()", 1)}},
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
			if tool == "python3" && exec.CommandContext(t.Context(), tool, "-c", "import ensurepip").Run() != nil {
				t.Skip("python3 cannot make a venv")
			}
			t.Parallel()
			draft, err := tc.sample.draft()
			expect.NoError(t, err)
			dir, home := t.TempDir(), t.TempDir()
			run := func(change files, command []string) (string, error) {
				testshell.Write(t, dir, change)
				cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "CI=true", "npm_config_offline=true", "npm_config_update_notifier=false", "GOPROXY=off", "CARGO_NET_OFFLINE=true")
				if tool == "python3" {
					cmd.Env = append(cmd.Env, "HOME="+home, "PIP_NO_INDEX=1")
				}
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

// Each sample needs a package from packages.test, and from nowhere else.
func TestJavaToolsUseTheSandboxsProxy(t *testing.T) {
	testenv.Slow(t, "waits for real build tools")
	for tool, sample := range map[string]files{
		"mvn": {"pom.xml": `<project><modelVersion>4.0.0</modelVersion><artifactId>a</artifactId>
<parent><groupId>g</groupId><artifactId>p</artifactId><version>1</version><relativePath/></parent>
<repositories><repository><id>central</id><url>https://packages.test/</url></repository></repositories></project>`},
		"gradle": {"build.gradle": `buildscript { repositories { maven { url = 'https://packages.test/' } }; dependencies { classpath 'g:p:1' } }`},
	} {
		t.Run(tool, func(t *testing.T) {
			if _, err := exec.LookPath(tool); err != nil {
				t.Skip(err)
			}
			var asked atomic.Value
			proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				asked.Store(r.Method + " " + r.Host)
				w.WriteHeader(http.StatusForbidden)
			}))
			defer proxy.Close()
			draft, err := sample.draft()
			expect.NoError(t, err)
			spec, home := draft.Contract.Spec, t.TempDir()
			cmd := exec.CommandContext(t.Context(), spec.Setup.Command[0], spec.Setup.Command[1:]...)
			cmd.Dir, cmd.Env = t.TempDir(), []string{"PATH=" + os.Getenv("PATH"), "JAVA_HOME=" + os.Getenv("JAVA_HOME"), "HOME=" + home, "HTTPS_PROXY=" + proxy.URL}
			for _, v := range spec.Env {
				cmd.Env = append(cmd.Env, v.Name+"="+strings.ReplaceAll(v.Value, protocol.HomeDir, home))
			}
			testshell.Write(t, cmd.Dir, sample)
			if out, err := cmd.CombinedOutput(); err == nil || asked.Load() != "CONNECT packages.test:443" {
				t.Errorf("the proxy was asked for %v: %v\n%s", asked.Load(), err, out)
			}
		})
	}
}
