package harness

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

type claudeEvent struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`
	Message struct {
		Content blocks `json:"content"`
	} `json:"message"`
	Result string `json:"result"`
	// IsError is the only sign of an API error, whose subtype is "success".
	IsError bool     `json:"is_error"`
	Errors  []string `json:"errors"`
	Status  int      `json:"error_status"`
}

// block is a piece of a message or of a tool's result.
type block struct {
	Type    string          `json:"type"`
	Text    string          `json:"text"`
	Name    string          `json:"name"`
	Input   json.RawMessage `json:"input"`
	Content json.RawMessage `json:"content"`
}

// blocks may also be given as one string.
type blocks []block

func (b *blocks) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*b = blocks{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]block)(b))
}

// plain is the text of a result: its blocks if it has that form, and otherwise its JSON.
func plain(result json.RawMessage) string {
	var parts blocks
	if json.Unmarshal(result, &parts) != nil {
		return string(result)
	}
	var texts []string
	for _, part := range parts {
		texts = append(texts, cmp.Or(part.Text, part.Type))
	}
	return strings.Join(texts, "\n")
}

func (event claudeEvent) entries() []entry {
	switch {
	case event.Type == "result" && event.IsError:
		return []entry{{failure, cmp.Or(event.Result, strings.Join(event.Errors, "; "), event.Subtype)}}
	case event.Type == "result":
		return []entry{{report, event.Result}, {kind: end}}
	case event.Subtype == "api_retry":
		return []entry{{notice, fmt.Sprintf("retrying a request to the model (status %d)", event.Status)}}
	case event.Subtype == "compact_boundary":
		return []entry{{notice, "the conversation was compacted"}}
	}
	var entries []entry
	for _, b := range event.Message.Content {
		switch {
		case b.Type == "text" && event.Type == "assistant":
			entries = append(entries, entry{message, b.Text})
		case b.Type == "text":
			entries = append(entries, entry{result, b.Text})
		case b.Type == "tool_use":
			entries = append(entries, used(b.Name, b.Input))
		case b.Type == "tool_result":
			entries = append(entries, entry{result, plain(b.Content)})
		}
	}
	return entries
}
