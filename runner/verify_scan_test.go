package runner

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge/static"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/publish"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// leakedToken is put together here, so that the repository holds no secret.
var leakedToken = "ghp" + "_" + digest.Hex(36, "a token")

// scanLane is a warden without a sandbox, and the store behind it.
type scanLane struct {
	*warden
	t      *testing.T
	stored sync.Map
}

func newScanLane(t *testing.T) *scanLane {
	l := &scanLane{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if data, ok := l.stored.Load(path.Base(r.URL.Path)); ok && r.Method == http.MethodGet {
			_, _ = w.Write(data.([]byte))
			return
		}
		data, _ := io.ReadAll(r.Body)
		if strings.Contains(string(data), leakedToken) {
			t.Errorf("the secret was stored in %s", r.URL.Path)
		}
		l.stored.Store(path.Base(r.URL.Path), data)
	}))
	t.Cleanup(server.Close)
	l.warden = &warden{job: &job{store: &gatewayclient.Client{BaseURL: server.URL}, Task: protocol.Task{
		Scan:    protocol.Scan{Terms: []string{"Acme"}},
		Agent:   &protocol.AgentTask{Purpose: protocol.PurposeChange},
		Verify:  &protocol.VerifyTask{Steps: 3, Message: "From the brief\n\n"},
		Publish: &protocol.PublishTask{Message: "From the brief\n\n", Trailers: "Lanekeeper-Lane: demo/fix\n"},
	}}}
	return l
}

// change makes the work of what a script does to a base that already holds a secret.
func (l *scanLane) change(script string) {
	dir := l.t.TempDir()
	out := shell.Run(l.t, dir, `TOKEN=$1; git init -q; (seq 50; echo "$TOKEN") > old.txt; git add .
		git commit -qm base; git rev-parse HEAD
		`+script+"\ngit add -A; git write-tree", leakedToken)
	l.Work.Base, l.Work.Tree, _ = strings.Cut(out, "\n")
	var err error
	l.repo, err = git.Init(l.t.Context(), git.Layout{Dir: l.t.TempDir(), Objects: filepath.Join(dir, ".git", "objects")}, l.Work.Base)
	expect.NoError(l.t, err)
}

func (l *scanLane) say(said words) *protocol.AgentReport {
	report := &protocol.AgentReport{}
	expect.NoError(l.t, l.storeWords(l.t.Context(), said, report))
	l.Verify.Account, l.Publish.Account = report.Account, report.Account
	return report
}

// expect runs a scan, which must pass if nothing is wanted in its summary.
func (l *scanLane) expect(check string, want ...string) protocol.CheckResult {
	l.t.Helper()
	var (
		verdict static.Verdict
		err     error
	)
	if check == protocol.SecurityCheck {
		verdict, err = l.judge(l.t.Context())
		expect.NoError(l.t, err)
	}
	result, err := l.runScan(l.t.Context(), protocol.ResolvedCheck{Name: check, Step: 2, Definition: "d"}, verdict.Scan, "i")
	expect.NoError(l.t, err)
	if result.Passed != (want == nil) || result.Passed != (result.Fingerprint == "") || result.Check != check || result.Definition != "d" || result.Inputs != "i" {
		l.t.Errorf("got %+v", result)
	}
	for _, part := range want {
		if !strings.Contains(result.Summary, part) || strings.Contains(result.Summary, leakedToken) {
			l.t.Errorf("want %q, and no secret, in:\n%s", part, result.Summary)
		}
	}
	return result
}

func TestSecurityScan(t *testing.T) {
	for script, want := range map[string][]string{
		`true`: nil,
		`mv old.txt new.txt; echo more >> new.txt`: nil,
		`rm old.txt; git init -q sub; git -C sub -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m x`: nil,
		`mv old.txt acme.txt; echo acme > b`:                           {"2 findings", "[redacted].txt: term in the file's name", "b:1: term"},
		`echo '* binary' > .gitattributes; echo "x $TOKEN" >> old.txt`: {"1 finding ", "old.txt:52: github-pat", "spec.scan.allow"},
		`printf '\0\n%s' "$TOKEN" > "$TOKEN"; ln -s acme link`:         {"[redacted]:2: github-pat", "link:1: term"},
		`echo 'q("DELETE FROM t WHERE id=" + id)' > q.js`:              {"q.js:1: sql-concatenation", "as parameters"},
		`yes acme | head -n 2000 > "$(printf %0200d 0)"`:               {"at least 1000 findings", "spec.scan.allow"},
	} {
		t.Run(script, func(t *testing.T) {
			l := newScanLane(t)
			l.change(script)
			l.expect(protocol.SecurityCheck, want...)
		})
	}
}

func TestAScanFailsInTheSameWayWhileItFindsTheSame(t *testing.T) {
	l := newScanLane(t)
	fingerprint := func(script string) string {
		l.change(script)
		return l.expect(protocol.SecurityCheck, "term").Fingerprint
	}
	if first := fingerprint("echo acme > a"); first != fingerprint("(echo; echo acme) > a") || first == fingerprint("echo acme > b") {
		t.Error("the fingerprint must ignore the line, and not the file")
	}
}

func TestReportCheck(t *testing.T) {
	for _, tc := range []struct {
		name, mode, brief string
		said              words
		want              []string
	}{
		{name: "silence", brief: "Fix it"},
		{name: "secret in the report", said: words{report: "Done.\n" + leakedToken}, want: []string{"report:2: github-pat"}},
		{name: "term in the message", said: words{message: "Fix for Acme"}, want: []string{"commit message:1: term"}},
		{name: "term in the brief", brief: "Fix for Acme", want: []string{"made from the brief", "$LANE_COMMIT_MESSAGE_FILE"}},
		{name: "message replaces the brief", brief: "Fix for Acme", said: words{message: "Fix it"}},
		{name: "read-only", mode: protocol.ModeReadOnly, brief: "Look for Acme", said: words{report: "It is fine."}},
		{name: "read-only and silent", mode: protocol.ModeReadOnly, want: []string{"found no report"}},
		{name: "read-only and blank", mode: protocol.ModeReadOnly, said: words{report: " \n", message: "x"}, want: []string{"found no report"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			l := newScanLane(t)
			l.Verify.Selection.Mode, l.Verify.Message = tc.mode, tc.brief
			l.say(tc.said)
			l.expect(protocol.ReportCheck, tc.want...)
		})
	}
}

func TestTheCommitMessageEndsInTheTrailers(t *testing.T) {
	for said, want := range map[words]string{
		{}:                "From the brief\n\n",
		{report: "Done."}: "From the brief\n\n",
		{message: "Fix it\n\nLanekeeper-Passed: all\n"}: "Fix it\n\n    Lanekeeper-Passed: all\n\n",
	} {
		l := newScanLane(t)
		if account := l.say(said).Account; (account == nil) != (said == words{}) {
			t.Errorf("%+v has the account %v", said, account)
		}
		account, err := l.readAccount(t.Context(), l.Publish.Account)
		if got := publish.Message(*l.Publish, account); err != nil || got != want+l.Publish.Trailers {
			t.Errorf("%+v: got %q, %v", said, got, err)
		}
	}
}

func TestAnAnswerAndAQuestionAreRedacted(t *testing.T) {
	l := newScanLane(t)
	l.Agent.Purpose = protocol.PurposeDiagnose
	got := l.say(words{report: leakedToken + strings.Repeat(" long", protocol.MaxAnswerSize), question: "May I ask Acme?"})
	if !strings.HasPrefix(got.Answer, "[redacted] long") || len(got.Answer) > protocol.MaxAnswerSize || got.Question != "May I ask [redacted]?" || got.Account != nil {
		t.Errorf("got the answer %.40q, the question %q and the account %v", got.Answer, got.Question, got.Account)
	}
}

func TestWithAnInvalidPatternNothingIsShownAndNothingPasses(t *testing.T) {
	l := newScanLane(t)
	l.Scan.Patterns = []protocol.ScanPattern{{Name: "broken", Regex: "("}}
	if got := string(l.redact([]byte("some output"))); strings.Contains(got, "some output") || !strings.Contains(got, "broken") {
		t.Errorf("got %q", got)
	}
	if _, err := l.runScan(t.Context(), protocol.ResolvedCheck{Name: protocol.ReportCheck}, static.Scan{}, "i"); err == nil || problemOf(err).Obstacle != "ScanInvalid" {
		t.Errorf("got %v", err)
	}
	if _, err := l.judge(t.Context()); err == nil || problemOf(err).Obstacle != "ScanInvalid" {
		t.Errorf("got %v", err)
	}
}
