package modelserver

import (
	"encoding/json"
	"net/http"
)

type message struct {
	ID      string  `json:"id"`
	Type    string  `json:"type"`
	Role    string  `json:"role"`
	Model   string  `json:"model"`
	Content []block `json:"content"`
	stop
	Usage messageUsage `json:"usage"`
}

type stop struct {
	Reason   *string `json:"stop_reason"`
	Sequence *string `json:"stop_sequence"`
}

type messageUsage struct {
	Input      *int64 `json:"input_tokens,omitempty"`
	CacheWrite *int64 `json:"cache_creation_input_tokens,omitempty"`
	CacheRead  *int64 `json:"cache_read_input_tokens,omitempty"`
	Output     int64  `json:"output_tokens"`
}

// block is a content block, or a delta of one.
type block struct {
	Type        string          `json:"type"`
	Text        *string         `json:"text,omitempty"`
	ID          string          `json:"id,omitempty"`
	Name        string          `json:"name,omitempty"`
	Input       json.RawMessage `json:"input,omitempty"`
	PartialJSON *string         `json:"partial_json,omitempty"`
}

type messageEvent struct {
	Type    string          `json:"type"`
	Message *message        `json:"message,omitempty"`
	Index   *int            `json:"index,omitempty"`
	Block   *block          `json:"content_block,omitempty"`
	Delta   json.RawMessage `json:"delta,omitempty"`
	Usage   *messageUsage   `json:"usage,omitempty"`
}

func (a answer) messages() {
	u := a.Usage
	whole := message{
		ID: a.id("msg"), Type: "message", Role: "assistant", Model: a.query.Model,
		Content: []block{}, stop: stop{Reason: new("end_turn")},
		Usage: messageUsage{Input: &u.Input, CacheWrite: &u.CacheWrite, CacheRead: &u.CacheRead, Output: u.Output},
	}
	if a.Text != "" {
		whole.Content = append(whole.Content, block{Type: "text", Text: &a.Text})
	}
	if a.Call != nil {
		whole.Reason = new("tool_use")
		whole.Content = append(whole.Content, block{Type: "tool_use", ID: a.id("toolu"), Name: a.Call.Name, Input: []byte(a.Call.arguments())})
	}
	if !a.query.Stream {
		writeJSON(a.w, http.StatusOK, whole)
		return
	}

	send := func(event messageEvent) { a.send(event.Type, encode(event)) }
	start := whole
	start.Content, start.Reason, start.Usage.Output = []block{}, nil, min(1, u.Output)
	send(messageEvent{Type: "message_start", Message: &start})
	send(messageEvent{Type: "ping"})
	for i, content := range whole.Content {
		empty, deltas := content.pieces()
		send(messageEvent{Type: "content_block_start", Index: &i, Block: &empty})
		for _, delta := range deltas {
			send(messageEvent{Type: "content_block_delta", Index: &i, Delta: encode(delta)})
		}
		send(messageEvent{Type: "content_block_stop", Index: &i})
	}
	a.contentSent()
	send(messageEvent{Type: "message_delta", Delta: encode(whole.stop), Usage: &messageUsage{Output: u.Output}})
	send(messageEvent{Type: "message_stop"})
}

func (b block) pieces() (empty block, deltas []block) {
	if b.Text != nil {
		for _, half := range halves(*b.Text) {
			deltas = append(deltas, block{Type: "text_delta", Text: &half})
		}
		return block{Type: b.Type, Text: new("")}, deltas
	}
	for _, half := range halves(string(b.Input)) {
		deltas = append(deltas, block{Type: "input_json_delta", PartialJSON: &half})
	}
	b.Input = []byte("{}")
	return b, deltas
}

type tokenCount struct {
	Object string `json:"object,omitempty"`
	Input  int64  `json:"input_tokens"`
}

func (a answer) messagesCount() { writeJSON(a.w, http.StatusOK, tokenCount{Input: a.Usage.allInput()}) }
