package feedback

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func (l *lane) verify(t *testing.T, wantStatus int) string {
	t.Helper()
	var out strings.Builder
	if status := l.main(t.Context(), []string{"verify"}, &out, &out); status != wantStatus {
		t.Errorf("got status %d, want %d:\n%s", status, wantStatus, &out)
	}
	return out.String()
}

func TestVerify(t *testing.T) {
	l := newLane(t, "sha1", "no-such-linter", "seq 100000; grep -q fixed src/app.js", "touch last.log")
	const fix = "echo fixed > src/app.js;"
	for _, tc := range []struct {
		name, before string
		status       int
		want         []string
	}{
		{"empty", "", 1, []string{"Step 1 of 4 failed: policy found that nothing changed."}},
		{"violations", fix + "touch src/legacy/a; echo '" + withMoment + "' > package.json", 1,
			[]string{"policy found 2 violations", "POLICY_DENIED rule shop/frozen", "POLICY_DENIED rule shop/dates"}},
		{"too large", fix + "truncate -s 101M src/big", 1, []string{"policy cannot make the files into a revision", "src/big"}},
		{"check fails", "echo broken > src/app.js", 1, []string{"Step 2 of 4 skipped: check1", "Step 3 of 4 failed: check2 exited with status 1", "\n100000\n", "Full log: /lanekeeper/logs/feedback/check2.log"}},
		{"passes", fix, 0, []string{"policy allows the change to 1 file", "Step 2 of 4 skipped", "Step 3 of 4 passed", "Step 4 of 4 passed"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			l.reset(tc.before)
			got := l.verify(t, tc.status)
			expect.Contains(t, got, tc.want...)
			if len(got) > protocol.MaxSummarySize {
				t.Errorf("%d bytes are more than a screen", len(got))
			}
			if _, err := os.Stat(l.checkout + "/last.log"); (err == nil) != (tc.status == 0) {
				t.Errorf("the last check must run only if none failed: %v", err)
			}
		})
	}
	if log, _ := l.shared.Load(protocol.FeedbackLogFile("check2")); !strings.Contains(fmt.Sprint(log), "\n50000\n") {
		t.Error("the failed check's whole output was not shared")
	}
}

func TestAnEmptyChangeNeedsNoCheckWhereTheLaneAcceptsIt(t *testing.T) {
	l := newLane(t, "sha1", "exit 3")
	l.coach.options.Task.Feedback.MayBeEmpty = true
	expect.Contains(t, l.verify(t, 0), "passed: policy found that nothing changed")
	l.reset("echo changed > src/app.js")
	expect.Contains(t, l.verify(t, 1), "check1 exited with status 3")
}

func TestChecksRunWherePolicyCannotBeJudged(t *testing.T) {
	l := newLane(t, "sha1", "exit 3")
	l.env = []string{"PATH=" + t.TempDir()}
	expect.Contains(t, l.verify(t, 1), "policy was not judged, because this image has no git.", "check1 exited with status 3")
	l.env = nil
	l.sh("rm -rf .git")
	expect.Contains(t, l.verify(t, 1), "policy was not judged, because the checkout could not be read", "check1 exited with status 3")
}

func TestACheckIsSkippedWithOneThatItNeeds(t *testing.T) {
	l := newLane(t, "sha1", "no-such-builder", "test -e built")
	l.coach.options.Task.Feedback.Checks[1].After = []string{"check1"}
	l.sh("echo fixed > src/app.js")
	expect.Contains(t, l.verify(t, 0), "Step 3 of 3 skipped: check2 runs only once you are done, because it needs check1.")
}

func TestDoneRefusesABoundedNumberOfTimes(t *testing.T) {
	l := newLane(t, "sha1", "grep -q fixed src/app.js")
	for i, tc := range []struct{ before, want string }{
		{"", "nothing changed"},
		{"echo fixed > src/app.js", ""},
		{"echo broken > src/app.js", "check1 exited with status 1"},
		{"", ""},
	} {
		l.sh(tc.before)
		refusal, err := l.done(t.Context())
		expect.NoError(l, err)
		if (refusal == "") != (tc.want == "") || !strings.Contains(refusal, tc.want) {
			t.Errorf("stop %d: got %q, want %q", i+1, refusal, tc.want)
		}
	}
	expect.Contains(t, l.verify(t, 1), "check1 exited with status 1")
	expect.Contains(t, string(l.log.Bytes()), "feedback: Step 2 of 2 failed: check1", "(2 of at most 2 times)")
}

func TestTheToolVerify(t *testing.T) {
	l := newLane(t, "sha1", "grep -q fixed src/app.js")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(),
		&mcp.StreamableClientTransport{Endpoint: "http://" + l.address + protocol.MCPPath, HTTPClient: direct}, nil)
	expect.NoError(l, err)
	defer session.Close()
	for content, want := range map[string]string{"broken": "Step 2 of 2 failed", "fixed": "Step 2 of 2 passed"} {
		l.sh("echo " + content + " > src/app.js")
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "verify"})
		expect.NoError(l, err)
		expect.Contains(t, result.Content[0].(*mcp.TextContent).Text, want)
	}
}

func TestLoopsRunOneAtATime(t *testing.T) {
	l := newLane(t, "sha1", "mkdir ../busy && sleep 0.1 && rmdir ../busy")
	l.sh("echo fixed > src/app.js")
	var group sync.WaitGroup
	for range 1 + maxLoopQueue {
		group.Go(func() { l.verify(t, 0) })
	}
	group.Wait()
}

func TestAStopThatIsGivenUpEndsItsCheckAndIsNotCounted(t *testing.T) {
	l := newLane(t, "sha1", "test -e ../started && exit 1; touch ../started; exec sleep 600")
	l.sh("echo fixed > src/app.js")
	ctx, cancel := context.WithCancel(t.Context())
	var group sync.WaitGroup
	group.Go(func() {
		if _, err := l.done(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
	l.sh("until test -e ../started; do sleep 0.02; done")
	cancel()
	group.Wait()
	for range 2 {
		refusal, err := l.done(t.Context())
		expect.NoError(l, err)
		expect.Contains(t, refusal, "check1 exited with status 1")
	}
}

func TestTurnstileTurnsAwayAFullQueue(t *testing.T) {
	turnstile := newTurnstile(1, 0)
	leave, err := turnstile.enter(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, err := turnstile.enter(ctx); !errors.Is(err, errBusy) {
		t.Errorf("when full: got %v", err)
	}
	leave()
	if _, err := turnstile.enter(ctx); err != nil {
		t.Errorf("when free: got %v", err)
	}
}

func TestCommandLine(t *testing.T) {
	l := newLane(t, "sha1")
	t.Chdir(l.checkout + "/src")
	for _, tc := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"write", "app.js"}, 0, ""},
		{[]string{"write", "app.js", "legacy/auth.js"}, 1, "POLICY_DENIED rule shop/frozen"},
		{[]string{"shell", "npm i moment"}, 1, "POLICY_DENIED rule shop/dates"},
		{[]string{"verify", "now"}, 2, "usage:"},
		{nil, 2, "usage:"},
	} {
		var out strings.Builder
		if status := l.main(t.Context(), tc.args, &out, &out); status != tc.status || !strings.HasPrefix(out.String(), tc.want) {
			t.Errorf("%q: got status %d and %q, want %d and %q", tc.args, status, &out, tc.status, tc.want)
		}
	}
}
