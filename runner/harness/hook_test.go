package harness

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func answering(text string, err error) hooks {
	return hooks{
		ask:  func(context.Context, feedback.Call) (string, error) { return text, err },
		done: func(context.Context) (string, error) { return text, err },
	}
}

func TestReplies(t *testing.T) {
	const denied = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"no"}}`
	for _, test := range []struct{ harness, event, tool, objection, want string }{
		{claude, eventTool, "Bash", "", ""},
		{claude, eventTool, "Bash", "no", denied},
		{claude, eventTool, "Read", "no", ""},
		{codex, eventTool, "Bash", "no", denied},
		{codex, eventStop, "", "", ""},
		{codex, eventStop, "", "no", `{"decision":"block","reason":"no"}`},
		{cline, eventTool, "run_commands", "", `{"overrideInput":{"command":"ls"}}`},
		{cline, eventTool, "run_commands", "no", `{"overrideInput":{},"contextModification":"no"}`},
		{cline, eventStop, "submit_and_exit", "", `{"overrideInput":{"command":"ls"}}`},
		{cline, eventStop, "submit_and_exit", "no", `{"overrideInput":{},"contextModification":"no"}`},
	} {
		input := strings.NewReader(payload(test.harness, test.tool, `{"command":"ls"}`))
		got, err := answering(test.objection, nil).answer(t.Context(), []string{test.event, test.harness}, input)
		expect.NoError(t, err)
		expect.Equal(t, test.harness+" "+test.event+" "+test.tool, string(got), test.want)
	}
}

func TestWhatCannotBeJudgedIsDenied(t *testing.T) {
	for name, test := range map[string]struct {
		harness, payload string
		err              error
	}{
		"nothing":          {claude, "", nil},
		"no tool":          {claude, "{}", nil},
		"no tool of Cline": {cline, "{}", nil},
		"no file":          {claude, payload(claude, "Write", `{"path":"a"}`), nil},
		"no file to edit":  {cline, payload(cline, "editor", `{"file":"a"}`), nil},
		"no command":       {codex, payload(codex, "Bash", `{"cmd":"ls"}`), nil},
		"a wrong type":     {codex, payload(codex, "Bash", `{"command":["ls"]}`), nil},
		"no patch":         {codex, payload(codex, "apply_patch", `{"command":"--- a\n+++ b"}`), nil},
		"odd commands":     {cline, payload(cline, "run_commands", `{"commands":[7]}`), nil},
		"nested commands":  {cline, payload(cline, "run_commands", `[[[["ls"]]]]`), nil},
		"too large":        {claude, payload(claude, "Bash", `{"command":"ls"}`) + strings.Repeat(" ", maxPayload), nil},
		"no warden":        {claude, payload(claude, "Bash", `{"command":"ls"}`), errors.New("connection refused")},
	} {
		got, err := answering("", test.err).answer(t.Context(), []string{eventTool, test.harness}, strings.NewReader(test.payload))
		expect.NoError(t, err)
		if !bytes.Contains(got, []byte("was not run")) {
			t.Errorf("%s: got %.200q, want a denial", name, got)
		}
	}
}

func TestFaultsAreLeftToTheScript(t *testing.T) {
	for _, args := range [][]string{nil, {"other", claude}, {eventTool, protocol.HarnessCustom}} {
		var stdout, stderr strings.Builder
		if code := Main(t.Context(), args, strings.NewReader(""), &stdout, &stderr); code == 0 || stdout.Len() > 0 || stderr.Len() == 0 {
			t.Errorf("%q: status %d, output %q, error %q", args, code, &stdout, &stderr)
		}
	}
	if _, err := answering("", errors.New("lost")).answer(t.Context(), []string{eventStop, claude}, strings.NewReader("")); err == nil {
		t.Error("checks that could not be run let the agent stop")
	}
}

// stage writes scripts to a directory that stands for protocol.SharedDir, and returns a way to run one.
func stage(t *testing.T, runner string, files map[string][]byte) func(script, stdin string) string {
	t.Helper()
	dir := t.TempDir()
	files[protocol.SharedRunner] = []byte("#!/bin/sh\n" + runner)
	for path, content := range files {
		expect.NoError(t, os.MkdirAll(filepath.Dir(dir+path), 0o755))
		expect.NoError(t, os.WriteFile(dir+path, bytes.ReplaceAll(content, []byte(protocol.SharedDir+"/"), []byte(dir+protocol.SharedDir+"/")), 0o755))
	}
	return func(script, stdin string) string {
		cmd := exec.CommandContext(t.Context(), "/bin/sh", dir+script)
		cmd.Env, cmd.Stdin = append(os.Environ(), "HOME="+dir), strings.NewReader(stdin)
		out, err := cmd.Output()
		expect.NoError(t, err)
		return string(out)
	}
}

func TestScriptsAnswerForARunnerThatFails(t *testing.T) {
	for harness, a := range adapters {
		for _, runner := range []string{"echo half; exit 2", "kill -KILL $$"} {
			run := stage(t, runner, plan(t, Session{Harness: harness}).Files)
			expect.Equal(t, "the tool's hook", run(toolScript, ""), string(a.replies.deny(toolFailed)))
			expect.Equal(t, "the stop hook", run(stopScript, ""), string(a.replies.refuse(stopFailed)))
			expect.Equal(t, "the stop hook again", run(stopScript, ""), "")
		}
	}
	run := stage(t, "kill -STOP $$", map[string][]byte{toolScript: script(claude, eventTool, time.Second, "true", []byte("it's late"))})
	expect.Equal(t, "a runner that hangs", run(toolScript, ""), "it's late")
}

func TestClinesHookTellsFinishingFromOtherCalls(t *testing.T) {
	run := stage(t, `echo "$2"; cat`, plan(t, Session{Harness: cline}).Files)
	for input, event := range map[string]string{
		payload(cline, "submit_and_exit", `{"summary":"100%s \\n"}`):                    eventStop,
		payload(cline, "editor", `{"tool_call":{"name":"submit_and_exit","input":{}}}`): eventTool,
		"garbage": eventTool,
	} {
		expect.Equal(t, input, run(managed(cline, "hooks/PreToolUse"), input), event+"\n"+input)
	}
}
