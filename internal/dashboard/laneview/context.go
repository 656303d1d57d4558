package laneview

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Dimension is one of the five parts of a context bundle.
type Dimension struct {
	Name, About          string
	Overridden, Enforced bool
	Passages             []agentcontext.Passage
	Memories             []Memory
}

// Memory is one that reached the agent. Only those in the bundle have more than an ID.
type Memory struct {
	protocol.Recollection
	Cited bool
}

// Dimensions lays out a bundle, with what the status says became of its memories.
func Dimensions(b *agentcontext.Bundle, status v1alpha1.ContextStatus) []Dimension {
	product := slices.Concat(passage("Brief", b.Product.Brief), passage("Acceptance", b.Product.Acceptance...), b.Product.Passages)
	return []Dimension{
		{Name: "Product", About: "What the change is for.", Overridden: b.Product.Overridden, Passages: product},
		{Name: "System", About: "The part of the repository that the scope covers.", Overridden: b.System.Overridden, Passages: b.System.Passages},
		{Name: "Style", About: "The style guide and the linters' settings.", Overridden: b.Style.Overridden, Passages: b.Style.Passages},
		{Name: "Policy", About: "The rules when the bundle was built. The gate applies those in force now.", Enforced: true, Passages: rules(b.Policy)},
		{
			Name: "Memory", About: "What earlier lanes learned, as far as it reached the agent.", Overridden: b.Memory.Overridden,
			Passages: b.Memory.Passages, Memories: memories(b, status),
		},
	}
}

func passage(heading string, lines ...string) []agentcontext.Passage {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
	if len(lines) == 0 {
		return nil
	}
	return []agentcontext.Passage{{Heading: heading, Text: strings.Join(lines, "\n")}}
}

func rules(p agentcontext.Policy) []agentcontext.Passage {
	listed := func(label string, items []string) string {
		if len(items) == 0 {
			return ""
		}
		return label + strings.Join(items, ", ")
	}
	passages := passage("Scope", p.Scope...)
	for _, f := range p.Rules.Forbid {
		passages = append(passages, passage(f.Name, listed("Forbids changes to ", f.Paths), listed("Forbids the dependencies ", f.Dependencies), f.Reason)...)
	}
	for _, r := range p.Rules.Require {
		passages = append(passages, passage(r.Name, "Needs a sign-off by "+r.Reviewer+listed(" for changes to ", r.OnPaths))...)
	}
	return passages
}

// memories leaves out those of the bundle that had no room in the prompt.
func memories(b *agentcontext.Bundle, status v1alpha1.ContextStatus) (list []Memory) {
	for _, id := range status.Retrieved {
		r, _ := find(b.Memory.Recollections, func(r protocol.Recollection) bool { return r.ID == id })
		r.ID = id
		list = append(list, Memory{r, slices.Contains(status.Cited, id)})
	}
	return list
}
