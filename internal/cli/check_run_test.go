//go:build unix

package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// ownDirectories gives the test temporary and cache directories, and checks that the first ends up empty.
func ownDirectories(t *testing.T) {
	temp, home := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
}

func TestCheckRun(t *testing.T) {
	sh := func(script string) string {
		return "command: [sh, -ec, '" + strings.ReplaceAll(script, "'", "''") + "']"
	}
	only := func(script string) string { return "checks: [{name: a, " + sh(script) + "}]" }
	const yes, no = `command: ["true"]`, `command: ["false"]`
	for name, tt := range map[string]struct {
		spec, script string
		env          map[string]string
		code         int
		want         []string
	}{
		"setup, order and env": {
			spec: "env: [{name: A, value: $(a)}, {name: B, value: b}]\nsetup: {" + sh("echo setup >>order") + "}\nchecks:\n- {name: a, " + sh("echo a >>order") + "}\n" +
				"- {name: b, env: [{name: B, value: own}], " + sh(`test "$(xargs <order) $A $B $CI" = 'setup a $(a) own true'`) + "}",
			want: []string{"Step 1 of 2 passed: a exited with status 0", "Step 2 of 2 passed", "Checks: 2 passed, 0 failed, 0 not run."},
		},
		"the work, and nothing ignored": {script: "echo x >new; echo >old.log; rm package.json", spec: only("test -f new -a ! -e old.log -a ! -e package.json"), want: []string{"1 passed"}},
		"history": {
			script: "git tag -am v1 v1; git update-ref refs/remotes/origin/main HEAD; echo x >new",
			spec:   only(`git describe | grep ^v1-1-; test "$(git diff --name-only origin/main)$(git status -s)$(git remote)" = new; test $LANE_BASE_COMMIT = $(git rev-parse base)`), want: []string{"1 passed"},
		},
		"a shallow clone":   {script: "git commit -qm x --allow-empty; git rev-parse HEAD >.git/shallow", spec: only("test $(git rev-list --count HEAD) = 2"), want: []string{"1 passed"}},
		"a sparse checkout": {script: "git sparse-checkout set --sparse-index src/auth", spec: only("test -f src/legacy/login.js"), want: []string{"1 passed"}},
		"line endings":      {script: "echo '*.js eol=crlf' >.gitattributes", spec: only("test $(wc -c <src/auth/next.js) = 3; touch src/auth/next.js"), want: []string{"1 passed"}},
		"a submodule": {
			script: "git clone -q . lib; git submodule -q add ./lib lib; git submodule -q absorbgitdirs; git commit -qm lib; git config submodule.recurse true",
			spec:   only("test -f lib/package.json"), want: []string{"1 passed"},
		},
		"the contract's PATH": {script: "mkdir bin; echo '#!/bin/sh\nls' >bin/own; chmod +x bin/own", spec: "env: [{name: PATH, value: bin}]\nchecks: [{name: a, command: [own]}]", want: []string{"1 passed"}},

		"the first failure": {
			spec: "checks: [{name: a, " + sh(`printf '\033[2Jbroken %s\n' $TOKEN; exit 3`) + "}, {name: b, " + yes + "}]", env: map[string]string{"TOKEN": madeUpToken},
			code: 1, want: []string{"Step 1 of 2 failed: a exited with status 3", "broken [redacted]", "Not run: b, because a failed.", "Denied: a failed check in"},
		},
		"a JUnit report": {
			spec: "setup: {" + sh(`echo '<testsuite><testcase name="stale"><failure/></testcase></testsuite>' >old.xml`) + "}\nchecks: [{name: a, reports: {junit: ['*.xml']}, " +
				sh(`echo '<testsuite><testcase name="adds"><failure message="2 is not 3"/></testcase></testsuite>' >new.xml; false`) + "}]",
			code: 1, want: []string{"1 failing test:\n  adds: 2 is not 3"},
		},
		"a report through a link": {script: `echo mine >kept.log; ln -s "$PWD" out`, spec: "checks: [{name: a, reports: {coverage: out/kept.log}, " + yes + "}]", code: 2, want: []string{"old reports"}},
		"setup fails":             {spec: "setup: {" + no + "}\n" + only("true"), code: 1, want: []string{"a did not run, because setup exited with status 1"}},
		"a tracked file changes":  {script: "echo mine >new", spec: only("echo x >new; git commit -qam hide || true"), code: 1, want: []string{`it changed 1 tracked file, such as "new"`}},
		"too slow":                {spec: "checks: [{name: a, timeout: 200ms, " + sh("sleep 600; true") + "}]", code: 1, want: []string{"ran past its limit of 200ms"}},
		"a signal":                {spec: only("kill -9 $$"), code: 1, want: []string{"died of a signal: killed"}},
		"no such program":         {spec: "checks: [{name: a, command: [no-such-program]}]", code: 1, want: []string{"a could not start"}},
		"no command":              {spec: "checks: [{name: a}]", code: 2, want: []string{"no command"}},
		"a violation":             {script: "echo >new", spec: "policy: {forbid: [{paths: [new]}]}\n" + only("true"), code: 1, want: []string{"Not run: a, because policy failed."}},
		"a finding":               {script: "echo " + madeUpToken + " >new", spec: only("true"), code: 1, want: []string{"Denied: 1 finding", "1 passed"}},

		"what needs a cluster": {
			spec: "image: node\nscenarios: [{name: first}, {name: other, checks: [g]}]\nchecks:\n- {name: a, external: true}\n- {name: b, image: other, " + no + "}\n" +
				"- {name: c, services: [{name: db, image: db, port: 1234}], " + no + "}\n- {name: d, needs: [c], " + no + "}\n" +
				"- {name: e, image: node, failsOnBaseWith: [test], " + yes + "}\n- {name: g, " + no + "}",
			want: []string{"a, because another system", "b, because it needs the image other", "c, because it needs the service db", "d, because it needs c", "Not run: e/fails-on-base", "1 passed, 0 failed, 5 not run."},
		},
		"from a git hook, a check that wrecks": {
			script: "echo mine >new; echo mine >kept.log", env: map[string]string{"GIT_DIR": "$PWD/.git", "GIT_INDEX_FILE": ".git/index", "GIT_WORK_TREE": "$PWD"},
			spec: only("git reset -q --hard base; git clean -fdx; git tag x; git gc -q --prune=now; mkdir -p a/b; chmod 500 a"), code: 1, want: []string{"proves nothing"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := enterCheckout(t, tt.script)
			ownDirectories(t)
			for name, value := range tt.env {
				t.Setenv(name, strings.ReplaceAll(value, "$PWD", dir))
			}
			before := checkoutContents(t, dir)
			code, out := runCheck(t, contractHead+"  "+strings.ReplaceAll(tt.spec, "\n", "\n  "), "-f", "-", "--run")
			expectSaid(t, code, out, tt.code, tt.want...)
			expect.Equal(t, "the checkout", checkoutContents(t, dir), before)
		})
	}
}

func TestCheckRunKeepsTheFullLog(t *testing.T) {
	enterCheckout(t, "")
	ownDirectories(t)
	_, out := runCheck(t, contractHead+"  checks: [{name: a, command: [sh, -c, 'seq 1000 2000; false']}]", "-f", "-", "--run")
	log, err := os.ReadFile(regexp.MustCompile(`Full log: (.*)`).FindStringSubmatch(out)[1])
	expect.NoError(t, err)
	expect.Equal(t, "size", len(log), 5005)
}

func TestCheckRunLeavesNoProcess(t *testing.T) {
	for ending, want := range map[string]int{"true": 0, "wait": command.ExitInterrupted} {
		t.Run(ending, func(t *testing.T) {
			enterCheckout(t, "")
			// The pipe ends once no process holds it.
			pipe := filepath.Join(t.TempDir(), "pipe")
			expect.NoError(t, syscall.Mkfifo(pipe, 0o600))
			ownDirectories(t)
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			ended := make(chan struct{})
			go func() {
				defer close(ended)
				held, _ := os.Open(pipe)
				defer held.Close()
				if want == command.ExitInterrupted {
					interrupt()
				}
				_, _ = io.Copy(io.Discard, held)
			}()
			file := contractHead + "  checks: [{name: a, command: [sh, -c, 'exec 3>" + pipe + "; sleep 120 & " + ending + "']}]"
			code := Run(ctx, []string{"check", "-f", "-", "--run"}, genericiooptions.IOStreams{In: strings.NewReader(file), Out: io.Discard, ErrOut: io.Discard})
			expect.Equal(t, "exit status", code, want)
			select {
			case <-ended:
			case <-time.After(time.Minute):
				t.Error("a process of the check still runs")
			}
		})
	}
}
