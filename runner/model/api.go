package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// route is what a path below the base URL does.
type route int

const (
	// routeInfer is the one that every provider of the API has.
	routeInfer route = iota + 1
	routeCompact
	// routeCount is free of charge.
	routeCount
)

var routes = map[string]map[string]route{
	protocol.APIMessages:  {"/v1/messages": routeInfer, "/v1/messages/count_tokens": routeCount},
	protocol.APIResponses: {"/responses": routeInfer, "/responses/compact": routeCompact, "/responses/input_tokens": routeCount},
	protocol.APIChat:      {"/chat/completions": routeInfer},
}

// The headers that pass. Others could carry credentials, choose an account, or steer a provider's router.
var (
	requestHeaders = []string{"Accept", "User-Agent", "Anthropic-Version", "Anthropic-Beta", "Openai-Beta", "Originator", "X-App"}
	answerHeaders  = []string{"Content-Type", "Request-Id", "X-Request-Id"}
)

// refusal is an error that the agent gets.
type refusal struct {
	status  int
	message string
}

var errorTypes = map[int]string{
	http.StatusForbidden:             "permission_error",
	http.StatusNotFound:              "not_found_error",
	http.StatusRequestEntityTooLarge: "request_too_large",
	http.StatusBadGateway:            "api_error",
}

// write answers in the API's own shape, so that a CLI shows the message.
func (r refusal) write(w http.ResponseWriter, api string) {
	shape := `{"error":{"type":%q,"message":%s,"code":"lanekeeper_refused"}}`
	if api == protocol.APIMessages {
		shape = `{"type":"error","error":{"type":%q,"message":%s}}`
	}
	message, _ := json.Marshal("Lanekeeper: " + r.message) // a string always encodes
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Should-Retry", "false") // both vendors' SDKs obey it
	w.WriteHeader(r.status)
	_, _ = fmt.Fprintf(w, shape+"\n", cmp.Or(errorTypes[r.status], "invalid_request_error"), message) // the agent may have left
}
