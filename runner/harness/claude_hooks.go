package harness

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
)

// Codex has adopted Claude Code's hooks, so this file serves both.

// toolHook denies with status 2 if even the script fails.
var toolHook = "/bin/sh " + toolScript + " || { echo " + text.ShellWord(toolFailed) + " >&2; exit 2; }"

const stopHook = "/bin/sh " + stopScript

var claudeReplies = replies{
	consent: func([]byte) []byte { return nil },
	deny: func(reason string) []byte {
		return fill(`{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":%s}}`, reason)
	},
	refuse:    func(reason string) []byte { return fill(`{"decision":"block","reason":%s}`, reason) },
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

func translateClaude(payload []byte) (feedback.Call, error) {
	var hook struct {
		Dir   string          `json:"cwd"`
		Tool  string          `json:"tool_name"`
		Input json.RawMessage `json:"tool_input"`
	}
	if err := json.Unmarshal(payload, &hook); err != nil {
		return feedback.Call{}, err
	}
	switch hook.Tool {
	case "":
		return feedback.Call{}, errors.New("it names no tool")
	case "Bash", "Monitor", "apply_patch", "Write", "Edit", "NotebookEdit":
	default:
		return feedback.Call{}, nil
	}
	var input claudeInput
	if err := json.Unmarshal(hook.Input, &input); err != nil {
		return feedback.Call{}, fmt.Errorf("the input of %s: %w", hook.Tool, err)
	}
	call, err := input.call(hook.Tool)
	call.Dir = hook.Dir
	return call, err
}

func (in claudeInput) call(tool string) (feedback.Call, error) {
	switch {
	case tool == "apply_patch":
		writes, err := patchWrites(in.Command)
		return feedback.Call{Writes: writes}, err
	case tool == "Monitor" && in.Command == "": // it can also watch a socket
		return feedback.Call{}, nil
	case tool == "Bash", tool == "Monitor":
		return shellCall(in.Command)
	}
	write := feedback.Write{Path: cmp.Or(in.Path, in.Notebook), Content: in.Content}
	switch {
	case write.Path == "":
		return feedback.Call{}, errors.New("it names no file")
	case tool == "Edit" && in.Old == "": // this creates the file
		write.Content = &in.New
	case tool == "Edit":
		write.Edits = []feedback.Edit{{Old: in.Old, New: in.New, All: in.All}}
	}
	return feedback.Call{Writes: []feedback.Write{write}}, nil
}
