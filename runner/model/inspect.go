package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// maxDepth bounds the nesting of content, and so how often a byte is parsed.
const maxDepth = 8

const (
	otherModel = "it can reach another model"
	otherHosts = "the provider could reach hosts that sandbox.egress does not list"
)

// refusedFields are the vendors' own, and those of common routers and compatible servers.
var refusedFields = []struct {
	names []string
	why   string
}{
	{[]string{"fallbacks", "models", "context_window_fallbacks", "content_policy_fallbacks", "deployment_id", "preset"}, otherModel},
	{[]string{"mcp_servers", "container", "web_search_options", "search_parameters", "enable_search", "data_sources", "plugins"}, otherHosts},
	{[]string{"prompt", "extra_body", "api_base", "base_url", "user_config"}, "it can bring in settings that are not checked"},
	{[]string{"background"}, "the answer's tokens could not be counted"},
}

// clientTools matches the types of tools that run in the sandbox, or only search the others.
var clientTools = regexp.MustCompile(`^(|custom|function|namespace|local_shell|apply_patch|computer|computer_use_preview|` +
	`tool_search|tool_search_tool_\w+|(bash|text_editor|memory|computer)_\d+)$`)

// call is a request that may go to the provider.
type call struct {
	body []byte
	// continues is set if the provider holds earlier input, which the body does not show.
	continues bool
}

// inspect decides whether the agent may send this body. The error is for the agent.
func inspect(model protocol.ResolvedModel, body []byte) (call, error) {
	if !json.Valid(body) {
		return call{}, errors.New("the body is not valid JSON")
	}
	request, err := parseObject(body)
	if err != nil {
		return call{}, err
	}
	var name string
	if m := request["model"]; m.name != "model" || json.Unmarshal(m.value, &name) != nil || name != model.Name {
		return call{}, fmt.Errorf("the contract allows only the model %q, and the request asks for %.80q", model.Name, request.text("model"))
	}
	for _, refused := range refusedFields {
		for _, field := range refused.names {
			if request.has(field) {
				return call{}, fmt.Errorf("leave out the field %q: %s", field, refused.why)
			}
		}
	}
	if err := checkContent(request, 0); err != nil {
		return call{}, err
	}
	if model.API == protocol.APIChat && request.has("stream") {
		body, err = withUsage(request)
	}
	return call{body: body, continues: request.has("previous_response_id") || request.has("conversation") || request.has("thread")}, err
}

// checkContent looks at the request, a message or a part of one. Any of them can declare tools.
func checkContent(o object, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("content is nested more than %d deep", maxDepth)
	}
	if err := checkAttachments(o); err != nil {
		return err
	}
	for _, field := range []string{"tools", "definition"} {
		if err := eachObject(o[field].value, func(tool object) error { return checkTool(tool, depth+1) }); err != nil {
			return err
		}
	}
	nested := []string{"content", "output", "source", "tool", "file", "image_url", "video_url", "audio_url"}
	if depth == 0 {
		// Further down, "input" is what the model gave a tool, which is only data.
		nested = []string{"messages", "input", "system", "instructions"}
	}
	for _, field := range nested {
		if err := eachObject(o[field].value, func(part object) error { return checkContent(part, depth+1) }); err != nil {
			return err
		}
	}
	return nil
}

// checkAttachments refuses what the provider would download, since a URL can carry data out.
func checkAttachments(o object) error {
	for _, field := range []string{"url", "image_url", "video_url", "audio_url", "file_url", "file_data"} {
		value := o.text(field)
		if value == "" || o[field].value[0] == '{' || strings.HasPrefix(value, "data:") {
			continue
		}
		if bareBase64 := field == "file_data" && !strings.Contains(value, ":"); !bareBase64 {
			return fmt.Errorf("send the content of %q inline, not by URL: %s", field, otherHosts)
		}
	}
	return nil
}

func checkTool(tool object, depth int) error {
	kind := tool.text("type")
	if kind == "shell" {
		if environment, err := parseObject(tool["environment"].value); err == nil && environment.text("type") == "local" {
			return nil
		}
	}
	if !clientTools.MatchString(kind) {
		return fmt.Errorf("leave out the tool of type %.80q, which is not known to run in the sandbox: %s", kind, otherHosts)
	}
	return checkContent(tool, depth)
}

// withUsage asks for the counts, which a Chat stream otherwise lacks.
func withUsage(request object) ([]byte, error) {
	options, err := object{}, error(nil)
	if request.has("stream_options") {
		if options, err = parseObject(request["stream_options"].value); err != nil {
			return nil, fmt.Errorf("stream_options: %w", err)
		}
	}
	options.set("include_usage", []byte("true"))
	encoded, err := options.encode()
	if err != nil {
		return nil, err
	}
	request.set("stream_options", encoded)
	return request.encode()
}
