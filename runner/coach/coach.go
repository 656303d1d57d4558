// Package coach gives an agent quick feedback while it works. It decides nothing.
package coach

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// Call is what one tool call is about to do.
type Call struct {
	Dir    string
	Writes []Write
	Shell  []string
}

// Write changes one file.
type Write struct {
	Path    string
	Content *string
	Edits   []Edit
	Delete  bool
}

// Edit replaces the first Old, or every one.
type Edit struct {
	Old, New string
	All      bool
}

// Ask returns why a call is denied, or nothing.
func Ask(context.Context, Call) (denial string, err error) { return "", errors.ErrUnsupported }

// Done returns why the agent may not stop yet, or nothing.
func Done(context.Context) (refusal string, err error) { return "", errors.ErrUnsupported }

// Main is the runner's command coach.
func Main(_ context.Context, _ []string, _, stderr io.Writer) (exitCode int) {
	fmt.Fprintln(stderr, errors.ErrUnsupported)
	return 2
}

// Options are what a Coach needs of the warden.
type Options struct {
	Task   protocol.AgentTask
	Base   string
	Repo   *git.Repo
	Run    func(context.Context, protocol.Command, io.Writer) (sandbox.Exit, error)
	Denied func(policy.Violation)
	Log    io.Writer
}

// Coach is the warden's side, for one attempt.
type Coach struct{ mcp *mcp.Server }

// New returns a Coach.
func New(Options) (*Coach, error) {
	return &Coach{mcp: mcp.NewServer(&mcp.Implementation{Name: "lanekeeper"}, nil)}, nil
}

// Register adds the routes of hooks and of MCP.
func (c *Coach) Register(mux *http.ServeMux) {
	mux.Handle(protocol.MCPPath, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return c.mcp }, nil))
}

// MCP returns the server, which can take more tools.
func (c *Coach) MCP() *mcp.Server { return c.mcp }
