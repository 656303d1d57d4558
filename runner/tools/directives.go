package tools

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/directives"
)

// AddDirectives adds the tools of d.Tools to server.
func AddDirectives(server *mcp.Server, d *directives.Directives, used func(id string), write func(ctx context.Context, path string, content []byte) error) {
}
