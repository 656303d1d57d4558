package modelserver

import (
	"net/http"
	"time"
)

type completion struct {
	ID      string     `json:"id"`
	Object  string     `json:"object"`
	Created int64      `json:"created"`
	Model   string     `json:"model"`
	Choices []choice   `json:"choices"`
	Usage   *chatUsage `json:"usage,omitempty"`
}

type choice struct {
	Index        int          `json:"index"`
	Message      *chatMessage `json:"message,omitempty"`
	Delta        *chatMessage `json:"delta,omitempty"`
	FinishReason *string      `json:"finish_reason"`
}

type chatMessage struct {
	Role      string     `json:"role,omitempty"`
	Content   string     `json:"content,omitempty"`
	ToolCalls []toolCall `json:"tool_calls,omitempty"`
}

type toolCall struct {
	Index    *int     `json:"index,omitempty"`
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type,omitempty"`
	Function function `json:"function"`
}

type function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type chatUsage struct {
	Prompt        int64        `json:"prompt_tokens"`
	PromptDetails cacheDetails `json:"prompt_tokens_details"`
	Completion    int64        `json:"completion_tokens"`
	Total         int64        `json:"total_tokens"`
}

func (a answer) chat() {
	u := a.Usage
	usage := &chatUsage{u.allInput(), cacheDetails{u.CacheRead, u.CacheWrite}, u.Output, u.allInput() + u.Output}
	c := completion{ID: a.id("chatcmpl"), Object: "chat.completion", Created: time.Now().Unix(), Model: a.query.Model}
	whole, reason := chatMessage{Role: "assistant", Content: a.Text}, "stop"
	if a.Call != nil {
		reason = "tool_calls"
		whole.ToolCalls = []toolCall{{ID: a.id("call"), Type: "function", Function: function{a.Call.Name, a.Call.arguments()}}}
	}
	if !a.query.Stream {
		c.Choices, c.Usage = []choice{{Message: &whole, FinishReason: &reason}}, usage
		writeJSON(a.w, http.StatusOK, c)
		return
	}

	c.Object = "chat.completion.chunk"
	send := func(delta chatMessage, reason *string) {
		c.Choices = []choice{{Delta: &delta, FinishReason: reason}}
		a.send("", encode(c))
	}
	send(chatMessage{Role: whole.Role}, nil)
	if a.Text != "" {
		for _, half := range halves(a.Text) {
			send(chatMessage{Content: half}, nil)
		}
	}
	for i, call := range whole.ToolCalls {
		send(chatMessage{ToolCalls: []toolCall{{Index: &i, ID: call.ID, Type: call.Type, Function: function{Name: call.Function.Name}}}}, nil)
		for _, half := range halves(call.Function.Arguments) {
			send(chatMessage{ToolCalls: []toolCall{{Index: &i, Function: function{Arguments: half}}}}, nil)
		}
	}
	a.contentSent()
	send(chatMessage{}, &reason)
	if a.query.StreamOptions.IncludeUsage {
		c.Choices, c.Usage = []choice{}, usage
		a.send("", encode(c))
	}
	a.send("", []byte("[DONE]"))
}
