package harness

import (
	"cmp"
	"encoding/json"
)

type codexEvent struct {
	Type    string    `json:"type"`
	Message string    `json:"message"`
	Error   reason    `json:"error"`
	Item    codexItem `json:"item"`
}

type codexItem struct {
	Type    string `json:"type"`
	Text    string `json:"text"`
	Message string `json:"message"`
	Command string `json:"command"`
	Output  string `json:"aggregated_output"`
	Changes []struct {
		Kind string `json:"kind"`
		Path string `json:"path"`
	} `json:"changes"`
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`
	Result    struct {
		Content json.RawMessage `json:"content"`
	} `json:"result"`
	Error reason `json:"error"`
}

func (event codexEvent) entries() []entry {
	switch item := event.Item; event.Type + " " + item.Type {
	case "turn.completed ":
		return []entry{{kind: end}}
	case "turn.failed ":
		return []entry{{failure, string(event.Error)}}
	case "error ", "item.completed error": // it goes on after these
		return []entry{{notice, cmp.Or(event.Message, item.Message)}}
	case "item.completed agent_message": // the last one stands
		return []entry{{message, item.Text}, {report, item.Text}}
	case "item.started command_execution":
		return []entry{{tool, item.Command}}
	case "item.completed command_execution":
		return []entry{{result, item.Output}}
	case "item.started mcp_tool_call":
		return []entry{used(item.Tool, item.Arguments)}
	case "item.completed mcp_tool_call":
		return []entry{{result, cmp.Or(string(item.Error), plain(item.Result.Content))}}
	case "item.completed file_change":
		var entries []entry
		for _, change := range item.Changes {
			entries = append(entries, entry{tool, change.Kind + " " + change.Path})
		}
		return entries
	}
	return nil
}

// reason is an error, given as a string or as an object with a message.
type reason string

func (r *reason) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(r)) == nil {
		return nil
	}
	return json.Unmarshal(data, &struct {
		Message *string `json:"message"`
	}{(*string)(r)})
}
