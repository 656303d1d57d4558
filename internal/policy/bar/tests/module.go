package tests

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// module is a file of the program.
type module struct {
	*file
	// declared holds where each name is first declared, in the order of names. uses counts every word.
	declared, uses map[string]int
	names          []string
}

const declarers = "func|function|def|class|fn|const|let|var|type|struct|enum|trait|interface|module|mod|record"

func readModule(path, text string) module {
	m := module{file: &file{File: source.Lex(path, text), path: path}, declared: map[string]int{}, uses: map[string]int{}}
	m.split()
	skipped := m.testItems()
	for i := 0; i < len(m.Tokens); i++ {
		if len(skipped) > 0 && i >= skipped[0].start {
			i, skipped = skipped[0].end, skipped[1:]
			continue
		}
		t := m.Tokens[i]
		if t.Kind != source.Word {
			continue
		}
		if m.uses[t.Text]++; m.declared[t.Text] == 0 && m.declaresName(i) {
			m.declared[t.Text], m.names = i+1, append(m.names, t.Text)
		}
	}
	return m
}

func (m module) declaresName(i int) bool {
	t, s := m.Tokens[i], m.statements[i]
	switch {
	case m.Language == source.JavaScript && m.holds(i, s.end, "= require (") && is(m.At(s.start), "const|let|var"):
		return false
	case is(m.At(i-1), declarers), m.match(i-2, "exports . _ ="), m.match(i-3, "def self ."):
		return true
	case m.At(i+1) == "(" && m.At(i-1) != "." && m.At(i-1) != "new": // a method
		return is(m.At(m.Tokens[i+1].Pair+1), "{|throws") && s.outer != nil && m.Language != source.Go && m.Language != source.Ruby || m.match(s.start, "func (") && t.Parent < 0
	case m.Language == source.Go: // a field, or one of a group
		return t.First && is(m.At(t.Parent-1), "struct|const|var|interface")
	case m.Language == source.Rust:
		return s.outer != nil && m.holds(s.outer.start, t.Parent, "struct|enum") && is(m.At(i-1), "{|,|pub|]") && m.At(t.Parent) == "{"
	}
	return m.At(i+1) == "=" && t.Text == strings.ToUpper(t.Text) && m.At(i-1) != "."
}
