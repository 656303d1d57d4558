package harness

import (
	"fmt"
	"testing"

	"github.com/lanekeeper/lanekeeper/runner/feedback"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// payload has the form that each CLI sends to the hook before a tool call.
func payload(harness, tool, input string) string {
	if harness == cline {
		return fmt.Sprintf(`{"taskId":"conv_1","workspaceRoots":["/workspace"],"parent_agent_id":null,"hookName":"tool_call","iteration":1,`+
			`"tool_call":{"id":"call_1","name":%[1]q,"input":%[2]s},"preToolUse":{"toolName":%[1]q,"parameters":{}}}`, tool, input)
	}
	return fmt.Sprintf(`{"session_id":"1","cwd":"/workspace","hook_event_name":"PreToolUse","tool_name":%q,"tool_input":%s,"tool_use_id":"call_1"}`, tool, input)
}

func writing(writes ...feedback.Write) feedback.Call {
	return feedback.Call{Dir: "/workspace", Writes: writes}
}
func running(scripts ...string) feedback.Call {
	return feedback.Call{Dir: "/workspace", Shell: scripts}
}

func TestTranslate(t *testing.T) {
	const patch = `"*** Begin Patch\n*** Add File: a\n+x\n*** End Patch"`
	created := writing(feedback.Write{Path: "a", Content: new("x\n")})
	edited := func(edit feedback.Edit) feedback.Call {
		return writing(feedback.Write{Path: "a", Edits: []feedback.Edit{edit}})
	}
	for _, test := range []struct {
		harness, tool, input string
		want                 feedback.Call
	}{
		{claude, "Write", `{"file_path":"a","content":"x\n"}`, created},
		{claude, "Edit", `{"file_path":"a","old_string":"","new_string":"x\n"}`, created},
		{claude, "Edit", `{"file_path":"a","old_string":"x","new_string":"y","replace_all":true}`, edited(feedback.Edit{Old: "x", New: "y", All: true})},
		{claude, "NotebookEdit", `{"notebook_path":"a","new_source":"x"}`, writing(feedback.Write{Path: "a"})},
		{claude, "Bash", `{"command":"ls","description":"List"}`, running("ls")},
		{claude, "Monitor", `{"command":"ls"}`, running("ls")},
		{claude, "Monitor", `{"ws":{}}`, writing()},
		{claude, "mcp__other__tool", `{"command":7}`, feedback.Call{}},
		{codex, "Bash", `{"command":"ls"}`, running("ls")},
		{codex, "apply_patch", `{"command":` + patch + `}`, created},
		{cline, "editor", `{"path":"a","old_text":null,"new_text":"x\n","insert_line":null}`, created},
		{cline, "editor", `{"path":"a","old_text":"x","new_text":"y"}`, edited(feedback.Edit{Old: "x", New: "y"})},
		{cline, "editor", `{"path":"a","new_text":"y","insert_line":"2"}`, edited(feedback.Edit{New: "\ny"})},
		{cline, "apply_patch", `{"input":` + patch + `}`, created},
		{cline, "apply_patch", patch, created},
		{cline, "run_commands", `{"commands":["ls",{"command":"rm","args":["it's"]}]}`, running("ls", `rm 'it'\''s'`)},
		{cline, "run_commands", `{"commands":"ls"}`, running("ls")},
		{cline, "run_commands", `{"cmd":"ls"}`, running("ls")},
		{cline, "run_commands", `["ls"]`, running("ls")},
		{cline, "read_files", `{"files":[]}`, writing()},
	} {
		got, err := adapters[test.harness].translate([]byte(payload(test.harness, test.tool, test.input)))
		expect.NoError(t, err)
		expect.Equal(t, test.harness+" "+test.tool+" "+test.input, got, test.want)
	}
}

func TestPatchWrites(t *testing.T) {
	for name, test := range map[string]struct {
		patch string
		want  []feedback.Write
	}{
		"several files": {
			"*** Begin Patch\n*** Delete File: gone\n*** Add File: new: file\n+a\n+\n*** Update File: old\n@@ func\n keep\n-b\n+c\n@@\n+end\n*** End of File\n*** End Patch\n\n",
			[]feedback.Write{
				{Path: "gone", Delete: true},
				{Path: "new: file", Content: new("a\n\n")},
				{Path: "old", Edits: []feedback.Edit{{Old: "keep\nb", New: "keep\nc"}, {New: "end\n"}}},
			},
		},
		"a move": {
			"*** Begin Patch\n*** Update File: from\n*** Move to: to\n@@\n-a\n+b\n*** End Patch",
			[]feedback.Write{{Path: "from", Delete: true}, {Path: "to", Edits: []feedback.Edit{{Old: "a", New: "b"}}}},
		},
		"CRLF and padding": {
			"*** Begin Patch\r\n  *** Add File:  a \r\n+x\r\n*** End Patch\r\n",
			[]feedback.Write{{Path: "a", Content: new("x\n")}},
		},
		"context that looks like a header": {
			"*** Begin Patch\n*** Update File: a\n *** Delete File: b\n+c\n*** End Patch",
			[]feedback.Write{{Path: "a", Edits: []feedback.Edit{{Old: "*** Delete File: b", New: "*** Delete File: b\nc"}}}},
		},
	} {
		got, err := patchWrites(test.patch)
		expect.NoError(t, err)
		expect.Equal(t, name, got, test.want)
	}
}

func TestPatchesInAShell(t *testing.T) {
	const patch = "*** Begin Patch\n*** Delete File: a\n*** End Patch\n"
	for script, want := range map[string][]feedback.Write{
		"apply_patch <<\"E\"\n" + patch + "E":                       {{Path: "a", Delete: true}},
		"cd 'x y' && cd z && apply_patch <<E\n" + patch + "E\ncd w": {{Path: "x y/z/a", Delete: true}},
		"cd /tmp; applypatch '" + patch + "'":                       {{Path: "/tmp/a", Delete: true}},
		"cat >notes.md <<E\n" + patch + "E":                         nil,
	} {
		got, err := shellCall(script)
		expect.NoError(t, err)
		expect.Equal(t, script, got, feedback.Call{Shell: []string{script}, Writes: want})
	}
}
