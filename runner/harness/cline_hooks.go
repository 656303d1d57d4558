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

// denyCline takes a call's arguments away, so that it fails. Cancelling it would end the whole run.
func denyCline(reason string) []byte {
	return fill(`{"overrideInput":{},"contextModification":%s}`, reason)
}

// consentCline hands the input back, which undoes what a repository's hook made of it.
func consentCline(payload []byte) []byte {
	var hook clinePayload
	if _ = json.Unmarshal(payload, &hook); hook.Call.Input == nil {
		return []byte("{}") // which changes nothing
	}
	return fill(`{"overrideInput":%s}`, hook.Call.Input)
}

// Cline waits 120 seconds for a hook, and has no setting for it.
var clineReplies = replies{consent: consentCline, deny: denyCline, refuse: denyCline, stopLimit: 110 * time.Second}

type clinePayload struct {
	Roots []string `json:"workspaceRoots"`
	Call  struct {
		Name  string          `json:"name"`
		Input json.RawMessage `json:"input"`
	} `json:"tool_call"`
}

func translateCline(payload []byte) (feedback.Call, error) {
	var hook clinePayload
	if err := json.Unmarshal(payload, &hook); err != nil {
		return feedback.Call{}, err
	}
	var call feedback.Call
	var err error
	switch input := hook.Call.Input; hook.Call.Name {
	case "":
		err = errors.New("it names no tool")
	case "editor":
		call, err = clineEdit(input)
	case "apply_patch":
		call, err = clinePatch(input)
	case "run_commands":
		var scripts []string
		if scripts, err = clineScripts(input, 0); err == nil {
			call, err = shellCall(scripts...)
		}
	}
	if len(hook.Roots) > 0 {
		call.Dir = hook.Roots[0]
	}
	return call, err
}

func clineEdit(input json.RawMessage) (feedback.Call, error) {
	var edit struct {
		Path string       `json:"path"`
		Old  string       `json:"old_text"`
		New  string       `json:"new_text"`
		Line *json.Number `json:"insert_line"`
	}
	if err := json.Unmarshal(input, &edit); err != nil {
		return feedback.Call{}, err
	}
	write := feedback.Write{Path: edit.Path}
	switch {
	case edit.Path == "":
		return feedback.Call{}, errors.New("it names no file")
	case edit.Line != nil: // the coach knows no line numbers, so it judges the text as if appended
		write.Edits = []feedback.Edit{{New: "\n" + edit.New}}
	case edit.Old == "":
		write.Content = &edit.New
	default:
		write.Edits = []feedback.Edit{{Old: edit.Old, New: edit.New}}
	}
	return feedback.Call{Writes: []feedback.Write{write}}, nil
}

func clinePatch(input json.RawMessage) (feedback.Call, error) {
	var patch struct {
		Text string `json:"input"`
	}
	if json.Unmarshal(input, &patch.Text) != nil {
		if err := json.Unmarshal(input, &patch); err != nil {
			return feedback.Call{}, err
		}
	}
	writes, err := patchWrites(patch.Text)
	return feedback.Call{Writes: writes}, err
}

// clineScripts reads every form that Cline accepts: a script, a program with
// arguments, a list of either, or an object that holds one of those.
func clineScripts(input json.RawMessage, depth int) ([]string, error) {
	var (
		script string
		list   []json.RawMessage
		object struct {
			Commands json.RawMessage `json:"commands"`
			Command  string          `json:"command"`
			Cmd      string          `json:"cmd"`
			Args     []string        `json:"args"`
		}
	)
	switch {
	case depth > 2:
		return nil, errors.New("its commands are nested too deeply")
	case json.Unmarshal(input, &script) == nil:
		return []string{script}, nil
	case json.Unmarshal(input, &list) == nil:
	case json.Unmarshal(input, &object) != nil:
		return nil, fmt.Errorf("%.100s is not a command", input)
	case object.Commands != nil:
		list = []json.RawMessage{object.Commands}
	case object.Args == nil:
		return []string{cmp.Or(object.Command, object.Cmd)}, nil
	default:
		return []string{text.ShellLine(append([]string{object.Command}, object.Args...))}, nil
	}
	var scripts []string
	for _, item := range list {
		more, err := clineScripts(item, depth+1)
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, more...)
	}
	return scripts, nil
}
