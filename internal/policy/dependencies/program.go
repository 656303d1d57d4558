package dependencies

import (
	"slices"
	"strings"
)

// program is a script cut into statements, which is enough to tell where a
// variable gets its values. Blocks are told by their indentation.
type program struct {
	*collector
	language   language
	statements []statement
	// setters holds the statements that give a variable a value, or add to it.
	setters map[variable][]int
	// users holds the statements in which a word appears.
	users map[string][]int

	traced   map[int]bool
	followed map[variable]bool
}

type statement struct {
	tokens
	indent int
	// parent is the statement whose block this one is in, or -1, and end the first after its own block.
	parent, end int
	// scope is the outermost Python function that it is in, or -1.
	scope int
	// parameters are the names that it gives a value for the length of its block.
	parameters map[string]bool
}

type variable struct {
	scope int
	name  string
}

var (
	keywords = strings.Fields("and as by def do elif else elsif end for from fun if import in not or return then unless val var while with")
	mutators = strings.Fields("add addAll append concat extend insert merge prepend push put putAll replace set setdefault store unshift update")
)

func newProgram(c *collector, lang language, ts tokens) *program {
	p := &program{
		collector: c, language: lang,
		setters: map[variable][]int{}, users: map[string][]int{}, traced: map[int]bool{}, followed: map[variable]bool{},
	}
	lines := strings.Split(c.source, "\n")
	global := slices.ContainsFunc(ts, func(t token) bool { return t.isWord("global") })
	var open []int
	for _, ts := range splitStatements(lang, ts) {
		line, at := lines[ts[0].line-1], len(p.statements)
		s := statement{tokens: ts, indent: len(line) - len(strings.TrimLeft(line, " \t")), parent: -1, end: at + 1, scope: -1, parameters: parametersOf(lang, ts)}
		if slices.ContainsFunc([]string{"else", "elsif", "when", "rescue"}, ts[0].isWord) && lang == ruby {
			s.indent++ // it goes on with the value that an assignment began
		}
		for len(open) > 0 && (p.statements[open[len(open)-1]].indent >= s.indent || len(open) > maxDepth) {
			open = open[:len(open)-1]
		}
		for _, outer := range open {
			s.parent, p.statements[outer].end = outer, at+1
			if s.scope < 0 && lang == python && !global && p.statements[outer].function() != "" {
				s.scope = outer
			}
		}
		p.statements, open = append(p.statements, s), append(open, at)
		p.index(at)
	}
	return p
}

func (p *program) index(at int) {
	s := p.statements[at]
	note := func(list []int) []int {
		if len(list) > 0 && list[len(list)-1] == at {
			return list
		}
		return append(list, at)
	}
	for _, t := range s.tokens {
		if t.kind == word {
			p.users[t.method()] = note(p.users[t.method()])
		}
	}
	assigned, changed := s.sets()
	for _, name := range assigned {
		p.setters[variable{s.scope, name}] = note(p.setters[variable{s.scope, name}])
	}
	for _, name := range changed {
		p.setters[variable{-1, name}] = note(p.setters[variable{-1, name}])
	}
}

// statementAt returns the last statement that starts at or before a line.
func (p *program) statementAt(line int) int {
	after, _ := slices.BinarySearchFunc(p.statements, line+1, func(s statement, line int) int { return s.tokens[0].line - line })
	return max(after-1, 0)
}

// binder returns the statement, at or around this one, that has the name as a parameter.
func (p *program) binder(at int, name string) int {
	for at >= 0 && !p.statements[at].parameters[name] {
		at = p.statements[at].parent
	}
	return at
}
