package harness

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/runner/coach"
)

// Codex has adopted Claude Code's hooks, so this file serves both.

type hookGroup struct {
	Matcher string        `json:"matcher,omitempty" toml:"matcher,omitempty"`
	Hooks   []hookCommand `json:"hooks" toml:"hooks"`
}

type hookCommand struct {
	Type      string `json:"type" toml:"type"`
	Command   string `json:"command" toml:"command"`
	Timeout   int    `json:"timeout" toml:"timeout"`
	OnFailure string `json:"onFailure,omitempty" toml:"-"`
}

// hookGroups returns our hooks by event, and adds what they read to files.
func hookGroups(context string, files map[string][]byte) map[string][]hookGroup {
	group := func(matcher, command string, timeout int) []hookGroup {
		return []hookGroup{{Matcher: matcher, Hooks: []hookCommand{{Type: "command", Command: command, Timeout: timeout}}}}
	}
	groups := map[string][]hookGroup{
		// Status 2 denies, with the reason on standard error.
		"PreToolUse": group("", "/bin/sh "+toolScript+" || { echo "+quote(toolFailed)+" >&2; exit 2; }", seconds(toolLimit+margin)),
		"Stop":       group("", "/bin/sh "+stopScript, seconds(longLimit+margin)),
	}
	if context != "" {
		const file = ownDir + "/context.json"
		files[file] = toJSON(hookReply{Output: hookOutput{Event: "SessionStart", Context: context}})
		groups["SessionStart"] = group("startup|compact", "cat "+file, seconds(toolLimit))
	}
	return groups
}

type hookReply struct {
	Decision string     `json:"decision,omitempty"`
	Reason   string     `json:"reason,omitempty"`
	Output   hookOutput `json:"hookSpecificOutput,omitzero"`
}

type hookOutput struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
	Context  string `json:"additionalContext,omitempty"`
}

var claudeReplies = replies{
	deny: func(reason string) []byte {
		return toJSON(hookReply{Output: hookOutput{Event: "PreToolUse", Decision: "deny", Reason: reason}})
	},
	refuse:    func(reason string) []byte { return toJSON(hookReply{Decision: "block", Reason: reason}) },
	stopLimit: longLimit,
}

type claudeInput struct {
	Command  string  `json:"command"`
	Path     string  `json:"file_path"`
	Notebook string  `json:"notebook_path"`
	Content  *string `json:"content"`
	Old      string  `json:"old_string"`
	New      string  `json:"new_string"`
	All      bool    `json:"replace_all"`
}

func translateClaude(payload []byte) (toolCall, error) {
	var hook struct {
		Dir   string          `json:"cwd"`
		Tool  string          `json:"tool_name"`
		Input json.RawMessage `json:"tool_input"`
	}
	if err := json.Unmarshal(payload, &hook); err != nil {
		return toolCall{}, err
	}
	switch hook.Tool {
	case "":
		return toolCall{}, errors.New("it names no tool")
	case "Bash", "Monitor", "apply_patch", "Write", "Edit", "NotebookEdit":
	default:
		return toolCall{}, nil
	}
	var input claudeInput
	if err := json.Unmarshal(hook.Input, &input); err != nil {
		return toolCall{}, fmt.Errorf("the input of %s: %w", hook.Tool, err)
	}
	call, err := input.call(hook.Tool)
	call.Dir = hook.Dir
	return toolCall{Call: call}, err
}

func (in claudeInput) call(tool string) (coach.Call, error) {
	switch {
	case tool == "apply_patch":
		writes, err := patchWrites(in.Command)
		return coach.Call{Writes: writes}, err
	case tool == "Monitor" && in.Command == "": // it can also watch a socket
		return coach.Call{}, nil
	case tool == "Bash", tool == "Monitor":
		return shellCall(in.Command)
	}
	write := coach.Write{Path: cmp.Or(in.Path, in.Notebook), Content: in.Content}
	switch {
	case write.Path == "":
		return coach.Call{}, errors.New("it names no file")
	case tool == "Edit" && in.Old == "": // this creates the file
		write.Content = &in.New
	case tool == "Edit":
		write.Edits = []coach.Edit{{Old: in.Old, New: in.New, All: in.All}}
	}
	return coach.Call{Writes: []coach.Write{write}}, nil
}
