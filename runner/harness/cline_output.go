package harness

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

type clineEvent struct {
	Type         string `json:"type"`
	Message      reason `json:"message"`
	FinishReason string `json:"finishReason"`
	Text         string `json:"text"`
	Event        struct {
		Type        string          `json:"type"`
		ContentType string          `json:"contentType"`
		Text        string          `json:"text"`
		Tool        string          `json:"toolName"`
		Input       json.RawMessage `json:"input"`
		Output      json.RawMessage `json:"output"`
		Error       reason          `json:"error"`
	} `json:"event"`
}

// clineReceipt is what Cline puts before the agent's summary.
var clineReceipt = regexp.MustCompile(`^Submission recorded \(\w+\): `)

func (event clineEvent) entries() []entry {
	switch inner := event.Event; {
	case event.Type == "run_result" && event.FinishReason == "completed":
		return []entry{{report, clineReceipt.ReplaceAllString(event.Text, "")}, {kind: end}}
	case event.Type == "run_result":
		return []entry{{failure, cmp.Or(event.Text, event.FinishReason)}}
	case event.Type == "error", event.Type == "run_aborted":
		return []entry{{failure, string(event.Message)}}
	case inner.Type == "error" && !strings.Contains(string(inner.Error), "tool call(s) failed"): // each has its own event
		return []entry{{notice, string(inner.Error)}}
	case inner.Type == "content_end" && inner.ContentType == "text":
		return []entry{{message, inner.Text}}
	case inner.Type == "content_start" && inner.ContentType == "tool":
		return []entry{used(inner.Tool, inner.Input)}
	case inner.Type == "content_end" && inner.ContentType == "tool":
		return []entry{{result, cmp.Or(clineOutput(inner.Output), string(inner.Error))}}
	}
	return nil
}

// clineOutput reads the outcomes of Cline's own tools, or the content from an MCP tool.
func clineOutput(output json.RawMessage) string {
	type outcome struct {
		Result  json.RawMessage `json:"result"`
		Content json.RawMessage `json:"content"`
		Error   string          `json:"error"`
	}
	outcomes := make([]outcome, 1)
	if json.Unmarshal(output, &outcomes[0]) != nil && json.Unmarshal(output, &outcomes) != nil {
		return plain(output)
	}
	var texts []string
	for _, o := range outcomes {
		texts = append(texts, strings.TrimSpace(o.Error+"\n"+plain(o.Result)+plain(o.Content)))
	}
	return strings.Join(texts, "\n")
}
