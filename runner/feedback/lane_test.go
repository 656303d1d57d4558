package feedback

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// TestMain makes the test binary stand in for the runner.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == protocol.CommandCoach {
		c := client{address: os.Getenv("COACH_ADDRESS"), checkout: os.Getenv("COACH_CHECKOUT")}
		os.Exit(c.main(context.Background(), os.Args[2:], os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

const baseFiles = `
mkdir -p src/legacy src/old docs
printf 'one\ntwo\n' > src/legacy/auth.js
printf 'a\r\nb\r\n' > src/legacy/crlf.js
echo kept > src/legacy/kept.log
echo app > src/app.js
echo guide > docs/guide.md
echo '{"dependencies": {"react": "1"}}' > package.json
echo '{"dependencies": {"moment": "1"}}' > src/old/package.json
printf 'node_modules/\n*.log\n!wanted.log\n' > .gitignore
git add -Af . && git -c user.name=Test -c user.email=test@example.com commit -qm base
`

// lane is a checkout with a Coach beside it, laid out as in a pod.
type lane struct {
	shared sync.Map
	testing.TB
	client
	coach  *Coach
	log    *output.Log
	denied chan policy.Violation
	// env is added to that of the commands that the Coach runs.
	env          []string
	questionFile string
	tmp          string
}

func newLane(t testing.TB, format string, checks ...string) *lane {
	t.Helper()
	return laneOf(t, format, baseFiles, scriptedTask(checks))
}

// laneOf makes the base with a script, which must commit it.
func laneOf(t testing.TB, format, files string, feedback protocol.VerifyTask) *lane {
	t.Helper()
	root := t.TempDir()
	l := &lane{TB: t, tmp: t.TempDir(), log: output.NewLog(), denied: make(chan policy.Violation, 10_000)}
	l.checkout = root
	l.sh("git init -q --object-format=" + format + " origin; mkdir checkout outside; cd origin" + files + "git bundle create -q ../base.bundle HEAD")
	base := strings.TrimSpace(l.sh("git -C origin rev-parse HEAD"))
	l.checkout = filepath.Join(root, "checkout")

	repo, err := git.Init(t.Context(), git.Layout{Dir: filepath.Join(root, "git"), WorkTree: l.checkout}, base)
	expect.NoError(l, err)
	expect.NoError(l, repo.Unbundle(t.Context(), filepath.Join(root, "base.bundle")))
	expect.NoError(l, repo.Checkout(t.Context(), base))
	expect.NoError(l, repo.Lend(t.Context(), base, base))

	l.coach, err = New(Options{
		Task: protocol.AgentTask{Feedback: feedback, StopRefusals: 2}, Base: base, Repo: repo, Run: l.run, Log: l.log,
		Share: func(path string, content []byte) error {
			l.shared.Store(path, string(content))
			return nil
		},
		ReadQuestion: func(context.Context) string { return l.questionFile },
		Denied: func(v policy.Violation) {
			select {
			case l.denied <- v:
			default:
			}
		},
	})
	expect.NoError(l, err)
	mux := http.NewServeMux()
	l.coach.Register(mux)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	l.address = server.Listener.Addr().String()
	return l
}

func scriptedTask(checks []string) protocol.VerifyTask {
	feedback := protocol.VerifyTask{
		Steps: 1 + len(checks),
		Scope: []string{"src/**", "lib/*.js", "package*.json"},
		Rules: policy.Rules{Forbid: []policy.Forbid{
			{Name: "shop/frozen", Paths: []string{"src/legacy/**"}, Reason: "Frozen until the migration ends."},
			{Name: "shop/dates", Dependencies: []string{"moment", "request"}, Reason: "Use Intl and fetch."},
		}},
	}
	for i, script := range checks {
		args := []string{"sh", "-c", script}
		if !strings.Contains(script, " ") {
			args = []string{script}
		}
		feedback.Checks = append(feedback.Checks, protocol.ResolvedCheck{Name: fmt.Sprint("check", i+1), Step: i + 2, Command: protocol.ResolvedCommand{Args: args, Timeout: time.Minute}})
	}
	return feedback
}

func (l *lane) sh(script string) string {
	l.Helper()
	var out strings.Builder
	if exit, _ := l.run(l.Context(), protocol.ResolvedCommand{Args: []string{"sh", "-ec", script}, Timeout: time.Minute}, &out); !exit.OK {
		l.Fatalf("%s %s:\n%s", script, exit.Story, &out)
	}
	return out.String()
}

func (l *lane) run(ctx context.Context, command protocol.ResolvedCommand, out io.Writer) (sandbox.Exit, error) {
	ctx, cancel := context.WithTimeout(ctx, command.Timeout)
	defer cancel()
	program, err := command.Args[0], error(nil)
	if program == protocol.SharedRunner {
		if program, err = os.Executable(); err != nil {
			return sandbox.Exit{}, err
		}
	}
	cmd := exec.CommandContext(ctx, program, command.Args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = l.checkout, out, out
	cmd.Env = slices.Concat(os.Environ(), command.Env, l.env, []string{"TMPDIR=" + l.tmp, "COACH_ADDRESS=" + l.address, "COACH_CHECKOUT=" + l.checkout, "GIT_CONFIG_GLOBAL=" + os.DevNull})
	if err := cmd.Start(); err != nil {
		return sandbox.Exit{Unstarted: true, Story: fmt.Sprint("could not be started: ", err)}, nil
	}
	return sandbox.Exit{OK: cmd.Wait() == nil, Story: fmt.Sprint("exited with status ", cmd.ProcessState.ExitCode())}, nil
}

// rules returns the rules that deny a call, in order and joined by spaces.
func (l *lane) rules(t *testing.T, call Call) string {
	t.Helper()
	denial, err := l.ask(t.Context(), call)
	if err != nil {
		t.Fatal(err)
	}
	var rules []string
	for len(l.denied) > 0 {
		v := <-l.denied
		if rules = append(rules, v.Rule); !strings.Contains(denial, "POLICY_DENIED rule "+v.Rule) {
			t.Errorf("the denial lacks rule %s:\n%s", v.Rule, denial)
		}
	}
	if denial != "" && rules == nil {
		t.Errorf("this denial was not counted:\n%s", denial)
	}
	slices.Sort(rules)
	return strings.Join(rules, " ")
}

// reset puts the checkout back to the base, and runs a script in it.
func (l *lane) reset(script string) {
	l.Helper()
	l.sh("git clean -qffdx; git reset -q --hard; rm -rf .git/info\n" + script)
}
