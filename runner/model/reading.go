package model

import "encoding/json"

// maxCount keeps a provider's nonsense from overflowing the totals.
const maxCount = 1 << 32

// usage has the counts of all three APIs. They share no name with different meanings,
// but that Responses' input includes the cache's tokens, which it gives in the details.
type usage struct {
	Input        int64        `json:"input_tokens"`
	Output       int64        `json:"output_tokens"`
	InputDetails cacheDetails `json:"input_tokens_details"`

	CacheRead  int64 `json:"cache_read_input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	// Iterations of type compaction are not part of the counts above.
	Iterations []usage `json:"iterations"`
	Type       string  `json:"type"`

	Prompt        int64        `json:"prompt_tokens"`
	Completion    int64        `json:"completion_tokens"`
	PromptDetails cacheDetails `json:"prompt_tokens_details"`
}

type cacheDetails struct {
	Read  int64 `json:"cached_tokens"`
	Write int64 `json:"cache_write_tokens"`
}

func count(n int64) int64 { return min(max(n, 0), maxCount) }

func (d cacheDetails) split(input, output int64) tokens {
	input = count(input)
	read := min(count(d.Read), input)
	write := min(count(d.Write), input-read)
	return tokens{input - read - write, read, write, count(output)}
}

func (u usage) tokens() tokens {
	switch {
	case u.Prompt != 0 || u.Completion != 0:
		return u.PromptDetails.split(u.Prompt, u.Completion)
	case u.InputDetails != cacheDetails{}:
		return u.InputDetails.split(u.Input, u.Output)
	}
	t := tokens{count(u.Input), count(u.CacheRead), count(u.CacheWrite), count(u.Output)}
	for _, iteration := range u.Iterations {
		if iteration.Type == "compaction" {
			t = t.plus(iteration.tokens())
		}
	}
	return t
}

// event is what matters of a stream's event, or of a whole answer.
type event struct {
	Usage    usage                 `json:"usage"`
	Message  struct{ Usage usage } `json:"message"`
	Response struct{ Usage usage } `json:"response"`
	Delta    json.RawMessage       `json:"delta"`
	Choices  []struct {
		Delta json.RawMessage `json:"delta"`
	} `json:"choices"`
}

// generated is the number of bytes that the model wrote in a delta.
func generated(delta json.RawMessage) int {
	var text string
	if len(delta) == 0 || json.Unmarshal(delta, &text) == nil {
		return len(text)
	}
	var d struct {
		Text, Thinking, Content, Reasoning, Refusal string

		PartialJSON      string `json:"partial_json"`
		ReasoningContent string `json:"reasoning_content"`
		ToolCalls        []struct {
			Function struct{ Arguments string }
			Custom   struct{ Input string }
		} `json:"tool_calls"`
	}
	if json.Unmarshal(delta, &d) != nil {
		return len(delta)
	}
	n := len(d.Text) + len(d.Thinking) + len(d.Content) + len(d.Reasoning) + len(d.Refusal) + len(d.PartialJSON) + len(d.ReasoningContent)
	for _, call := range d.ToolCalls {
		n += len(call.Function.Arguments) + len(call.Custom.Input)
	}
	return n
}

// reading is what an answer has shown of its size so far.
type reading struct {
	reported tokens
	// uncounted is the bytes generated since output was last reported.
	uncounted int
}

// event takes in the data of one event.
func (r *reading) event(data []byte) {
	var e event
	_ = json.Unmarshal(data, &e) // a field of another type is skipped, and "[DONE]" is no JSON at all
	r.uncounted += generated(e.Delta)
	for _, choice := range e.Choices {
		r.uncounted += generated(choice.Delta)
	}
	for _, u := range []usage{e.Message.Usage, e.Response.Usage, e.Usage} {
		// Counts are cumulative, and a later one may leave fields out.
		t := u.tokens()
		if r.reported = r.reported.atLeast(t); t.output > 0 {
			r.uncounted = 0
		}
	}
}

// whole takes in an answer that is not a stream.
func (r *reading) whole(body []byte) {
	r.uncounted = len(body)
	r.event(body)
}

// total fills in what was not reported.
func (r *reading) total(estimatedInput int64) tokens {
	t := r.reported
	if t.allInput() == 0 {
		t.input = estimatedInput
	}
	t.output += estimate(r.uncounted)
	return t
}
