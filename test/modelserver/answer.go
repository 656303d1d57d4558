package modelserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// query is what the server reads of a request's body.
type query struct {
	Model         string            `json:"model"`
	Stream        bool              `json:"stream"`
	Tools         []json.RawMessage `json:"tools"`
	Input         json.RawMessage   `json:"input"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
}

func (q query) hasTools() bool {
	var items []struct {
		Tools []json.RawMessage `json:"tools"`
	}
	_ = json.Unmarshal(q.Input, &items) // the input may also be a string, or absent
	for _, item := range items {
		if len(item.Tools) > 0 {
			return true
		}
	}
	return len(q.Tools) > 0
}

// answer is a step on its way to a client.
type answer struct {
	Step
	query  query
	number int
	w      http.ResponseWriter
}

type route struct {
	write func(answer)
	// plays is whether the route uses steps.
	plays bool
}

var routes = map[string]route{
	"v1/messages":               {answer.messages, true},
	"v1/messages/count_tokens":  {answer.messagesCount, false},
	"v1/responses":              {answer.responses, true},
	"v1/responses/compact":      {answer.responsesCompact, false},
	"v1/responses/input_tokens": {answer.responsesCount, false},
	"v1/chat/completions":       {answer.chat, true},
}

func (p *play) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	var q query
	err = cmp.Or(err, json.Unmarshal(body, &q))
	route, known := routes[r.PathValue("route")]
	anthropic := strings.HasPrefix(r.PathValue("route"), "v1/messages")
	key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	if anthropic {
		key = cmp.Or(r.Header.Get("X-Api-Key"), key)
	}

	step, wantsStep := Step{Text: SideText}, false
	switch {
	case !known || r.Method != http.MethodPost:
		step = Step{Status: http.StatusNotFound, Text: "No such route."}
	case p.script.Key != "" && key != p.script.Key:
		// Some providers do repeat the key.
		step = Step{Status: http.StatusUnauthorized, Text: "Incorrect API key provided: " + key}
	case err != nil:
		step = Step{Status: http.StatusBadRequest, Text: err.Error()}
	case p.script.Model != "" && q.Model != p.script.Model:
		step = Step{Status: http.StatusNotFound, Text: "model: " + q.Model}
	case route.plays && (p.script.Toolless || q.hasTools()):
		step, wantsStep = Step{Status: http.StatusBadRequest, Text: "The script has no step left for this request."}, true
	}
	path := strings.TrimPrefix(r.URL.RequestURI(), "/"+r.PathValue("id"))
	number, index := p.record(Request{Method: r.Method, Path: path, Header: r.Header, Body: string(body)}, wantsStep)
	if index != NoStep {
		step = p.script.Steps[index]
	}
	step.Usage = cmp.Or(step.Usage, DefaultUsage)

	select {
	case <-r.Context().Done():
		return
	case <-time.After(step.Delay):
	}
	a := answer{Step: step, query: q, number: number, w: w}
	if step.Status != 0 {
		a.fail(anthropic)
		return
	}
	route.write(a)
}

var errorTypes = map[int]string{
	http.StatusBadRequest:      "invalid_request_error",
	http.StatusUnauthorized:    "authentication_error",
	http.StatusForbidden:       "permission_error",
	http.StatusNotFound:        "not_found_error",
	http.StatusTooManyRequests: "rate_limit_error",
}

func (a answer) fail(anthropic bool) {
	var failure struct {
		Type  string `json:"type,omitempty"`
		Error struct {
			Type    string `json:"type"`
			Message string `json:"message"`
		} `json:"error"`
	}
	if anthropic {
		failure.Type = "error"
	}
	failure.Error.Type = cmp.Or(errorTypes[a.Status], "api_error")
	failure.Error.Message = cmp.Or(a.Text, http.StatusText(a.Status))
	if a.RetryAfter != "" {
		a.w.Header().Set("Retry-After", a.RetryAfter)
	}
	writeJSON(a.w, a.Status, failure)
}

func (a answer) id(prefix string) string { return fmt.Sprintf("%s_%d", prefix, a.number) }

// send writes one server-sent event. The Chat API's have no name.
func (a answer) send(name string, data []byte) {
	a.w.Header().Set("Content-Type", "text/event-stream")
	if name != "" {
		fmt.Fprintf(a.w, "event: %s\n", name)
	}
	fmt.Fprintf(a.w, "data: %s\n\n", data)
	_ = http.NewResponseController(a.w).Flush() // the client may have left
}

// contentSent is where a stream is cut.
func (a answer) contentSent() {
	if a.Cut {
		panic(http.ErrAbortHandler)
	}
}

// halves splits s between characters, so that clients have deltas to join.
func halves(s string) []string {
	runes := []rune(s)
	return []string{string(runes[:len(runes)/2]), string(runes[len(runes)/2:])}
}

func encode[T any](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // a script's JSON was validated when it was put
	}
	return data
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(encode(value))
}
