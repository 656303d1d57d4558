package tools

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestStyle(t *testing.T) {
	const guide = "# Errors\nWrap them.\n# Names\nKeep them short."
	for _, tt := range []struct{ guide, query, want string }{
		{guide, "error handling", "## Errors (set for this lane)\n\nWrap them."},
		{guide, "databases", "topics:\n- Errors\n- Names"},
		{"", "error handling", "Follow the code around your change."},
	} {
		server := mcp.NewServer(&mcp.Implementation{Name: "server"}, nil)
		AddStyle(server, agentcontext.Build(agentcontext.Input{Task: protocol.ContextTask{Overrides: protocol.Overrides{Style: &tt.guide}}}))
		near, far := mcp.NewInMemoryTransports()
		if _, err := server.Connect(t.Context(), far, nil); err != nil {
			t.Fatal(err)
		}
		session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).Connect(t.Context(), near, nil)
		if err != nil {
			t.Fatal(err)
		}
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "style", Arguments: styleQuery{tt.query}})
		session.Close()
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Content[0].(*mcp.TextContent).Text; !strings.HasSuffix(got, tt.want) {
			t.Errorf("%q: got %q, want %q", tt.query, got, tt.want)
		}
	}
}
