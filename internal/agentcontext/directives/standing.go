package directives

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const hint = "No team directives are configured: set team_ai_directives in " + optionsFile + ", or name a directives repository in the contract."

// Standing is what is always in the prompt: names, and no bodies.
func (d *Directives) Standing() string {
	if d == nil || !d.Configured {
		return hint
	}
	var modules, classes, skills []string
	for _, e := range d.Entries {
		switch {
		case e.Class == Skill:
			skills = append(skills, join(": ", e.ID, text.Head(e.Title, 120)))
		case e.Class == CDR && accepted(e.Status):
			modules = append(modules, join(" | ", e.ID, e.Area, text.Head(e.Title, 120)))
		}
	}
	for _, k := range kinds {
		classes = append(classes, fmt.Sprintf("%s (%d): %s", k.class, d.count(k.class), k.met))
	}
	return join("\n\n",
		list("Constitution ("+ToolRead+" \"constitution\" has the text)", d.Principles, 2<<10),
		list("Context modules (open those that bear on your work with "+ToolRead+")", modules, 8<<10),
		list("Record classes (look them up with "+ToolSearch+")", classes, 1<<10),
		list("Skills (load one with "+ToolRead+")", skills, 4<<10),
		list("The team's MCP servers", d.Servers, 1<<10),
	)
}

// list shows as many items as fit in limit bytes, and counts the rest.
func list(title string, items []string, limit int) string {
	if len(items) == 0 {
		return ""
	}
	lines := []string{title + ":"}
	for i, item := range items {
		if limit -= len("\n- ") + len(item); limit < 0 {
			lines = append(lines, fmt.Sprintf("(%d more left out)", len(items)-i))
			break
		}
		lines = append(lines, "- "+item)
	}
	return strings.Join(lines, "\n")
}

// join leaves out empty parts.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}
