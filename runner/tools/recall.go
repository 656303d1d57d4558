package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
	"github.com/lanekeeper/lanekeeper/runner/recall"
)

type recallInput struct {
	Query string   `json:"query" jsonschema:"what you want to know, in any language"`
	Paths []string `json:"paths,omitempty" jsonschema:"files, directories or globs that it is about"`
}

// maxRecalls bounds a run's searches, since each may cost an embedding that no budget counts.
const maxRecalls = 200

// AddRecall adds the tool that searches what earlier lanes learned.
func AddRecall(server *mcp.Server, searcher recall.Searcher, retrieved func(id string)) {
	var calls atomic.Int64
	tool := &mcp.Tool{Name: agentcontext.RecallTool.Name, Description: agentcontext.RecallTool.Description}
	feedback.AddTool(server, tool, func(ctx context.Context, in recallInput) (string, error) {
		if calls.Add(1) > maxRecalls {
			return "", errors.New("this run has used up its searches of memory")
		}
		const limit, maxQuery, maxPaths = 8, 4096, 64
		memories, err := searcher.Search(ctx, text.Head(in.Query, maxQuery), in.Paths[:min(len(in.Paths), maxPaths)], limit)
		if err != nil {
			return "", err
		}
		if len(memories) == 0 {
			return "No earlier lane bears on that.", nil
		}
		var answer strings.Builder
		for _, m := range memories {
			retrieved(m.ID)
			fmt.Fprintf(&answer, "%s (%s; lane %s, %s): %s\n\n", m.ID, m.Kind, m.Lane, m.Day, m.Text)
		}
		return answer.String() + "If you use one of these, give its ID in your report.", nil
	})
}
