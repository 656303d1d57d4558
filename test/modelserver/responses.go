package modelserver

import (
	"net/http"
	"time"
)

type response struct {
	ID        string         `json:"id"`
	Object    string         `json:"object"`
	CreatedAt int64          `json:"created_at"`
	Status    string         `json:"status,omitempty"`
	Model     string         `json:"model,omitempty"`
	Output    []item         `json:"output"`
	Usage     *responseUsage `json:"usage"`
}

type responseUsage struct {
	Input         int64        `json:"input_tokens"`
	InputDetails  cacheDetails `json:"input_tokens_details"`
	Output        int64        `json:"output_tokens"`
	OutputDetails struct {
		Reasoning int64 `json:"reasoning_tokens"`
	} `json:"output_tokens_details"`
	Total int64 `json:"total_tokens"`
}

type cacheDetails struct {
	Read  int64 `json:"cached_tokens"`
	Write int64 `json:"cache_write_tokens"`
}

type item struct {
	Type      string  `json:"type"`
	ID        string  `json:"id"`
	Status    string  `json:"status,omitempty"`
	Role      string  `json:"role,omitempty"`
	Content   []part  `json:"content,omitzero"`
	CallID    string  `json:"call_id,omitempty"`
	Name      string  `json:"name,omitempty"`
	Namespace string  `json:"namespace,omitempty"`
	Arguments *string `json:"arguments,omitempty"`
	Input     *string `json:"input,omitempty"`
	Encrypted string  `json:"encrypted_content,omitempty"`
}

type part struct {
	Type        string      `json:"type"`
	Text        string      `json:"text"`
	Annotations [0]struct{} `json:"annotations"`
}

type responseEvent struct {
	Type         string    `json:"type"`
	Sequence     int       `json:"sequence_number"`
	Response     *response `json:"response,omitempty"`
	OutputIndex  *int      `json:"output_index,omitempty"`
	Item         *item     `json:"item,omitempty"`
	ItemID       string    `json:"item_id,omitempty"`
	ContentIndex *int      `json:"content_index,omitempty"`
	Part         *part     `json:"part,omitempty"`
	Delta        *string   `json:"delta,omitempty"`
	Text         *string   `json:"text,omitempty"`
	Arguments    *string   `json:"arguments,omitempty"`
	Input        *string   `json:"input,omitempty"`
}

func (a answer) response(object string) response {
	u := a.Usage
	return response{ID: a.id("resp"), Object: object, CreatedAt: time.Now().Unix(), Output: []item{}, Usage: &responseUsage{
		Input: u.allInput(), InputDetails: cacheDetails{u.CacheRead, u.CacheWrite}, Output: u.Output, Total: u.allInput() + u.Output,
	}}
}

func (a answer) responses() {
	whole := a.response("response")
	whole.Status, whole.Model = "completed", a.query.Model
	if a.Text != "" {
		whole.Output = append(whole.Output, item{
			Type: "message", ID: a.id("msg"), Status: "completed", Role: "assistant", Content: []part{{Type: "output_text", Text: a.Text}},
		})
	}
	if c := a.Call; c != nil {
		call := item{Type: "function_call", ID: a.id("fc"), Status: "completed", CallID: a.id("call"), Name: c.Name, Namespace: c.Namespace}
		if c.Custom != "" {
			call.Type, call.ID, call.Input = "custom_tool_call", a.id("ctc"), &c.Custom
		} else {
			call.Arguments = new(c.arguments())
		}
		whole.Output = append(whole.Output, call)
	}
	if !a.query.Stream {
		writeJSON(a.w, http.StatusOK, whole)
		return
	}

	sequence := 0
	send := func(event responseEvent) {
		event.Type, event.Sequence = "response."+event.Type, sequence
		sequence++
		a.send(event.Type, encode(event))
	}
	start := whole
	start.Status, start.Output, start.Usage = "in_progress", []item{}, nil
	send(responseEvent{Type: "created", Response: &start})
	send(responseEvent{Type: "in_progress", Response: &start})
	for i, output := range whole.Output {
		empty, events := output.pieces()
		send(responseEvent{Type: "output_item.added", OutputIndex: &i, Item: &empty})
		for _, event := range events {
			event.OutputIndex, event.ItemID = &i, output.ID
			send(event)
		}
		send(responseEvent{Type: "output_item.done", OutputIndex: &i, Item: &output})
	}
	a.contentSent()
	send(responseEvent{Type: "completed", Response: &whole})
}

func (i item) pieces() (empty item, events []responseEvent) {
	deltas := func(kind, whole string, index *int) {
		for _, half := range halves(whole) {
			events = append(events, responseEvent{Type: kind + ".delta", ContentIndex: index, Delta: &half})
		}
	}
	empty = i
	empty.Status = "in_progress"
	switch {
	case i.Input != nil:
		empty.Input = new("")
		deltas("custom_tool_call_input", *i.Input, nil)
		return empty, append(events, responseEvent{Type: "custom_tool_call_input.done", Input: i.Input})
	case i.Arguments != nil:
		empty.Arguments = new("")
		deltas("function_call_arguments", *i.Arguments, nil)
		return empty, append(events, responseEvent{Type: "function_call_arguments.done", Arguments: i.Arguments})
	}
	first, text := new(0), i.Content[0]
	empty.Content = []part{}
	events = append(events, responseEvent{Type: "content_part.added", ContentIndex: first, Part: &part{Type: text.Type}})
	deltas("output_text", text.Text, first)
	return empty, append(events,
		responseEvent{Type: "output_text.done", ContentIndex: first, Text: &text.Text},
		responseEvent{Type: "content_part.done", ContentIndex: first, Part: &text})
}

func (a answer) responsesCompact() {
	compacted := a.response("response.compaction")
	compacted.Output = []item{{Type: "compaction", ID: a.id("cmp"), Encrypted: a.Text}}
	writeJSON(a.w, http.StatusOK, compacted)
}

func (a answer) responsesCount() {
	writeJSON(a.w, http.StatusOK, tokenCount{Object: "response.input_tokens", Input: a.Usage.allInput()})
}
