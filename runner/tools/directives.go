package tools

import (
	"context"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/directives"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
)

type readDirectiveInput struct {
	ID string `json:"id" jsonschema:"The ID of a module or record, the name of a skill, or the word constitution."`
}

type radarInput struct {
	Query string `json:"query,omitempty" jsonschema:"A technology's name. Leave it out for the whole radar."`
}

type indexInput struct {
	Query  string `json:"query,omitempty" jsonschema:"A few key words, all of which must occur. Leave it out to list everything."`
	Status string `json:"status,omitempty" jsonschema:"Only records with this status, such as accepted or superseded."`
	Offset int    `json:"offset,omitempty" jsonschema:"How many matches to pass over."`
}

type searchDirectivesInput struct {
	indexInput
	Class string `json:"class,omitempty" jsonschema:"Only this class: ADR, PDR, ChDR, CDR, Eval or Skill."`
}

var indexClasses = map[string]directives.Class{
	directives.ToolADRs:  directives.ADR,
	directives.ToolPDRs:  directives.PDR,
	directives.ToolChDRs: directives.ChDR,
	directives.ToolCDRs:  directives.CDR,
}

// AddDirectives adds the tools of d.Tools to server. used hears what Ledger needs: the ID
// of each entry that is opened, and the path of each draft that is to be written. write
// gets a path from the checkout's root, and is nil in a read-only run.
func AddDirectives(server *mcp.Server, d *directives.Directives, used func(id string), write func(ctx context.Context, path string, content []byte) error) {
	report := func(id string) {
		if used != nil && id != "" {
			used(id)
		}
	}
	search := func(class string, in indexInput) (string, error) {
		return d.Search(directives.Query{Words: in.Query, Class: class, Status: in.Status, Offset: in.Offset})
	}
	for _, tool := range d.Tools(write != nil) {
		described := &mcp.Tool{
			Name:        tool.Name,
			Description: tool.Description,
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: tool.Name != directives.ToolRecord, DestructiveHint: new(false), OpenWorldHint: new(false)},
		}
		switch tool.Name {
		case directives.ToolRead:
			feedback.AddTool(server, described, func(_ context.Context, in readDirectiveInput) (string, error) {
				body, opened, err := d.Open(in.ID)
				report(opened)
				return body, err
			})
		case directives.ToolRadar:
			feedback.AddTool(server, described, func(_ context.Context, in radarInput) (string, error) {
				return d.SearchRadar(in.Query)
			})
		case directives.ToolSearch:
			feedback.AddTool(server, described, func(_ context.Context, in searchDirectivesInput) (string, error) {
				return search(in.Class, in.indexInput)
			})
		case directives.ToolRecord:
			feedback.AddTool(server, described, func(ctx context.Context, in directives.Decision) (string, error) {
				path, content, err := in.Render(time.Now())
				if err != nil {
					return "", err
				}
				// Reported first, so that the ledger shows a decision whose draft was lost.
				report(path)
				if err := write(ctx, path, content); err != nil {
					return "", fmt.Errorf("the draft was not written, so try again: %w", err)
				}
				return "Wrote " + path + ". Leave it in your change: the team will be asked to confirm it.", nil
			})
		default:
			feedback.AddTool(server, described, func(_ context.Context, in indexInput) (string, error) {
				return search(string(indexClasses[tool.Name]), in)
			})
		}
	}
}
