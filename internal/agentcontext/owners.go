package agentcontext

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/codeowners"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxOwnerTests bounds places times rules. Past it, the places are sampled evenly.
const maxOwnerTests = 20_000_000

// owners quotes the lines that decide who owns something in the slice, under their sections' headings.
func (x *builder) owners(s slice) Passage {
	i := slices.IndexFunc(codeowners.Paths, x.has)
	if i < 0 {
		return Passage{}
	}
	var signs codeowners.Signs
	for _, path := range x.paths {
		signs.See(path)
	}
	name := codeowners.Paths[i]
	file := codeowners.Parse(name, x.read(name), signs)
	if file.Skipped > 0 {
		x.notef("%s: skipped %s", name, text.Count(file.Skipped, "invalid line"))
	}
	var rules []*codeowners.Rule
	for _, section := range file.Sections {
		rules = append(rules, section.Rules...)
	}
	step := 1 + len(s.places)*len(rules)/maxOwnerTests
	if step > 1 {
		x.notef("%s was matched against one in %d of the scope's files: narrow the scope to see every owner", name, step)
	}
	applies := map[*codeowners.Rule]bool{}
	for i := 0; i < len(s.places); i += step {
		for _, section := range file.Sections {
			applies[section.Match(s.places[i])] = true
		}
	}
	var (
		quoted  []string
		heading string
	)
	for _, rule := range rules {
		if !applies[rule] {
			continue
		}
		if rule.Heading != heading {
			heading = rule.Heading
			quoted = append(quoted, text.Line(heading, 512))
		}
		quoted = append(quoted, text.Line(rule.Text, 512))
	}
	return Passage{Source: name, Heading: "Owners", Text: strings.Join(quoted, "\n")}
}
