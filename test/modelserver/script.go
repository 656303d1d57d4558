// Package modelserver is a test fixture that plays scripts over the Messages,
// Responses and Chat APIs. Each script has an ID, so many tests share one server.
package modelserver

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

// Script is what one model does.
type Script struct {
	// Topics are groups of words, in lower case, that the embeddings take to mean the same.
	Topics [][]string `json:"topics,omitempty"`
	// Key is the API key that it demands, if any.
	Key string `json:"key,omitempty"`
	// Model is the only model that it knows. Empty means any.
	Model string `json:"model,omitempty"`
	// Steps are played once each, in order. With none left, the answer is HTTP 400.
	Steps []Step `json:"steps"`
	// Toolless lets requests that declare no tools play steps. Otherwise they are taken
	// for a CLI's side requests, such as for a title, and get SideText.
	Toolless bool `json:"toolless,omitempty"`
}

// SideText answers side requests.
const SideText = "Noted."

// Step is one answer: a Status, or else Text, a Call or both.
type Step struct {
	// When holds the step back, in favour of later ones, until a request contains this.
	When string `json:"when,omitempty"`
	// Repeat keeps the step from being used up.
	Repeat bool `json:"repeat,omitempty"`
	// Delay passes before the answer starts.
	Delay time.Duration `json:"delay,omitempty"`

	Text string `json:"text,omitempty"`
	Call *Call  `json:"call,omitempty"`
	// Usage is DefaultUsage if zero.
	Usage Usage `json:"usage,omitzero"`
	// Cut drops the connection of a stream after the content, before the final counts.
	Cut bool `json:"cut,omitempty"`

	// Status makes the answer an HTTP error, with Text as its message.
	Status     int    `json:"status,omitempty"`
	RetryAfter string `json:"retryAfter,omitempty"`
}

// Call asks the client to use a tool.
type Call struct {
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input,omitempty"`
	// Custom is the free text for a custom tool, such as apply_patch. Responses only.
	Custom string `json:"custom,omitempty"`
	// Namespace is the tool's, such as mcp__SERVER. Responses only.
	Namespace string `json:"namespace,omitempty"`
}

func (c Call) arguments() string {
	if len(c.Input) == 0 {
		return "{}"
	}
	return string(c.Input)
}

// Usage is an answer's token counts. Input excludes the cache's, whichever API reports them.
type Usage struct {
	Input      int64 `json:"input,omitempty"`
	CacheRead  int64 `json:"cacheRead,omitempty"`
	CacheWrite int64 `json:"cacheWrite,omitempty"`
	Output     int64 `json:"output,omitempty"`
}

// DefaultUsage is that of side requests, and of steps that give none.
var DefaultUsage = Usage{Input: 100, Output: 10}

func (u Usage) allInput() int64 { return u.Input + u.CacheRead + u.CacheWrite }

// NoStep is Request.Step for side requests and for refused ones.
const NoStep = -1

// Request is one that a script received.
type Request struct {
	Method string `json:"method"`
	// Path is what follows the script's ID, with the query.
	Path   string      `json:"path"`
	Header http.Header `json:"header"`
	Body   string      `json:"body"`
	// Step is the index of the step that answered it.
	Step int `json:"step"`
}

// Contains reports whether the body holds s, as it stands or within a JSON string.
func (r Request) Contains(s string) bool {
	if strings.Contains(r.Body, s) {
		return true
	}
	for tokens := json.NewDecoder(strings.NewReader(r.Body)); ; {
		token, err := tokens.Token()
		if err != nil {
			return false
		}
		if text, ok := token.(string); ok && strings.Contains(text, s) {
			return true
		}
	}
}
