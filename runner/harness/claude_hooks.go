package harness

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
)

// Codex has adopted Claude Code's hooks, so this file serves both.

// hookMatcher has no pattern, and so matches every tool.
type hookMatcher struct {
	Hooks []hookCommand `json:"hooks" toml:"hooks"`
}

type hookCommand struct {
	Type      string `json:"type" toml:"type"`
	Command   string `json:"command" toml:"command"`
	Timeout   int    `json:"timeout" toml:"timeout"`
	OnFailure string `json:"onFailure,omitempty" toml:"-"`
}

func hookGroup(command string, limit time.Duration) []hookMatcher {
	return []hookMatcher{{Hooks: []hookCommand{{Type: "command", Command: command, Timeout: seconds(limit + margin)}}}}
}

// toolHook denies with status 2 if even the script fails.
func toolHook() []hookMatcher {
	return hookGroup("/bin/sh "+toolScript+" || { echo "+text.ShellWord(toolFailed)+" >&2; exit 2; }", toolLimit)
}

func stopHook() []hookMatcher { return hookGroup("/bin/sh "+stopScript, longLimit) }

type hookReply struct {
	Decision string     `json:"decision,omitempty"`
	Reason   string     `json:"reason,omitempty"`
	Output   hookOutput `json:"hookSpecificOutput,omitzero"`
}

type hookOutput struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
}

var claudeReplies = replies{
	consent: func([]byte) []byte { return nil },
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
