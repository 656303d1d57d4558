package dashboard

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/digest"
)

// maxOverride is the schema's limit, in characters.
const maxOverride = 16384

// dimension is one of those that an author may override.
type dimension struct {
	Name, Title, About string
	override           func(*v1alpha1.Overrides) **string
	passages           func(*agentcontext.Bundle) []agentcontext.Passage
}

var overridable = []dimension{
	{
		"product", "Product", "The issue and the documents. The brief and the acceptance criteria always stay.",
		func(o *v1alpha1.Overrides) **string { return &o.Product }, func(b *agentcontext.Bundle) []agentcontext.Passage { return b.Product.Passages },
	},
	{
		"system", "System", "The files, owners and dependencies that the scope covers.",
		func(o *v1alpha1.Overrides) **string { return &o.System }, func(b *agentcontext.Bundle) []agentcontext.Passage { return b.System.Passages },
	},
	{
		"style", "Style", "The style guide and the linters' settings. The agent searches them with a tool.",
		func(o *v1alpha1.Overrides) **string { return &o.Style }, func(b *agentcontext.Bundle) []agentcontext.Passage { return b.Style.Passages },
	},
	{
		"memory", "Memory", "What earlier lanes learned. Editing it also takes away the tool that recalls more.",
		func(o *v1alpha1.Overrides) **string { return &o.Memory }, remembered,
	},
}

func remembered(b *agentcontext.Bundle) []agentcontext.Passage {
	passages := b.Memory.Passages
	for _, m := range b.Memory.Recollections {
		passages = append(passages, agentcontext.Passage{Heading: fmt.Sprintf("%s, in lane %s", m.Kind, m.Lane), Text: m.Text})
	}
	return passages
}

// editor is a dimension in the form.
type editor struct {
	dimension
	// Text is in the field. Shown is the digest of what was there at first, by which an edit is told.
	Text, Shown string
	// Long holds the text instead, if that is too long to be an override.
	Long string
	// Overridden is how the lane has it. Remove and Restore are what the author asks for.
	Overridden, Remove, Restore bool
}

func editorsOf(overrides v1alpha1.Overrides, b *agentcontext.Bundle) (editors []editor) {
	for _, d := range overridable {
		e := editor{dimension: d, Text: asText(d.passages(b)), Overridden: *d.override(&overrides) != nil}
		if utf8.RuneCountInString(e.Text) > maxOverride {
			e.Long, e.Text = e.Text, ""
		}
		e.Shown = digest.Of([]byte(e.Text))
		editors = append(editors, e)
	}
	return editors
}

func asText(passages []agentcontext.Passage) string {
	var text strings.Builder
	for _, p := range passages {
		if p.Heading != "" {
			text.WriteString("## " + p.Heading + "\n")
		}
		text.WriteString(p.Text + "\n\n")
	}
	return typed(text.String())
}

// editsIn gives the editors of a form in which the author has changed something.
func editsIn(form url.Values) (edits []editor) {
	for _, d := range overridable {
		e := editor{
			dimension: d, Text: typed(form.Get(d.Name)), Shown: form.Get(d.Name + ".shown"),
			Remove: form.Has(d.Name + ".remove"), Restore: form.Has(d.Name + ".restore"),
		}
		if e.Shown != "" && e.Edited() {
			edits = append(edits, e)
		}
	}
	return edits
}

// Edited reports whether the editor holds something that the lane does not have yet.
func (e editor) Edited() bool { return e.Remove || e.Restore || digest.Of([]byte(e.Text)) != e.Shown }

func (e editor) apply(overrides *v1alpha1.Overrides) {
	switch override := e.override(overrides); {
	case e.Restore:
		*override = nil
	case e.Remove:
		*override = new("")
	default:
		*override = &e.Text
	}
}
