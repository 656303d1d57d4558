package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
)

const (
	stylePassages  = 5
	styleTopicSize = 2 << 10
)

type styleQuery struct {
	Query string `json:"query" jsonschema:"what you are about to write, in the style guide's language"`
}

// AddStyle serves the bundle's style passages.
func AddStyle(server *mcp.Server, b *agentcontext.Bundle) {
	tool := &mcp.Tool{Name: agentcontext.StyleTool.Name, Description: agentcontext.StyleTool.Description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
	feedback.AddTool(server, tool, func(_ context.Context, in styleQuery) (string, error) { return styleAnswer(b, in.Query), nil })
}

func styleAnswer(b *agentcontext.Bundle, query string) string {
	if len(b.Style.Passages) == 0 {
		return "This lane has no style guide and no linter settings. Follow the code around your change."
	}
	var parts []string
	for _, p := range b.SearchStyle(query, stylePassages) {
		parts = append(parts, fmt.Sprintf("## %s (%s)\n\n%s", styleTopic(p), text.Line(cmp.Or(p.Source, "set for this lane"), 512), p.Text))
	}
	if len(parts) > 0 {
		return strings.Join(parts, "\n\n")
	}
	for _, p := range b.Style.Passages {
		parts = append(parts, "- "+styleTopic(p))
	}
	return "No passage matches. Ask again with words from these topics:\n" + text.Head(strings.Join(slices.Compact(parts), "\n"), styleTopicSize)
}

func styleTopic(p agentcontext.Passage) string { return cmp.Or(p.Heading, text.Line(p.Text, 60)) }
