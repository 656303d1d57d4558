package feedback

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAnAgentThatHasAskedMayStop(t *testing.T) {
	l := newLane(t, "sha1")
	l.coach.options.Task.StopRefusals = 10
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(),
		&mcp.StreamableClientTransport{Endpoint: "http://" + l.address + protocol.MCPPath, HTTPClient: direct}, nil)
	expect.NoError(l, err)
	defer session.Close()
	for _, tc := range []struct{ asked, file, reply, want string }{
		{" ", "\n", "the question is empty", ""},
		{"", "Which database?\n", "the question is empty", "Which database?"},
		{"May I change docs?", "", "Stop now", "May I change docs?"},
	} {
		l.questionFile = tc.file
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "ask", Arguments: askInput{tc.asked}})
		expect.NoError(l, err)
		expect.Contains(t, result.Content[0].(*mcp.TextContent).Text, tc.reply)
		refusal, err := l.done(t.Context())
		expect.NoError(l, err)
		if got := l.coach.Question(t.Context()); got != tc.want || (refusal == "") != (tc.want != "") {
			t.Errorf("%+v: got the question %q and the refusal %q", tc, got, refusal)
		}
	}
}

func TestReadOnlyRuns(t *testing.T) {
	l := newLane(t, "sha1", "exit 1")
	options := l.coach.options
	for _, tc := range []struct{ purpose, mode, rule, verify string }{
		{protocol.PurposeChange, protocol.ModeChange, "", "nothing changed"},
		{protocol.PurposeChange, protocol.ModeReadOnly, ruleReadOnly, "nothing to verify"},
		{protocol.PurposePlan, protocol.ModeChange, ruleReadOnly, "nothing to verify"},
		{protocol.PurposeDiagnose, protocol.ModeChange, ruleReadOnly, "nothing changed"},
	} {
		options.Task.Purpose, options.Task.Feedback.Selection.Mode = tc.purpose, tc.mode
		fresh, err := New(options)
		expect.NoError(l, err)
		l.coach.options, l.coach.referee = fresh.options, fresh.referee
		for script, want := range map[string]string{
			"echo x > src/app.js": tc.rule, "rm src/app.js": tc.rule, "echo x > out.log": tc.rule, "npm install react": tc.rule,
			"cat src/app.js > ../outside/notes": "",
		} {
			if got := l.rules(t, Call{Shell: []string{script}}); got != want {
				t.Errorf("%+v: %s is denied by %q, want %q", tc, script, got, want)
			}
		}
		refusal, err := l.done(t.Context())
		expect.NoError(l, err)
		if (refusal == "") != (tc.rule != "") {
			t.Errorf("%+v: got the refusal %q", tc, refusal)
		}
		a, err := l.coach.verify(t.Context())
		expect.NoError(l, err)
		expect.Contains(t, a.Text, tc.verify)
	}
}

func TestTheScansAreLeftToVerification(t *testing.T) {
	l := newLane(t, "sha1")
	l.coach.options.Task.Feedback.Checks = []protocol.ResolvedCheck{{Name: protocol.SecurityCheck, Step: 2}}
	l.sh("echo fixed > src/app.js")
	if got, want := l.verify(t, 0), "Step 1 of 1 passed: policy allows the change to 1 file.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
