package cli

import (
	"cmp"
	"io"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// writeContext takes no status for a bundle that was built locally.
func writeContext(w io.Writer, output command.DataFormat, b *agentcontext.Bundle, status *v1alpha1.ContextStatus) error {
	if output != "" {
		return command.WriteData(w, output, b)
	}
	var (
		p           terminal.Page
		rows, tools terminal.Rows
		overridden  []string
	)
	row := func(name string, values ...string) { rows.Add(name+":", cmp.Or(strings.Join(values, ", "), "none")) }
	for i, set := range []bool{b.Product.Overridden, b.System.Overridden, b.Style.Overridden, b.Memory.Overridden} {
		if set {
			overridden = append(overridden, []string{"Product", "System", "Style", "Memory"}[i])
		}
	}
	if status == nil {
		row("Bundle", "built from the checkout's HEAD", "unsigned", "with no memory")
	} else {
		row("Lane", b.Lane.Namespace+"/"+b.Lane.Name)
		row("Bundle", status.Bundle.Digest, "signature verified")
		row("Overridden", overridden...)
		row("Retrieved", status.Retrieved...)
		row("Cited", status.Cited...)
		row("Opened", status.Used...)
	}
	row("Base", b.Base)
	if b.TeamCommit != "" {
		row("Directives", b.TeamCommit)
	}
	row("Style", text.Count(len(b.Style.Passages), "passage"))
	p.Table("", rows)

	// Indented, text from the repository cannot pass for one of these headings.
	p.Passage("Notes", "  ", strings.Join(b.Notes, "\n"))
	p.Passage("Standing text", "  ", b.Standing)
	p.Passage("Prompt", "  ", b.Prompt)
	for _, tool := range b.Tools {
		tools.Add(tool.Name, tool.Description)
	}
	p.Heading("Tools")
	p.Table("  ", tools)
	return p.Print(w)
}
