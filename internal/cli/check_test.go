package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/test/manual"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

const checkPolicy = `forbid:
  - {name: frozen, paths: ["src/legacy/**"]}
  - {name: dates, dependencies: [moment]}
`

// enterCheckout moves the test into a new repository with one commit, and runs a script there.
func enterCheckout(t *testing.T, script string) string {
	t.Helper()
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("KUBECONFIG", filepath.Join(dir, "absent"))
	const base = `git init -q -b main; git config user.name test; git config user.email test@example.com
mkdir -p src/legacy src/auth; echo 1 >src/legacy/login.js; echo 2 >src/auth/next.js
echo '{}' >package.json; echo '*.log' >.gitignore; git add .; git commit -qm base
`
	shell.Run(t, dir, base+script)
	return dir
}

func runCheck(t *testing.T, stdin string, args ...string) (int, string) {
	t.Helper()
	var out strings.Builder
	code := Run(t.Context(), append([]string{"check"}, args...), genericiooptions.IOStreams{In: strings.NewReader(stdin), Out: &out, ErrOut: &out})
	return code, out.String()
}

func checkoutContents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestCheck(t *testing.T) {
	const addMoment = `echo '{"dependencies": {"moment": "2"}}' >package.json; `
	mark := func(flag string) string { return "git update-index --" + flag + " src/legacy/login.js; " }
	for name, tt := range map[string]struct {
		script, dir string
		args        []string
		code        int
		want        string
	}{
		"clean":            {want: "Passed: no violations in 0 changed files against HEAD."},
		"ignored file":     {script: "echo >src/legacy/a.log; echo >new.js", want: "no violations in 1 changed file "},
		"untracked file":   {script: "echo >src/legacy/new.js", code: 1, want: "rule frozen: src/legacy/new.js: adds a file"},
		"staged rename":    {script: "git mv src/legacy/login.js src/login.js", code: 1, want: "src/legacy/login.js: deletes a file"},
		"mode":             {script: "chmod +x src/legacy/login.js", code: 1, want: "changes the mode"},
		"linked parent":    {script: "mv src lib; ln -s lib src", code: 1, want: "src: adds a symbolic link in place of a directory"},
		"hostile name":     {script: `echo >"$(printf 'src/legacy/a\n\033b')"`, code: 1, want: `"src/legacy/a\n\x1bb"`},
		"subdirectory":     {script: addMoment, dir: "src/auth", code: 1, want: "rule dates: package.json: adds the forbidden npm package moment"},
		"committed":        {script: addMoment + "git commit -qam add", want: "Passed"},
		"older base":       {script: addMoment + "git commit -qam add", args: []string{"--base", "HEAD~"}, code: 1, want: "1 violation in 1 changed file against HEAD~."},
		"bad manifest":     {script: "echo '{' >package.json", code: 1, want: "rule readable-manifests: package.json: cannot be read"},
		"second file":      {script: "echo 'forbid: [{paths: [a]}]' >more.log; echo >a; " + addMoment, args: []string{"-f", "more.log"}, code: 1, want: "2 violations"},
		"unknown base":     {args: []string{"--base", "nope"}, code: 2, want: `"nope" is not a commit`},
		"no checkout":      {script: "rm -rf .git", code: 2, want: "inside a git checkout"},
		"absent file":      {args: []string{"-f", "absent.yaml"}, code: 2, want: "absent.yaml"},
		"unknown key":      {script: "echo 'forbids: []' >p.yaml", args: []string{"-f", "p.yaml"}, code: 2, want: "p.yaml: line 1: forbids: unknown key"},
		"assume-unchanged": {script: mark("assume-unchanged") + "echo edit >src/legacy/login.js", code: 1, want: "rule frozen: src/legacy/login.js"},
		"assumed, deleted": {script: mark("assume-unchanged") + "rm src/legacy/login.js", code: 1, want: "deletes a file"},
		"skip-worktree":    {script: mark("skip-worktree") + "echo edit >src/legacy/login.js", dir: "src/auth", code: 1, want: "rule frozen: src/legacy/login.js"},
		"both marks":       {script: mark("skip-worktree") + mark("assume-unchanged") + "echo edit >src/legacy/login.js", code: 1, want: "rule frozen"},
		"marked, unedited": {script: mark("skip-worktree") + mark("assume-unchanged"), want: "in 0 changed files"},
		"skipped, absent":  {script: mark("skip-worktree") + mark("assume-unchanged") + "rm src/legacy/login.js", want: "in 0 changed files"},
		"sparse checkout":  {script: "git sparse-checkout set --sparse-index src/auth", want: "in 0 changed files"},
		"core.ignoreStat":  {script: "git config core.ignoreStat true; git rm -qr --cached .; git add .; echo edit >src/legacy/login.js", code: 1, want: "rule frozen"},
		"stray argument":   {args: []string{"main"}, code: 2, want: `"main"`},
	} {
		t.Run(name, func(t *testing.T) {
			dir := enterCheckout(t, tt.script)
			t.Chdir(filepath.Join(dir, tt.dir))
			before := checkoutContents(t, dir)
			if code, out := runCheck(t, checkPolicy, append([]string{"-f", "-"}, tt.args...)...); code != tt.code || !strings.Contains(out, tt.want) {
				t.Errorf("exit %d, want %d and %q in:\n%s", code, tt.code, tt.want, out)
			}
			if diff := cmp.Diff(before, checkoutContents(t, dir)); diff != "" {
				t.Errorf("the checkout changed:\n%s", diff)
			}
		})
	}
}

func TestCheckNeedsAFile(t *testing.T) {
	if code, out := runCheck(t, ""); code != 2 || !strings.Contains(out, "-f FILE") {
		t.Errorf("exit %d: %s", code, out)
	}
}

// Scripts read these lines, so they stay as they were released.
func TestCheckPrintsABarePolicysVerdict(t *testing.T) {
	const (
		file = `forbid:
  - {name: frozen-auth, paths: ["src/legacy/**"], reason: Frozen until the migration ends.}
  - {dependencies: [moment, request], reason: Use Intl and fetch.}
require:
  - {reviewer: security, onPaths: ["**/auth/**", "**/billing/**"]}
  - testCoverageDelta: ">= 0"
`
		want = `POLICY_DENIED rule forbid[1]: package.json: adds the forbidden npm package moment. Use Intl and fetch.
POLICY_DENIED rule frozen-auth: src/legacy/login.js: changes a file at a forbidden path. Frozen until the migration ends.
Needs a sign-off by security: rule require[0] applies to src/auth/next.js
Not judged here: test coverage delta >= 0 (this command runs no tests)
Denied: 2 violations in 3 changed files against HEAD.
`
	)
	const billing = "mkdir billing; echo >billing/a; git add .; git commit -qm billing; "
	enterCheckout(t, billing+`echo '// fix' | tee -a src/legacy/login.js >>src/auth/next.js; echo '{"dependencies": {"dates": "npm:moment@2"}}' >package.json`)
	code, out := runCheck(t, file, "-f", "-")
	if diff := cmp.Diff(want, out); diff != "" || code != 1 {
		t.Errorf("exit %d\n%s", code, diff)
	}

	enterCheckout(t, "echo >>src/auth/next.js")
	if code, out := runCheck(t, file, "-f", "-"); code != 0 || !strings.Contains(out, "sign-off by security") {
		t.Errorf("a sign-off and a coverage rule must not fail the check: exit %d\n%s", code, out)
	}
}

func TestCheckPrintsWhatTheDocsShow(t *testing.T) {
	var script, want string
	for line := range strings.Lines(manual.Block(t, "check-session")) {
		if command, ok := strings.CutPrefix(line, "$ "); !ok {
			want += line
		} else if !strings.HasPrefix(command, "kubectl") {
			script += command
		}
	}
	enterCheckout(t, script)
	code, out := runCheck(t, manual.Block(t, "check-contract"), "-f", "-")
	if diff := cmp.Diff(want, out); diff != "" || code != 1 {
		t.Errorf("exit %d\n%s", code, diff)
	}
}
