package tests

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// module is a file of the program.
type module struct {
	*file
	// declared holds where each name is first declared, in the order of names. uses counts every word but local variables.
	declared, uses map[string]int
	names          []string
}

const declarers = "func|function|def|class|fn|const|let|var|type|struct|enum|trait|interface|module|mod|record"

func readModule(path, text string) module {
	m := module{file: &file{File: source.Lex(path, text), path: path}, declared: map[string]int{}, uses: map[string]int{}}
	m.split()
	skipped, bare, locals := m.testItems(), map[string]int{}, map[string]bool{}
	for i := 0; i < len(m.Tokens); i++ {
		if len(skipped) > 0 && i >= skipped[0].start {
			i, skipped = skipped[0].end, skipped[1:]
			continue
		}
		t := m.Tokens[i]
		if t.Kind != source.Word {
			continue
		}
		m.uses[t.Text]++
		switch {
		case m.declaresName(i):
			if m.declared[t.Text] == 0 {
				m.declared[t.Text], m.names = i+1, append(m.names, t.Text)
			}
		case m.form(i) == t.Text:
			bare[t.Text]++
			locals[t.Text] = locals[t.Text] || m.bindsLocal(i)
		}
	}
	for name, n := range bare {
		if locals[name] {
			m.uses[name] -= n
		}
	}
	return m
}

// form spells how a word is used: as a member of something, in a call, or alone.
func (f *file) form(i int) string {
	switch {
	case is(f.At(i-1), ".|?.|&.|::"):
		return f.At(i-2) + "." + f.At(i)
	case f.At(i+1) == "(":
		return f.At(i) + "("
	}
	return f.At(i)
}

// bindsLocal reports whether a word is a parameter, or a variable that a function sets.
func (m module) bindsLocal(i int) bool {
	open := m.Tokens[i].Parent
	switch {
	case open < 0:
		return false
	case m.At(open) == "(" && (m.kind(open-1) == source.Word && m.declaresName(open-1) || m.At(open-1) == "function" || m.At(m.Tokens[open].Pair+1) == "=>"):
		return m.At(i) == strings.ToLower(m.At(i)[:1])+m.At(i)[1:] && m.At(i-1) != "=" // not a type, or a default
	}
	return is(m.At(i+1), "=|:=") && m.At(i-1) != ":" || is(m.At(i-1), "for|let|mut|var|const") || m.match(i+1, ", _ :=")
}

func (m module) declaresName(i int) bool {
	t, s := m.Tokens[i], m.statements[i]
	switch {
	case m.Language == source.JavaScript && m.holds(i, s.end, "= require (") && is(m.At(s.start), "const|let|var"):
		return false
	case is(m.At(i-1), "const|let|var") && s.outer != nil && t.Text == strings.ToLower(t.Text[:1])+t.Text[1:] && !m.holds(i, s.end, "function|=>"):
		return false // a local variable
	case m.match(i-2, "self|this . _ ="), m.Language == source.Ruby && is(m.At(s.start), "attr_*") && i > s.start,
		m.Language == source.Java && is(m.At(s.start), "public|protected|private") && is(m.At(i+1), "=|;") && m.At(i-1) != "=" && i < s.start+maxDepth && !m.holds(s.start, i, "="),
		m.Language == source.Python && s.start == i && m.At(i+1) == ":" && s.outer != nil && m.holds(s.outer.start, s.outer.start, "class"):
		return true // a field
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
